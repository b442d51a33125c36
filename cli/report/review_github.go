package report

import (
	"cmp"

	"planwalk/display"
	"planwalk/review"
)

// The levels of an annotation.
var (
	noticeLevel  = display.Lit("notice")
	warningLevel = display.Lit("warning")
	harmLevels   = map[review.Harm]display.Text{review.LosesData: display.Lit("error"), review.Destroys: warningLevel}
)

// annotations writes a workflow command for each cause, warning and gap. GitHub shows ten of each level, so the gravest come first.
func annotations(out *Output, r *review.Report) {
	annotate := func(level display.Text, at review.Place, title display.Text, message ...display.Text) {
		properties := display.Format("title=%s", title.WorkflowProperty())
		if !at.File.IsZero() {
			properties = display.Format("file=%s,line=%s,%s", at.InRepository.WorkflowProperty(), display.Int(max(1, at.Line)), properties)
		}
		out.Command(display.Format("::%s %s::%s", level, properties, joined(lineBreak, message...).WorkflowMessage()))
	}
	annotate(noticeLevel, review.Place{}, display.Lit("planwalk"), r.Headline())
	for _, one := range r.Access {
		if one.Gained && !one.Drift {
			annotate(either(one.Wide, warningLevel, noticeLevel), one.Place, display.Lit(accessTitle), joined(space, one.Words(one.Mask), inStacks(one.Stacks)))
		}
	}
	harms := map[review.Effect]display.Text{}
	for _, risk := range r.Risks {
		for _, address := range risk.Addresses {
			harms[review.Effect{Stack: risk.Stack, Address: address}] = risk.Words
		}
	}
	for _, cause := range r.CausesOnce() {
		const named = 5
		lines := []display.Text{cause.Title.Sentence()}
		for _, effect := range cause.Effects[:min(len(cause.Effects), named)] {
			lines = append(lines, display.Format("%s %s", inStack(effect.Stack, effect.Address), cmp.Or(harms[effect], display.Lit("is updated"))))
		}
		if len(cause.Effects) > named {
			lines = append(lines, more(len(cause.Effects)-named, display.Lit("change")))
		}
		if len(cause.Fixes) > 0 {
			lines = append(lines, display.Format("Fix: %s", cause.Fixes[0].Title))
		}
		title := either(cause.Certain, display.Lit("Causes "), display.Lit("May cause "))
		annotate(cmp.Or(harmLevels[cause.Harm], noticeLevel), cause.Place, display.Concat(title, cause.Outcome()), lines...)
	}
	for _, risk := range r.Risks {
		if risk.Kind == review.Warning {
			annotate(warningLevel, risk.Place, display.Lit("planwalk"), inStack(risk.Stack, risk.Words))
		}
	}
	for _, gap := range r.Gaps {
		annotate(either(gap.Hides != 0, warningLevel, noticeLevel), gap.Place, display.Lit(gapsTitle), display.Format("%s.", gap.Mask.Block(gap.Message())), gapAdvice(gap))
	}
}
