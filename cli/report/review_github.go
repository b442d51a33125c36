package report

import (
	"cmp"
	"fmt"
	"strings"

	"planwalk/display"
	"planwalk/review"
)

var (
	inMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	inProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

var annotationLevels = map[review.Harm]string{review.LosesData: "error", review.Destroys: "warning"}

// annotations writes a workflow command for each cause, warning and gap. GitHub shows ten of each level, so the gravest come first.
func annotations(out *Output, r *review.Report) {
	annotate := func(level string, at review.Place, title string, message ...string) {
		properties := "title=" + inProperty.Replace(title)
		if at.File != "" {
			properties = fmt.Sprintf("file=%s,line=%d,%s", inProperty.Replace(at.InRepository), max(1, at.Line), properties)
		}
		out.Command("::" + level + " " + properties + "::" + inMessage.Replace(joined("\n", message...)))
	}
	annotate("notice", review.Place{}, "planwalk", r.Headline())
	harms := map[review.Effect]string{}
	for _, risk := range r.Risks {
		for _, address := range risk.Addresses {
			harms[review.Effect{Stack: risk.Stack, Address: address}] = risk.Words
		}
	}
	for _, cause := range r.Causes {
		const named = 5
		lines := []string{joined("  ", cause.Subject+" "+cause.Detail, cause.Values)}
		for _, effect := range cause.Effects[:min(len(cause.Effects), named)] {
			lines = append(lines, inStack(effect.Stack, effect.Address)+" "+cmp.Or(harms[effect], "is updated"))
		}
		if len(cause.Effects) > named {
			lines = append(lines, "…and "+display.Count(len(cause.Effects)-named, "more change"))
		}
		if len(cause.Fixes) > 0 {
			lines = append(lines, "Fix: "+cause.Fixes[0].Title)
		}
		level, title := cmp.Or(annotationLevels[cause.Harm], "notice"), "Causes "
		if !cause.Certain {
			title = "May cause "
		}
		annotate(level, cause.Place, title+cause.Outcome(), lines...)
	}
	for _, risk := range r.Risks {
		if risk.Kind == review.Warning {
			annotate("warning", risk.Place, "planwalk", inStack(risk.Stack, risk.Words))
		}
	}
	for _, gap := range r.Gaps {
		annotate(map[bool]string{true: "warning", false: "notice"}[gap.Hides != 0], gap.Place, gapsTitle, gap.Message()+".", gapAdvice(gap))
	}
}
