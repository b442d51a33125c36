package stack

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/model"
)

// Presentable sorts diagnostics by place, drops repeats, and clears their text of secrets.
func (a *Stack) Presentable(diagnostics hcl.Diagnostics) hcl.Diagnostics {
	if len(diagnostics) > model.MaxDiagnostics {
		slices.SortStableFunc(diagnostics, func(a, b *hcl.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
		diagnostics = diagnostics[:model.MaxDiagnostics]
	}
	isError := map[hcl.Range]bool{}
	for _, diagnostic := range diagnostics {
		if diagnostic.Subject != nil && diagnostic.Severity == hcl.DiagError {
			isError[*diagnostic.Subject] = true
		}
	}
	diagnostics = slices.DeleteFunc(diagnostics, func(d *hcl.Diagnostic) bool {
		return d.Severity != hcl.DiagError && d.Subject != nil && isError[*d.Subject]
	})
	cleared := make(hcl.Diagnostics, len(diagnostics))
	for i, diagnostic := range diagnostics {
		cleared[i] = &hcl.Diagnostic{
			Severity: diagnostic.Severity, Summary: a.Secrets.Scrub(diagnostic.Summary), Detail: a.Secrets.Scrub(diagnostic.Detail),
			Subject: cmp.Or(diagnostic.Subject, &hcl.Range{}), Extra: diagnostic.Extra,
		}
		if at := cleared[i].Subject; a.hidesLine(at.Filename, at.Start.Line) {
			cleared[i].Detail = secret.WithoutQuoted(cleared[i].Detail, strings.Join(slices.Collect(maps.Keys(a.Config.Root.Variables)), " "))
		}
	}
	slices.SortStableFunc(cleared, CompareDiagnostics)
	return slices.CompactFunc(cleared, func(a, b *hcl.Diagnostic) bool {
		return *a.Subject == *b.Subject && a.Summary == b.Summary && (strings.HasPrefix(a.Detail, b.Detail) || strings.HasPrefix(b.Detail, a.Detail))
	})
}

func CompareDiagnostics(a, b *hcl.Diagnostic) int {
	return cmp.Or(
		cmp.Compare(a.Subject.Filename, b.Subject.Filename), cmp.Compare(a.Subject.Start.Byte, b.Subject.Start.Byte),
		cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Detail, b.Detail),
	)
}

// Excerpt spells a diagnostic with the source line that it is about.
func (a *Stack) Excerpt(diagnostic *hcl.Diagnostic) string {
	return display.Diagnostic(diagnostic, []byte(strings.Join(a.Source(diagnostic.Subject.Filename), "\n")))
}
