package report

import (
	"strings"

	"planwalk/display"
	"planwalk/explain/cause"
)

// markdownBytes keeps the report within the 65,536 characters of a pull request comment.
const markdownBytes = 55_000

func (w *WhyAnswer) Markdown(out *Output) {
	out.Linef("### %s", display.MarkdownText(w.Headline()+gapCount(w.Gaps())))
	out.Line("", display.MarkdownText(Headline(w.Analysis)+". "+w.Basis))
	told, trees, size := remarks{}, newCauseTrees(&Output{}, w.Analysis.Masker()), 0
	likely, others := w.byStanding()
	for i, group := range likely {
		section := strings.Join(causeMarkdown(group, trees, told), "\n")
		if size += len(section); size > markdownBytes {
			out.Line("", "…and "+display.Count(len(likely)-i, "more cause")+". `planwalk why` shows all.")
			break
		}
		out.Line(section)
	}
	if len(others) > 0 {
		var items []string
		for _, line := range alternativeLines(others) {
			items = append(items, "- "+display.MarkdownText(line))
		}
		out.Line("")
		out.Line(folded("Less likely", strings.Join(items, "\n"))...)
	}
	for _, one := range w.Reaches {
		out.Line("", "#### "+display.MarkdownText(one.headline()), "")
		for _, reached := range one.Reached {
			out.Line("- " + display.MarkdownCode(w.Analysis.Text(reached.Node.String())) + " " + display.MarkdownText(reachedActions(reached)))
		}
	}
}

func causeMarkdown(group *cause.Group, trees *causeTrees, told remarks) []string {
	const unfolded = 8
	title := display.MarkdownCode(group.Subject) + " " + display.MarkdownText(group.Detail)
	if !group.Certain {
		title += " (possible)"
	}
	lines := []string{"", "#### " + title, ""}
	for _, warning := range told.fresh(group.Warnings) {
		lines = append(lines, "> **Warning:** "+display.MarkdownText(warning), "")
	}
	tree := trees.draw(group)
	if fence := display.MarkdownFence("text", strings.Join(tree, "\n")); len(tree) > unfolded {
		lines = append(lines, folded("The chain to "+cause.Tally(group.Changes), fence)...)
	} else {
		lines = append(lines, fence)
	}
	for _, note := range told.fresh(group.Notes) {
		lines = append(lines, "", display.MarkdownText(note))
	}
	var advice []string
	for _, one := range told.freshAdvice(group.Advice) {
		advice = append(advice, "**"+display.MarkdownText(one.Title)+".** Cost: "+display.MarkdownText(one.Cost))
		if len(one.HCL) > markdownBytes/4 {
			advice = append(advice, "The HCL is too long for a comment. `planwalk why` prints it.")
		} else if one.HCL != "" {
			advice = append(advice, display.MarkdownFence("hcl", one.HCL))
		}
	}
	if advice != nil {
		lines = append(append(lines, ""), folded("What you can do", strings.Join(advice, "\n\n"))...)
	}
	return lines
}

func folded(summary, body string) []string {
	return []string{"<details><summary>" + summary + "</summary>", "", body, "", "</details>"}
}
