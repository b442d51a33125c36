package report

import (
	"planwalk/analysis"
	"planwalk/display"
	"planwalk/internal/memo"
	"planwalk/model"
)

// shownGaps is how many gaps text and Markdown list, once those that read the same are folded. JSON has them all.
const shownGaps = 12

// gapCount ends a headline, as in " · 2 gaps".
func gapCount(count int) display.Text {
	if count == 0 {
		return blank
	}
	return display.Format(" · %s", display.Quantity(count, "gap"))
}

type gapJSON struct {
	Kind    model.GapKind    `json:"kind"`
	Subject display.Verbatim `json:"subject"`
	Message display.Verbatim `json:"message"`
	Next    display.Verbatim `json:"next"`
	Reach   []display.Text   `json:"reach"`
	Hides   []display.Text   `json:"hides"`
	File    display.Verbatim `json:"file,omitzero"`
	Line    int              `json:"line,omitempty"`
}

func Gaps(out *Output, a *analysis.Analysis) {
	mask, folded := a.Masker(), analysis.Fold(out.Gaps)
	var harmless []display.Text
	if out.BriefGaps {
		folded, harmless = withoutHarmless(mask, folded)
	}
	shown := folded[:min(len(folded), shownGaps)]
	advice := func(gap model.Gap) display.Text {
		return joined(space, mask.Text(a.Consequence(gap)), mask.Block(gap.Next))
	}
	switch out.Format {
	case Text:
		out.Line(blank, display.Lit("What this answer lacks").Bold())
		for _, gap := range shown {
			out.Line(gapText(mask, gap, advice(gap))...)
		}
	case Markdown:
		out.Line(blank, display.Lit("#### What this answer lacks"), blank)
		for _, gap := range shown {
			out.Line(gapMarkdown(mask, gap, advice(gap)))
		}
	case DOT, Mermaid:
		for _, gap := range folded {
			out.Line(diagramComment(out.Format, display.Format("Gap: %s", mask.Text(gap.String()))))
		}
		return
	default:
		return
	}
	if harmless != nil {
		out.Line(harmlessLine(out.Format, harmless))
	}
	if len(folded) > len(shown) {
		out.Line(blank, moreInJSON(len(folded)-len(shown), display.Lit("gap")))
	}
}

// isHarmless reports whether a gap is an input that is not known, and that the change has nothing to do with.
func isHarmless(gap model.Gap) bool {
	switch gap.Kind {
	case model.GapVariable, model.GapModule, model.GapFile, model.GapData, model.GapStack, model.GapEnvironment, model.GapWorkspace, model.GapCommand, model.GapVariableFile:
		return gap.Hides == 0
	}
	return false
}

// harmlessLine is the one line for all the gaps that hide nothing.
func harmlessLine(format Format, subjects []display.Text) display.Text {
	const named = 2
	subjects = each(memo.GroupBy(subjects, plain), func(same []display.Text) display.Text { return same[0] })
	bullet := display.Lit("  · ")
	if format == Markdown {
		bullet, subjects = display.Lit("- "), each(subjects, code)
	}
	return display.Format("%sNot known: %s. %s no action of this change.", bullet, display.Listed(subjects, named), either(len(subjects) == 1, display.Lit("It hides"), display.Lit("They hide")))
}

// withoutHarmless gives the folded gaps that are told in full, and the subjects of the others.
func withoutHarmless(mask display.Masker, gaps []model.Gap) (grave []model.Gap, harmless []display.Text) {
	for _, gap := range gaps {
		if isHarmless(gap) {
			harmless = append(harmless, mask.Texts(gap.Subjects)...)
		} else {
			grave = append(grave, gap)
		}
	}
	return grave, harmless
}

func gapText(mask display.Masker, gap model.Gap, advice display.Text) []display.Text {
	return append(hanging(display.Lit("  ? "), display.Format("%s.", mask.Block(gap.Message())), plain), hanging(display.Lit("    "), advice, display.Text.Faint)...)
}

func gapMarkdown(mask display.Masker, gap model.Gap, advice display.Text) display.Text {
	return display.Format("- %s: %s", mask.Text(gap.Subject).MarkdownCode(), display.Format("%s. %s", mask.Text(gap.Detail), advice).Markdown())
}

// masker is a display.Masker, or display.Maskers.
type masker interface {
	Text(string) display.Text
	Verbatim(string) display.Verbatim
}

// gapEntry is the one spelling of a gap in JSON. A document of many stacks embeds it, and adds their names.
func gapEntry(mask masker, gap model.Gap) gapJSON {
	return gapJSON{
		gap.Kind, mask.Verbatim(gap.Subject), mask.Verbatim(gap.Message()), mask.Verbatim(gap.Next),
		each(gap.Reach, func(target model.Target) display.Text { return mask.Text(target.String()) }),
		public.Texts(gap.Hides.Names()), public.Verbatim(gap.Range.Filename), gap.Range.Start.Line,
	}
}

func gapsJSON(mask masker, gaps []model.Gap) []gapJSON {
	return each(gaps, func(gap model.Gap) gapJSON { return gapEntry(mask, gap) })
}
