package report

import (
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
)

// shownGaps is how many gaps text and Markdown list, once those that read the same are folded. JSON has them all.
const shownGaps = 12

// gapCount ends a headline, as in " · 2 gaps".
func gapCount(gaps []model.Gap) string {
	if len(gaps) == 0 {
		return ""
	}
	return " · " + display.Count(len(gaps), "gap")
}

type gapJSON struct {
	Kind    model.GapKind `json:"kind"`
	Subject string        `json:"subject"`
	Message string        `json:"message"`
	Next    string        `json:"next"`
	Reach   []string      `json:"reach"`
	Hides   []string      `json:"hides"`
	File    string        `json:"file,omitempty"`
	Line    int           `json:"line,omitempty"`
}

func GapsJSON(a *analysis.Analysis, gaps []model.Gap) []gapJSON {
	entries := []gapJSON{}
	for _, gap := range gaps {
		entry := gapJSON{gap.Kind, gap.Subject, gap.Message(), gap.Next, []string{}, gap.Hides.Names(), gap.Range.Filename, gap.Range.Start.Line}
		for _, target := range gap.Reach {
			entry.Reach = append(entry.Reach, a.Text(target.String()))
		}
		entries = append(entries, entry)
	}
	return entries
}

func Gaps(out *Output, a *analysis.Analysis) {
	folded := analysis.Fold(out.Gaps)
	shown := folded[:min(len(folded), shownGaps)]
	switch out.Format {
	case Text:
		out.Line("", out.Bold("What this answer lacks"))
		for _, gap := range shown {
			out.Line(hanging("  ? ", gap.Message()+".", func(text string) string { return text })...)
			out.Line(hanging("    ", joinSet(" ", a.Consequence(gap), gap.Next), out.Faint)...)
		}
	case Markdown:
		out.Line("", "#### What this answer lacks", "")
		for _, gap := range shown {
			out.Line("- " + display.MarkdownCode(gap.Subject) + ": " + display.MarkdownText(joinSet(" ", gap.Detail+".", a.Consequence(gap), gap.Next)))
		}
	case DOT, Mermaid:
		for _, gap := range folded {
			out.Line(map[Format]string{DOT: "// ", Mermaid: "%% "}[out.Format] + "Gap: " + strings.ReplaceAll(gap.String(), "%", "%\u200b"))
		}
		return
	default:
		return
	}
	if len(folded) > len(shown) {
		out.Line("", andMore(len(folded)-len(shown), "gap"))
	}
}
