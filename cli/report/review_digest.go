package report

import (
	"planwalk/display"
	"planwalk/review"
)

// What one line of a digest names before it counts the rest.
const (
	subjectsInPoint = 3
	actionsInPoint  = 6
)

// digestLines are the lines that a review opens with, in text or Markdown.
func digestLines(format Format, r *review.Report) (lines []display.Text) {
	points, omitted := r.Digest()
	prose, name := plain, plain
	if format == Markdown {
		prose, name = func(text display.Text) display.Text { return text.Truncate(longestText).Markdown() }, code
	}
	for _, point := range points {
		sentence := joined(display.Lit(": "), display.Listed(each(point.Subjects, name), subjectsInPoint), prose(point.Words))
		if one := point.Access; one != nil {
			sentence = either(format == Markdown, one.Markdown(one.Mask, actionsInPoint), one.Brief(one.Mask, actionsInPoint))
			sentence = joined(space, either(one.Wide && one.Gained, display.Lit("Wide:"), blank), joined(display.Lit(", "), sentence, point.Words))
		}
		if point.Stacks != nil {
			sentence = display.Format("%s (in %s)", sentence, display.Listed(each(point.Stacks, name), 2))
		}
		if format == Markdown {
			lines = append(lines, display.Format("- %s", sentence))
		} else {
			lines = append(lines, display.Format("%3s %s", point.Sign, sentence))
		}
	}
	if omitted > 0 {
		lines = append(lines, display.Format("%s…and %s more below", either(format == Markdown, display.Lit("- "), display.Lit("    ")), display.Int(omitted)))
	}
	if stack := r.OnlyStack(); !stack.IsZero() && lines != nil {
		return append([]display.Text{display.Format("In %s:", name(stack))}, lines...)
	}
	return lines
}
