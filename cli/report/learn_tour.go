package report

import (
	"fmt"

	"planwalk/course/tour"
	"planwalk/display"
	"planwalk/model"
)

type tourItemJSON struct {
	Subject string   `json:"subject"`
	Note    string   `json:"note"`
	Detail  string   `json:"detail"`
	Stacks  []string `json:"stacks"`
	File    string   `json:"file,omitempty"`
	Line    int      `json:"line,omitempty"`
}

type stopJSON struct {
	Name    string         `json:"name"`
	Title   string         `json:"title"`
	Summary string         `json:"summary"`
	Items   []tourItemJSON `json:"items"`
}

type tourGapJSON struct {
	Kind    model.GapKind `json:"kind"`
	Subject string        `json:"subject"`
	Message string        `json:"message"`
	Next    string        `json:"next"`
}

// Tour writes each stop. Text has only its first few items, and JSON has them all.
func Tour(out *Output, t *tour.Tour) error {
	if out.Format == JSON {
		return tourJSON(out, t)
	}
	const shown = 12
	out.Line(out.Bold("A tour of " + t.Name))
	for _, stop := range t.Stops {
		out.Line("", out.Bold(stop.Title))
		indented(out, "", stop.Summary)
		for _, item := range stop.Items[:min(len(stop.Items), shown)] {
			out.Line("", "  "+item.Subject+" · "+item.Note)
			indented(out, "    ", item.Detail)
			if item.At.Filename != "" { // It stays on one line, so that a terminal can open it.
				out.Line("    " + display.Location(item.At))
			}
		}
		if more := len(stop.Items) - shown; more > 0 {
			out.Line("", fmt.Sprintf("  And %d more, which --format json lists.", more))
		}
	}
	return nil
}

func tourJSON(out *Output, t *tour.Tour) error {
	document := struct {
		Version string        `json:"format_version"`
		Stops   []stopJSON    `json:"stops"`
		Gaps    []tourGapJSON `json:"gaps"`
	}{Version: formatVersion, Gaps: []tourGapJSON{}}
	for _, stop := range t.Stops {
		entry := stopJSON{stop.Name, stop.Title, stop.Summary, []tourItemJSON{}}
		for _, item := range stop.Items {
			entry.Items = append(entry.Items, tourItemJSON{item.Subject, item.Note, item.Detail, item.Stacks, item.At.Filename, item.At.Start.Line})
		}
		document.Stops = append(document.Stops, entry)
	}
	for _, gap := range t.Gaps {
		document.Gaps = append(document.Gaps, tourGapJSON{gap.Kind, gap.Subject, gap.Message(), gap.Next})
	}
	return out.WriteJSON(document)
}
