package report

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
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
	out.Line(out.Bold(w.Headline()) + out.Faint(fmt.Sprintf("  (%s · %s%s)", w.Analysis.Text(w.Analysis.Name), w.Analysis.Plan.Source, gapCount(w.Gaps()))))
	if len(w.Groups) > 0 {
		out.Line(hanging("", w.Basis, out.Faint)...)
	}
	told, trees := remarks{}, newCauseTrees(out, w.Analysis.Masker())
	likely, others := w.byStanding()
	for _, group := range likely {
		out.Line("")
		out.Line(trees.draw(group)...)
		out.Line(remarkLines(out, group, told)...)
	}
	if len(others) > 0 {
		out.Line("", out.Bold("Less likely"))
		for _, line := range alternativeLines(others) {
			out.Line(hanging("○ ", line, out.Faint)...)
		}
	}
	for _, one := range w.Reaches {
		out.Line("", out.Bold(one.headline()))
		var rows [][]string
		for _, reached := range one.Reached {
			rows = append(rows, []string{"  " + w.Analysis.Text(reached.Node.String()), display.Safe(reachedActions(reached)), display.Location(reached.Range)})
		}
		out.Line(display.Table(rows)...)
	}
}

// byStanding parts the causes that are drawn in full from the alternatives to them.
func (w *WhyAnswer) byStanding() (likely, others []*cause.Group) {
	if first := slices.IndexFunc(w.Groups, func(group *cause.Group) bool { return group.Alternative }); first >= 0 {
		return w.Groups[:first], w.Groups[first:]
	}
	return w.Groups, nil
}

func alternativeLines(groups []*cause.Group) []string {
	var lines []string
	for _, group := range groups[:min(len(groups), alternatives)] {
		lines = append(lines, group.Sentence()+" ("+cause.Tally(group.Changes)+")")
	}
	if len(groups) > alternatives {
		lines = append(lines, fmt.Sprintf("…and %d more", len(groups)-alternatives))
	}
	return lines
}

func remarkLines(out *Output, group *cause.Group, told remarks) []string {
	var lines []string
	for _, warning := range told.fresh(group.Warnings) {
		lines = append(lines, hanging("  ! ", warning, func(text string) string { return out.tinted(model.Actions{model.Delete}, text) })...)
	}
	for _, note := range told.fresh(group.Notes) {
		lines = append(lines, hanging("  · ", note, func(text string) string { return text })...)
	}
	for _, advice := range told.freshAdvice(group.Advice) {
		lines = append(lines, hanging("  → ", advice.Title, out.Bold)...)
		if !told.seen(advice.Cost) {
			lines = append(lines, hanging("    ", "Cost: "+advice.Cost, out.Faint)...)
		}
		if !advice.Brief() {
			for line := range strings.Lines(advice.HCL) {
				lines = append(lines, "      "+strings.TrimSuffix(line, "\n"))
			}
		}
	}
	return lines
}

// hanging wraps a sentence under its bullet.
func hanging(bullet, text string, style func(string) string) []string {
	lines := display.Wrap(text, WhyWidth-display.Width(bullet))
	for i, line := range lines {
		lines[i], bullet = bullet+style(line), display.Pad("", display.Width(bullet))
	}
	return lines
}

func (r Reach) headline() string {
	if len(r.Reached) == 0 {
		return r.From + " reaches no resource or output"
	}
	return fmt.Sprintf("%s reaches %s", r.From, display.Count(len(r.Reached), "block"))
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

func joinSet(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// WhyAnswer is all that `why` prints.
type WhyAnswer struct {
	analysis.Why
	Analysis *analysis.Analysis
	Reaches  []Reach
}

type Reach struct {
	From    string
	Reached []changes.Reached
}

// reachedActions sums up what the plan does to something that is reached.
func reachedActions(reached changes.Reached) string {
	var verbs []string
	for _, change := range reached.Changes {
		if verb := change.Actions.Verb(); !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	return strings.Join(verbs, ", ")
}
