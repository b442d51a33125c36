package cli

import (
	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/inspect/access"
	"planwalk/inspect/changes"
	"planwalk/model"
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
	return display.Text{}
}
