package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/model"
)

// verdict applies --fail-on and --allow.
func (f *inputFlags) verdict(cmd *cobra.Command, a *analysis.Analysis) error {
	if objection := f.objection(a); objection != "" {
		cmd.PrintErrln("planwalk: --fail-on", objection)
		return exitStatus(exitFailOn)
	}
	return nil
}

// objection says why a plan does not pass --fail-on. It is empty if it does.
func (f *inputFlags) objection(a *analysis.Analysis) string { return f.objectionTo(a, a.Gaps) }

// objectionTo is objection for a stack, which may have gaps and no analysis.
func (f *inputFlags) objectionTo(a *analysis.Analysis, gaps []model.Gap) string {
	plan := &model.Plan{}
	if a != nil {
		plan = a.Plan
	}
	const shown = 3
	var names []string
	switch verdict := f.gate.Judge(plan, gaps); {
	case len(verdict.Matched) > 0:
		for _, change := range verdict.Matched {
			name := change.Actions.Verb() + " " + a.Label(change)
			if risk.LosesData(change) {
				name += " (" + risk.DataWords(change) + ")"
			}
			names = append(names, name)
		}
		return "matched " + display.List(names, shown)
	case len(verdict.Hiding) > 0:
		for _, gap := range verdict.Hiding {
			names = append(names, gap.Subject)
		}
		return fmt.Sprintf("cannot be ruled out: a gap could hide something to %s. See the gap in %s.", strings.Join(verdict.Hidden.Names(), " or "), display.List(names, shown))
	case len(verdict.Untold) > 0:
		for _, change := range verdict.Untold {
			names = append(names, a.Label(change))
		}
		return fmt.Sprintf("cannot be ruled out: planwalk does not know whether destroying %s loses data. If not, pass --allow %s.",
			display.List(names, shown), a.Text(verdict.Untold[0].Address.Type))
	}
	return ""
}
