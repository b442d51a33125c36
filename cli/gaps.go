package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
)

// shownGaps is how many gaps text and Markdown list, once those that read the same are folded. JSON has them all.
const shownGaps = 12

// withGaps has print write an answer, and then says what that lacks: in the answer itself, whatever its format.
func (f *inputFlags) withGaps(cmd *cobra.Command, out *output, a *analysis.Analysis, print func(*output, *analysis.Analysis) error) error {
	err := print(out, a)
	if err != nil || out.raw || f.format != formatText {
		notify(cmd, a.Notices...)
	} else {
		notify(cmd, a.NoticesBesides(out.gaps)...)
	}
	if err != nil || out.raw || len(out.gaps) == 0 {
		return err
	}
	folded := analysis.Fold(out.gaps)
	shown := folded[:min(len(folded), shownGaps)]
	switch f.format {
	case formatText:
		out.line("", out.bold("What this answer lacks"))
		for _, gap := range shown {
			out.line(hanging("  ? ", gap.Message()+".", func(text string) string { return text })...)
			out.line(hanging("    ", joinSet(" ", a.Consequence(gap), gap.Next), out.faint)...)
		}
	case formatMarkdown:
		out.line("", "#### What this answer lacks", "")
		for _, gap := range shown {
			out.line("- " + display.MarkdownCode(gap.Subject) + ": " + display.MarkdownText(joinSet(" ", gap.Detail+".", a.Consequence(gap), gap.Next)))
		}
	case formatDOT, formatMermaid:
		for _, gap := range folded {
			out.line(map[string]string{formatDOT: "// ", formatMermaid: "%% "}[f.format] + "Gap: " + strings.ReplaceAll(gap.String(), "%", "%\u200b"))
		}
		return nil
	default:
		return nil
	}
	if len(folded) > len(shown) {
		out.line("", andMore(len(folded)-len(shown), "gap"))
	}
	return nil
}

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

func gapsJSON(a *analysis.Analysis, gaps []model.Gap) []gapJSON {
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
