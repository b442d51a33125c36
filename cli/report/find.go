package report

import (
	"planwalk/display"
	"planwalk/repo/survey"
)

type findJSON struct {
	Version version     `json:"format_version"`
	Matches []matchJSON `json:"matches"`
	Gaps    []gapJSON   `json:"gaps"`
}

type matchJSON struct {
	Stacks  []display.Verbatim `json:"stacks"`
	Address display.Text       `json:"address"`
	Kind    display.Verbatim   `json:"kind"`
	File    display.Verbatim   `json:"file"`
	Line    int                `json:"line"`
	Found   display.Text       `json:"found,omitzero"`
}

// Find writes the blocks that a query finds, the best first.
func Find(out *Output, all *survey.Survey, query survey.Query) error {
	const evidenceWidth, shownStacks = 100, 6
	matches := all.Find(query)
	if out.Format == JSON {
		return out.WriteJSON(findJSON{formatVersion, each(matches, func(m survey.Match) matchJSON {
			first := m.First()
			return matchJSON{
				each(m.Stacks(), public.Verbatim), first.Label(), public.Verbatim(string(first.Kind)),
				first.Sheet.Masker().Verbatim(first.Place.Filename), first.Place.Start.Line, m.Evidence(query, evidenceWidth),
			}
		}), unreadJSON(all)})
	}
	if len(matches) == 0 {
		out.Line(display.Lit("Nothing matches. Secrets are not searched."))
	} else if out.Format == Markdown {
		out.Line(display.Lit("| Block | Stacks | Place | Found |"), display.Lit("| --- | --- | --- | --- |"))
	}
	for _, m := range matches {
		first := m.First()
		stacks, place, found := display.Listed(public.Texts(m.Stacks()), shownStacks), first.Sheet.Masker().Location(first.Place), m.Evidence(query, evidenceWidth)
		if out.Format == Markdown {
			out.Line(display.Format("| %s | %s | %s | %s |", first.Label().MarkdownCodeCell(), stacks.MarkdownCell(), place.MarkdownCell(), found.MarkdownCell()))
			continue
		}
		out.Line(display.Format("%s  %s", first.Label().Bold(), place.Faint()))
		if !found.IsZero() {
			out.Line(display.Format("  %s", found))
		}
		if len(all.Sheets) > 1 {
			out.Line(display.Format("  in %s", stacks))
		}
	}
	unreadLine(out, all)
	return nil
}

func unreadJSON(all *survey.Survey) []gapJSON {
	gaps := []gapJSON{}
	for _, sheet := range all.Sheets {
		gaps = append(gaps, gapsJSON(sheet.Masker(), sheet.Unread)...)
	}
	return gaps
}

func unreadLine(out *Output, all *survey.Survey) {
	var names []display.Text
	for _, sheet := range all.Sheets {
		if sheet.Unread != nil {
			names = append(names, public.Text(sheet.Name))
		}
	}
	if names == nil {
		return
	}
	listed := display.Listed(names, 3)
	if out.Format == Markdown {
		listed = listed.Markdown()
	}
	out.Line(blank, display.Format("Some code could not be read, in %s. `planwalk stacks --before none` says why.", listed))
}
