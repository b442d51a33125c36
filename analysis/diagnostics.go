package analysis

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/check"
	"planwalk/internal/recorded"
	"planwalk/loader"
)

// staticFaults are those that no what-if changes, so they are found once for each reading of the files.
func (f *shared) staticFaults(input *loader.Input) hcl.Diagnostics {
	f.checking.Lock()
	defer f.checking.Unlock()
	if f.checked != input {
		f.checked = input
		f.faults = slices.Concat(check.Configuration(input.Config, input.Values, f.catalog), recorded.Validate(f.ctx, f.inputsOf(input.Config, nil)))
	}
	return f.faults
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
