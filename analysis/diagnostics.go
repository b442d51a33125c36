package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/check"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/secret"
)

// staticFaults are those that no what-if changes, so they are found once for each reading of the files.
func (f *family) staticFaults(input *loader.Input) hcl.Diagnostics {
	if f.checked != input {
		f.checked = input
		f.faults = slices.Concat(check.Configuration(input.Config, input.Values, f.catalog), eval.Validate(f.ctx, f.inputsOf(input.Config, nil)))
	}
	return f.faults
}

// presentable sorts diagnostics by place, drops repeats, and clears their text of secrets.
func (a *Analysis) presentable(diagnostics hcl.Diagnostics) hcl.Diagnostics {
	if len(diagnostics) > model.MaxDiagnostics {
		a.Notices = append(a.Notices, fmt.Sprintf("There are more errors and warnings than the %d shown.", model.MaxDiagnostics))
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
			Subject: cmp.Or(diagnostic.Subject, &hcl.Range{}),
		}
		if at := cleared[i].Subject; a.hidesLine(at.Filename, at.Start.Line) {
			cleared[i].Detail = secret.WithoutQuoted(cleared[i].Detail, strings.Join(slices.Collect(maps.Keys(a.Config.Root.Variables)), " "))
		}
	}
	slices.SortStableFunc(cleared, compareDiagnostics)
	return slices.CompactFunc(cleared, func(a, b *hcl.Diagnostic) bool {
		return *a.Subject == *b.Subject && a.Summary == b.Summary && (strings.HasPrefix(a.Detail, b.Detail) || strings.HasPrefix(b.Detail, a.Detail))
	})
}

func compareDiagnostics(a, b *hcl.Diagnostic) int {
	return cmp.Or(
		cmp.Compare(a.Subject.Filename, b.Subject.Filename), cmp.Compare(a.Subject.Start.Byte, b.Subject.Start.Byte),
		cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Detail, b.Detail),
	)
}

// Excerpt spells a diagnostic with the source line that it is about.
func (a *Analysis) Excerpt(diagnostic *hcl.Diagnostic) string {
	return display.Diagnostic(diagnostic, []byte(strings.Join(a.Source(diagnostic.Subject.Filename), "\n")))
}

// softened makes warnings of the errors that it applies to, and adds a remark to each.
func softened(diagnostics hcl.Diagnostics, remark string, applies func(*hcl.Diagnostic) bool) hcl.Diagnostics {
	diagnostics = slices.Clone(diagnostics)
	for i, diagnostic := range diagnostics {
		if diagnostic.Severity == hcl.DiagError && applies(diagnostic) {
			diagnostics[i] = new(*diagnostic)
			diagnostics[i].Severity, diagnostics[i].Detail = hcl.DiagWarning, diagnostic.Detail+remark
		}
	}
	return diagnostics
}
