package report

import (
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/model"
)

// markdownBytes keeps the report within the 65,536 characters of a pull request comment.
const markdownBytes = 55_000

func (w *WhyAnswer) Markdown(out *Output) {
	mask := w.Analysis.Masker()
	out.BriefGaps = w.Analysis.Plan.Source == model.FromPrediction
	out.Line(display.Format("### %s", display.Concat(mask.Text(w.Headline()), gapCount(len(w.Gaps()))).Markdown()))
	out.Line(blank, display.Format("%s. %s", Headline(w.Analysis), mask.Text(w.Basis)).Markdown())
	granted := accessSection(Markdown, mask, w.Access)
	out.Line(granted...)
	told, trees, size := remarks{}, newCauseTrees(w.Analysis), len(display.Concat(granted...).String())
	likely, others := w.byStanding()
	for i, group := range likely {
		section := display.Join(causeMarkdown(group, trees, told), "\n")
		if size += len(section.String()); size > markdownBytes {
			out.Line(blank, display.Format("%s. `planwalk why` shows all.", more(len(likely)-i, display.Lit("cause"))))
			break
		}
		out.Line(section)
	}
	if len(others) > 0 {
		items := each(alternativeLines(mask, others), func(line display.Text) display.Text { return display.Format("- %s", line.Markdown()) })
		out.Line(blank, folded(display.Lit("Less likely"), display.Join(items, "\n")))
	}
	SectionsMarkdown(out, w.untracedDrift())
	for _, one := range w.Reaches {
		out.Line(blank, display.Format("#### %s", one.headline().Markdown()), blank)
		for _, reached := range one.Reached {
			out.Line(display.Format("- %s %s", mask.Text(reached.Node.String()).MarkdownCode(), reachedActions(reached).Markdown()))
		}
	}
}

func causeMarkdown(group *cause.Group, trees *causeTrees, told remarks) []display.Text {
	const unfolded = 8
	mask := trees.mask
	parts := group.Title(mask)
	if parts.Subject == mask.Text(group.Subject) { // Its values follow in the tree.
		parts.Words = mask.Text(group.Detail)
	}
	title := display.Format("#### %s %s", parts.Subject.MarkdownCode(), parts.Words.Markdown())
	if !group.Certain {
		title = display.Format("%s (possible)", title)
	}
	lines := []display.Text{blank, title, blank}
	for _, warning := range told.fresh(group.Warnings) {
		lines = append(lines, display.Format("> **Warning:** %s", mask.Text(warning).Markdown()), blank)
	}
	tree := trees.draw(group)
	if fence := display.Join(tree, "\n").MarkdownFence("text"); len(tree) > unfolded {
		lines = append(lines, folded(display.Format("The chain to %s", public.Text(cause.Tally(group.Changes))), fence))
	} else {
		lines = append(lines, fence)
	}
	for _, note := range told.fresh(group.Notes) {
		lines = append(lines, blank, mask.Text(note).Markdown())
	}
	var advice []display.Text
	for _, one := range told.freshAdvice(group.Advice) {
		advice = append(advice, display.Format("**%s.** Cost: %s", mask.Text(one.Title).Markdown(), mask.Text(one.Cost).Markdown()))
		if len(one.HCL) > markdownBytes/4 {
			advice = append(advice, display.Lit("The HCL is too long for a comment. `planwalk why` prints it."))
		} else if one.HCL != "" {
			advice = append(advice, mask.Block(one.HCL).MarkdownFence("hcl"))
		}
	}
	if advice != nil {
		lines = append(lines, blank, folded(display.Lit("What you can do"), display.Join(advice, "\n\n")))
	}
	return lines
}
