package report

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/inspect/access"
	"planwalk/inspect/changes"
	"planwalk/model"
)

const (
	WhyWidth = 100
	// briefAdvice is how many one-line pieces of advice a cause gets. JSON has them all.
	briefAdvice = 2
	// alternatives is how many less likely causes are listed.
	alternatives = 10
)

func (w *WhyAnswer) Text(out *Output) {
	mask := w.Analysis.Masker()
	out.BriefGaps = w.Analysis.Plan.Source == model.FromPrediction
	about := display.Format("  (%s · %s%s)", mask.Text(w.Analysis.Name), public.Text(string(w.Analysis.Plan.Source)), gapCount(len(w.Gaps())))
	out.Line(display.Concat(mask.Text(w.Headline()).Bold(), about.Faint()))
	if len(w.Groups) > 0 {
		out.Line(hanging(blank, mask.Block(w.Basis), display.Text.Faint)...)
	}
	out.Line(accessSection(Text, mask, w.Access)...)
	told, trees := remarks{}, newCauseTrees(w.Analysis)
	likely, others := w.byStanding()
	for i, group := range likely {
		if group.Kind == cause.Impure && i > 0 && likely[i-1].Kind != cause.Impure {
			out.Line(blank, display.Lit(everyPlanTitle).Bold())
		}
		out.Line(blank)
		out.Line(trees.draw(group)...)
		out.Line(remarkLines(mask, group, told)...)
	}
	if len(others) > 0 {
		out.Line(blank, display.Lit("Less likely").Bold())
		for _, line := range alternativeLines(mask, others) {
			out.Line(hanging(display.Lit("○ "), line, display.Text.Faint)...)
		}
	}
	SectionsText(out, w.untracedDrift())
	for _, one := range w.Reaches {
		out.Line(blank, one.headline().Bold())
		out.Line(display.Columns(each(one.Reached, func(reached changes.Reached) []display.Text {
			return []display.Text{display.Format("  %s", mask.Text(reached.Node.String())), reachedActions(reached), public.Location(reached.Range)}
		}))...)
	}
}

// byStanding parts the causes that are drawn in full from the alternatives to them. What is there on every plan comes last.
func (w *WhyAnswer) byStanding() (likely, others []*cause.Group) {
	var recurring []*cause.Group
	for _, group := range w.Groups {
		switch {
		case group.Alternative:
			others = append(others, group)
		case group.Kind == cause.Impure:
			recurring = append(recurring, group)
		default:
			likely = append(likely, group)
		}
	}
	return append(likely, recurring...), others
}

func alternativeLines(mask display.Masker, groups []*cause.Group) (lines []display.Text) {
	for _, group := range groups[:min(len(groups), alternatives)] {
		lines = append(lines, display.Format("%s (%s)", mask.Text(group.Sentence()), public.Text(cause.Tally(group.Changes))))
	}
	if len(groups) > alternatives {
		lines = append(lines, display.Format("…and %d more", len(groups)-alternatives))
	}
	return lines
}

func remarkLines(mask display.Masker, group *cause.Group, told remarks) (lines []display.Text) {
	for _, warning := range told.fresh(group.Warnings) {
		lines = append(lines, hanging(display.Lit("  ! "), mask.Block(warning), func(text display.Text) display.Text { return text.Styled(display.Red) })...)
	}
	for _, note := range told.fresh(group.Notes) {
		lines = append(lines, hanging(display.Lit("  · "), mask.Block(note), plain)...)
	}
	for _, advice := range told.freshAdvice(group.Advice) {
		lines = append(lines, hanging(display.Lit("  → "), mask.Block(advice.Title), display.Text.Bold)...)
		if !told.seen(advice.Cost) {
			lines = append(lines, hanging(display.Lit("    "), display.Format("Cost: %s", mask.Block(advice.Cost)), display.Text.Faint)...)
		}
		if advice.HCL != "" && !advice.Brief() {
			lines = append(lines, indentedBy(6, fileLines(mask, advice.HCL)...)...)
		}
	}
	return lines
}

func (r Reach) headline() display.Text {
	if len(r.Reached) == 0 {
		return display.Format("%s reaches no resource or output", r.From)
	}
	return display.Format("%s reaches %s", r.From, display.Quantity(len(r.Reached), "block"))
}

// remarks remembers what has been said, since two causes of one change share its advice.
type remarks map[string]bool

func (r remarks) fresh(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), r.seen)
}

func (r remarks) freshAdvice(advice []cause.Advice) []cause.Advice {
	brief := 0
	return slices.DeleteFunc(slices.Clone(advice), func(one cause.Advice) bool {
		if one.Brief() {
			brief++
		}
		return r.seen(one.Title+one.HCL) || one.Brief() && brief > briefAdvice
	})
}

func (r remarks) seen(text string) bool {
	seen := r[text]
	r[text] = true
	return seen
}

// WhyAnswer is all that `why` prints.
type WhyAnswer struct {
	analysis.Why
	Analysis *analysis.Analysis
	// Narrowed says that it is about some addresses only.
	Narrowed bool
	Access   *access.Diff
	Reaches  []Reach
}

type Reach struct {
	From    display.Text
	Reached []changes.Reached
}

// reachedActions sums up what the plan does to something that is reached.
func reachedActions(reached changes.Reached) display.Text {
	var verbs []string
	for _, change := range reached.Changes {
		if verb := change.Actions.Verb(); !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	return display.Join(public.Texts(verbs), ", ")
}
