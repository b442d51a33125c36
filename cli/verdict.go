package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/explain/drift"
	"planwalk/explain/risk"
	"planwalk/inspect/access"
	"planwalk/inspect/changes"
	"planwalk/model"
	"planwalk/model/abridged"
)

// verdict applies --fail-on and --allow.
func (f *inputFlags) verdict(cmd *cobra.Command, a *analysis.Analysis) error {
	if objection := f.objectionTo(a, a.Gaps); !objection.IsZero() {
		stream.Tell(cmd, display.Format("planwalk: --fail-on %s", objection))
		return exitStatus(exitFailOn)
	}
	return nil
}

// objectionTo says why a stack does not pass --fail-on, and is empty if it does. A stack may have gaps and no analysis.
func (f *inputFlags) objectionTo(a *analysis.Analysis, gaps []model.Gap) display.Text {
	return f.objectionToNew(&changes.Comparison{Now: a}, gaps)
}

// objectionToNew is objectionTo for what a plan does and an earlier one, if there is one, does not.
func (f *inputFlags) objectionToNew(c *changes.Comparison, gaps []model.Gap) display.Text {
	a, plan, mask := c.Now, c.Added(), f.options.Masker()
	if a != nil {
		mask = a.Masker()
	}
	const shown = 3
	var names []display.Text
	switch verdict := f.gate.Judge(plan, gaps); {
	case len(verdict.Matched) > 0:
		for _, change := range verdict.Matched {
			name := display.Format("%s %s", mask.Text(change.Actions.Verb()), mask.Label(change))
			if risk.LosesData(change) {
				name = display.Format("%s (%s)", name, mask.Text(risk.DataWords(change)))
			}
			names = append(names, name)
		}
		return display.Format("matched %s", display.Listed(names, shown))
	case len(verdict.Hiding) > 0:
		for _, gap := range verdict.Hiding {
			names = append(names, mask.Text(gap.Subject))
		}
		return display.Format("cannot be ruled out: a gap could hide something to %s. See the gap in %s.",
			display.Join(mask.Texts(verdict.Hidden.Names()), " or "), display.Listed(names, shown))
	case len(verdict.Untold) > 0:
		for _, change := range verdict.Untold {
			names = append(names, mask.Label(change))
		}
		return display.Format("cannot be ruled out: planwalk does not know whether destroying %s loses data. If not, pass --allow %s.",
			display.Listed(names, shown), mask.Text(verdict.Untold[0].Address.Type))
	case f.gate.WatchesAccess():
		gains, hiding := access.Of(a).Objections(gaps, f.gate.Exempts)
		for _, line := range access.Lines(access.Of(c.Was).Beyond(gains)) {
			names = append(names, display.Format("%s (%s)", line.Words(mask), mask.Address(line.Address)))
		}
		if len(names) > shown {
			names = append(names[:shown], display.Format("and %d more", len(names)-shown))
		}
		if names != nil {
			return display.Format("matched access: %s", display.Join(names, "; "))
		}
		if hiding != nil {
			return display.Format("cannot be ruled out: %s could hide a gain of access. %s", display.Quantity(len(hiding), "gap"), mask.Text(hiding[0].String()))
		}
	}
	if f.gate.WatchesDrift() {
		return f.objectionToDrift(c, gaps)
	}
	return display.Text{}
}

// objectionToDrift names what was changed by hand, or says why the input would not show that.
func (f *inputFlags) objectionToDrift(c *changes.Comparison, gaps []model.Gap) display.Text {
	a := c.Now
	if a == nil || a.Plan.Source != model.FromPlan {
		return display.Lit("cannot be ruled out: only a real plan shows drift. Run `planwalk plan`, or give a saved plan.")
	}
	var earlier []drift.Object
	if c.Was != nil {
		earlier = c.Was.Drift()
	}
	var names []display.Text
	for _, object := range drift.Since(earlier, a.Drift()) {
		if !f.gate.Exempts(model.Target{Instance: object.Address}) {
			names = append(names, a.Masker().Label(object.Change))
		}
	}
	// What a plan's text or a failed plan leaves out has no reach. A gap in the configuration hides no drift.
	partial := slices.IndexFunc(gaps, func(gap model.Gap) bool { return gap.Hides != 0 && len(gap.Reach) == 0 })
	switch {
	case names != nil:
		return display.Format("matched drift: %s changed outside Terraform", display.Listed(names, 3))
	case partial >= 0:
		return display.Format("cannot be ruled out: a gap could hide drift. See the gap in %s.", a.Masker().Text(gaps[partial].Subject))
	case abridged.Is(a.Plan) && slices.ContainsFunc(a.Plan.Changes, func(change *model.Change) bool {
		return !change.Actions.Idle() && !change.Actions.Is(model.Read) && !f.gate.Exempts(model.Target{Instance: change.Address})
	}):
		return display.Lit("cannot be ruled out: a plan's text does not say which of its changes undo drift. Give the saved plan, or its JSON.")
	}
	return display.Text{}
}
