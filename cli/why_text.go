package cli

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/explain"
	"planwalk/model"
)

const (
	whyWidth = 100
	// briefAdvice is how many one-line pieces of advice a cause gets. JSON has them all.
	briefAdvice = 2
	// alternatives is how many less likely causes are listed.
	alternatives = 10
)

func (w *whyAnswer) text(out *output) {
	out.line(out.bold(w.Headline()) + out.faint(fmt.Sprintf("  (%s · %s%s)", w.analysis.Text(w.analysis.Name), w.analysis.Plan.Source, gapCount(w.Gaps))))
	if len(w.Groups) > 0 {
		out.line(hanging("", w.Basis, out.faint)...)
	}
	told, trees := remarks{}, newCauseTrees(out)
	likely, others := w.byStanding()
	for _, group := range likely {
		out.line("")
		out.line(trees.draw(group)...)
		out.line(remarkLines(out, group, told)...)
	}
	if len(others) > 0 {
		out.line("", out.bold("Less likely"))
		for _, line := range alternativeLines(others) {
			out.line(hanging("○ ", line, out.faint)...)
		}
	}
	for _, one := range w.reaches {
		out.line("", out.bold(one.headline()))
		var rows [][]string
		for _, reached := range one.reached {
			rows = append(rows, []string{"  " + w.analysis.Text(reached.Node.String()), display.Safe(reachedActions(reached)), display.Location(reached.Range)})
		}
		out.line(display.Table(rows)...)
	}
}

// byStanding parts the causes that are drawn in full from the alternatives to them.
func (w *whyAnswer) byStanding() (likely, others []*explain.Group) {
	if first := slices.IndexFunc(w.Groups, func(group *explain.Group) bool { return group.Alternative }); first >= 0 {
		return w.Groups[:first], w.Groups[first:]
	}
	return w.Groups, nil
}

func alternativeLines(groups []*explain.Group) []string {
	var lines []string
	for _, group := range groups[:min(len(groups), alternatives)] {
		lines = append(lines, group.Sentence()+" ("+explain.Tally(group.Changes)+")")
	}
	if len(groups) > alternatives {
		lines = append(lines, fmt.Sprintf("…and %d more", len(groups)-alternatives))
	}
	return lines
}

func remarkLines(out *output, group *explain.Group, told remarks) []string {
	var lines []string
	for _, warning := range told.fresh(group.Warnings) {
		lines = append(lines, hanging("  ! ", warning, func(text string) string { return out.tinted(model.Actions{model.Delete}, text) })...)
	}
	for _, note := range told.fresh(group.Notes) {
		lines = append(lines, hanging("  · ", note, func(text string) string { return text })...)
	}
	for _, advice := range told.freshAdvice(group.Advice) {
		lines = append(lines, hanging("  → ", advice.Title, out.bold)...)
		if !told.seen(advice.Cost) {
			lines = append(lines, hanging("    ", "Cost: "+advice.Cost, out.faint)...)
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
	lines := display.Wrap(text, whyWidth-display.Width(bullet))
	for i, line := range lines {
		lines[i], bullet = bullet+style(line), display.Pad("", display.Width(bullet))
	}
	return lines
}

func (r reach) headline() string {
	if len(r.reached) == 0 {
		return r.from + " reaches no resource or output"
	}
	return fmt.Sprintf("%s reaches %s", r.from, display.Count(len(r.reached), "block"))
}

// remarks remembers what has been said, since two causes of one change share its advice.
type remarks map[string]bool

func (r remarks) fresh(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), r.seen)
}

func (r remarks) freshAdvice(advice []explain.Advice) []explain.Advice {
	brief := 0
	return slices.DeleteFunc(slices.Clone(advice), func(one explain.Advice) bool {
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
