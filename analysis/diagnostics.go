package analysis

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/check"
	"planwalk/eval/recorded"
	"planwalk/loader"
	"planwalk/loader/config"
)

// staticFaults are those that no what-if changes, so they are found once for each reading of the files.
func (f *shared) staticFaults(input *loader.Input, awaitTurn func() error) hcl.Diagnostics {
	f.checking.Lock()
	defer f.checking.Unlock()
	if f.checked != input {
		f.checked = input
		f.faults = f.faultsWithoutValues(input.Config, input.Values, func() (err error) {
			if err = awaitTurn(); err != nil {
				f.checked = nil
			}
			return err
		})
	}
	return f.faults
}

// faultsWithoutValues are those that `terraform validate` would find.
func (f *shared) faultsWithoutValues(c *config.Config, given []config.Assignment, awaitTurn func() error) hcl.Diagnostics {
	inputs := f.inputsOf(c, nil)
	inputs.AwaitTurn = awaitTurn
	inputs.Catalog = f.installationOf(c).catalog // What a new version of a provider drops was no fault before.
	return slices.Concat(check.Configuration(c, given, inputs.Catalog), recorded.Validate(f.ctx, inputs))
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
