package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// This file sorts the errors of a prediction. Only one that the change brings in, and that a real plan would meet, reads "would fail".

// withoutLacks makes warnings of the errors that come from what is not at hand here, and gives each missing file a gap.
func (a *Analysis) withoutLacks(faults hcl.Diagnostics) hcl.Diagnostics {
	if !a.imagined && slices.ContainsFunc(a.Gaps, func(gap model.Gap) bool { return gap.Kind == model.GapState }) {
		faults = softened(faults, " That holds only until the first apply, and the state was not read.", func(fault *hcl.Diagnostic) bool {
			return fault.Extra == eval.AwaitsApply{}
		})
	}
	reasons := map[files.Missing]string{}
	return softened(faults, " It is not part of this checkout, and a real plan may have it.", func(fault *hcl.Diagnostic) bool {
		missing, isMissing := fault.Extra.(files.Missing)
		if _, asked := reasons[missing]; isMissing && !asked && a.input.Dir != "" {
			if reasons[missing] = loader.WhyLeftOut(a.ctx, a.input.Dir, missing.Path); reasons[missing] != "" && !missing.IsModule {
				a.Gaps = append(a.Gaps, a.leftOutGap(missing, reasons[missing], *fault.Subject))
			}
		}
		return reasons[missing] != ""
	})
}

func (a *Analysis) leftOutGap(missing files.Missing, reason string, at hcl.Range) model.Gap {
	gap := model.Gap{
		Kind: model.GapFile, Subject: files.Relative(a.Config.Files.Home().Abs("."), missing.Path), Range: at,
		Detail: "it is not at hand, since " + reason, Next: "Put it in place, as your CI does before it plans.",
	}
	if !a.imagined { // With an earlier version, whatever may change for want of it is in doubt itself.
		gap.Hides = model.Creates
		if a.input.State != nil {
			gap.Hides = model.AnyVerb
		}
	}
	return gap
}

// faultKey is the same for one error in two versions, though lines have come and gone above it.
type faultKey struct{ summary, file, source string }

func keyOfFault(c *config.Config, fault *hcl.Diagnostic) faultKey {
	return faultKey{fault.Summary, fault.Subject.Filename, strings.Join(strings.Fields(c.Text(*fault.Subject)), " ")}
}

// faultsOf finds the errors of an imagined apply.
func (f *shared) faultsOf(imagined *eval.Snapshot) map[faultKey]bool {
	c, found := imagined.Config, map[faultKey]bool{}
	for _, fault := range slices.Concat(c.Diagnostics, graph.Build(c).Diagnostics(), f.faultsWithoutValues(c, imagined.Values, nil), imagined.Diagnostics()) {
		if fault.Severity == hcl.DiagError && fault.Subject != nil {
			found[keyOfFault(c, fault)] = true
		}
	}
	return found
}

// withoutStanding takes out the errors that the earlier version has too, and gives them one gap.
func (a *Analysis) withoutStanding(faults hcl.Diagnostics) hcl.Diagnostics {
	if !a.imagined || !a.namesBefore() || !a.Trusted() {
		return faults
	}
	var first *hcl.Diagnostic
	faults = slices.DeleteFunc(slices.Clone(faults), func(fault *hcl.Diagnostic) bool {
		stands := fault.Severity == hcl.DiagError && a.from.faults()[keyOfFault(a.Config, fault)]
		if stands {
			first = cmp.Or(first, fault)
		}
		return stands
	})
	if first != nil {
		gap := StandingGap("the configuration", first.Summary+" at "+display.Location(*first.Subject))
		gap.Range = *first.Subject
		a.Gaps = append(a.Gaps, gap)
	}
	return faults
}

// StandingGap is for an error that was there before the change.
func StandingGap(subject, fault string) model.Gap {
	return model.Gap{Kind: model.GapStanding, Subject: subject, Detail: "it had an error before this change (" + fault + ")", Next: "`planwalk check` shows every error."}
}
