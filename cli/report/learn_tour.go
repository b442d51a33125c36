package report

import (
	"planwalk/course/tour"
	"planwalk/display"
)

type tourItemJSON struct {
	Subject display.Verbatim   `json:"subject"`
	Note    display.Verbatim   `json:"note"`
	Detail  display.Verbatim   `json:"detail"`
	Stacks  []display.Verbatim `json:"stacks"`
	File    display.Verbatim   `json:"file,omitzero"`
	Line    int                `json:"line,omitempty"`
}

type stopJSON struct {
	Name    display.Verbatim `json:"name"`
	Title   display.Verbatim `json:"title"`
	Summary display.Verbatim `json:"summary"`
	Items   []tourItemJSON   `json:"items"`
}

// Tour writes each stop. Text has only its first few items, and JSON has them all. The tour has had each stack mask its own
// items; the masks are for the gaps.
func Tour(out *Output, masks display.Maskers, t *tour.Tour) error {
	if out.Format == JSON {
		return out.WriteJSON(tourJSON{formatVersion, each(t.Stops, stopEntry), gapsJSON(masks, t.Gaps)})
	}
	const shown = 12
	out.Line(display.Format("A tour of %s", public.Text(t.Name)).Bold())
	for _, stop := range t.Stops {
		out.Line(blank, public.Text(stop.Title).Bold())
		indented(out, 0, public.Block(stop.Summary))
		for _, item := range stop.Items[:min(len(stop.Items), shown)] {
			out.Line(blank, display.Format("  %s · %s", public.Text(item.Subject), public.Text(item.Note)))
			indented(out, 4, public.Block(item.Detail))
			if item.At.Filename != "" { // It stays on one line, so that a terminal can open it.
				out.Line(display.Format("    %s", public.Location(item.At)))
			}
		}
		if more := len(stop.Items) - shown; more > 0 {
			out.Line(blank, display.Format("  And %d more, which --format json lists.", more))
		}
	}
	return nil
}

type tourJSON struct {
	Version version    `json:"format_version"`
	Stops   []stopJSON `json:"stops"`
	Gaps    []gapJSON  `json:"gaps"`
}

func stopEntry(stop *tour.Stop) stopJSON {
	entry := stopJSON{public.Verbatim(stop.Name), public.Verbatim(stop.Title), public.Verbatim(stop.Summary), []tourItemJSON{}}
	for _, item := range stop.Items {
		entry.Items = append(entry.Items, tourItemJSON{
			public.Verbatim(item.Subject), public.Verbatim(item.Note), public.Verbatim(item.Detail), each(item.Stacks, public.Verbatim),
			public.Verbatim(item.At.Filename), item.At.Start.Line,
		})
	}
	return entry
}
