package report

import (
	"encoding/json"
	"fmt"

	"planwalk/analysis"
	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/inspect/changes"
	"planwalk/internal/parallel"
	"planwalk/model"
)

func List(out *Output, a *analysis.Analysis) error {
	out.Gaps = a.ChangeGaps()
	switch out.Format {
	case JSON:
		return out.WriteJSON(listDocument(a))
	case Markdown:
		listMarkdown(out, a)
		SectionsMarkdown(out, listSections(a))
	default:
		listText(out, a)
		SectionsText(out, listSections(a))
	}
	return nil
}

// Headline says what was read, whether it is a plan or a prediction, and what it does.
func Headline(a *analysis.Analysis) string {
	return fmt.Sprintf("%s · %s · %s%s", a.Text(a.Name), a.Plan.Source, a.Summary(), gapCount(a.ChangeGaps()))
}

// addressColumn is the widest address that the others are aligned with.
const addressColumn = 56

func listText(out *Output, a *analysis.Analysis) {
	out.Line(out.Bold(Headline(a)))
	labels, width := parallel.Map(a.Plan.Changes, a.Label), 0
	notes := parallel.Map(a.Plan.Changes, func(change *model.Change) string { return changes.Note(a, change) })
	for _, label := range labels {
		width = max(width, min(addressColumn, display.Width(label)))
	}
	if len(labels) > 0 {
		out.Line("")
	}
	for i, change := range a.Plan.Changes {
		symbol := out.tinted(change.Actions, fmt.Sprintf("%3s", change.Actions.Symbol()))
		out.Line(symbol + " " + display.Pad(labels[i], width) + "  " + display.Pad(a.Text(change.Actions.Verb()), 7) + "  " + out.Faint(notes[i]))
	}
	gap := []string{""}
	for _, output := range a.Plan.Outputs {
		if !output.Actions.Is(model.NoOp) {
			out.Line(append(gap, out.tinted(output.Actions, fmt.Sprintf("%3s", output.Actions.Symbol()))+" output."+a.Text(output.Name))...)
			gap = nil
		}
	}
}

// markdownRows keeps a list within the size of a pull request comment.
const markdownRows = 300

func listMarkdown(out *Output, a *analysis.Analysis) {
	out.Line("### " + display.MarkdownText(Headline(a)))
	shown, hidden, unchanged := 0, 0, 0
	for _, change := range a.Plan.Changes {
		switch {
		case change.Quiet() && change.Certain() && a.Plan.Source != model.FromState:
			unchanged++
		case shown == markdownRows:
			hidden++
		default:
			if shown++; shown == 1 {
				out.Line("", "| Action | Resource | Note |", "| --- | --- | --- |")
			}
			out.Linef("| %s %s | %s | %s |", display.MarkdownCodeCell(change.Actions.Symbol()), display.MarkdownCell(change.Actions.Verb()),
				display.MarkdownCodeCell(a.Label(change)), display.MarkdownCell(changes.Note(a, change)))
		}
	}
	if hidden > 0 {
		out.Line("", "…and "+display.Count(hidden, "more change")+". `planwalk list` shows all.")
	}
	if unchanged > 0 {
		out.Line("", display.Count(unchanged, "unchanged instance")+" not shown.")
	}
}

type listJSON struct {
	FormatVersion string       `json:"format_version"`
	Source        model.Source `json:"source"`
	Errored       bool         `json:"errored,omitempty"`
	Changes       []changeJSON `json:"changes"`
	Extras        []extraJSON  `json:"extras"`
	Drift         []driftJSON  `json:"drift"`
	Gaps          []gapJSON    `json:"gaps"`
}

type changeJSON struct {
	Address         string          `json:"address"`
	Mode            string          `json:"mode"`
	Actions         model.Actions   `json:"actions"`
	Deposed         string          `json:"deposed,omitempty"`
	PreviousAddress string          `json:"previous_address,omitempty"`
	Importing       bool            `json:"importing,omitempty"`
	Reason          model.Reason    `json:"reason,omitempty"`
	Certain         bool            `json:"certain"`
	Doubt           string          `json:"doubt,omitempty"`
	MayReplace      bool            `json:"may_replace,omitempty"`
	LosesData       bool            `json:"loses_data,omitempty"`
	ReplacePaths    [][]any         `json:"replace_paths"`
	After           json.RawMessage `json:"after"`
	File            string          `json:"file,omitempty"`
	Line            int             `json:"line,omitempty"`
}

func listDocument(a *analysis.Analysis) listJSON {
	changes := parallel.Map(a.Plan.Changes, func(change *model.Change) changeJSON { return changeEntry(a, change) })
	return listJSON{formatVersion, a.Plan.Source, a.Plan.Errored, changes, extrasJSON(a), driftsJSON(a), GapsJSON(a, a.ChangeGaps())}
}

func changeEntry(a *analysis.Analysis, change *model.Change) changeJSON {
	at := a.Declaration(change.Address.Resource)
	entry := changeJSON{
		Address: a.Address(change.Address), Mode: change.Address.Mode.String(), Actions: orEmpty(change.Actions), Deposed: change.Deposed,
		Importing: change.Importing, Reason: change.Reason, Certain: change.Certain(), Doubt: a.Text(change.Doubt), MayReplace: change.MayReplace,
		LosesData: risk.LosesData(change), ReplacePaths: [][]any{}, After: stack.JSON(a.Stack, change.After), File: at.Filename, Line: at.Start.Line,
	}
	if change.MovedFrom != nil {
		entry.PreviousAddress = a.Address(*change.MovedFrom)
	}
	for _, path := range change.ReplacePaths {
		entry.ReplacePaths = append(entry.ReplacePaths, pathJSON(a, path))
	}
	return entry
}

func pathJSON(a *analysis.Analysis, path model.Path) []any {
	steps := make([]any, len(path))
	for i, step := range path {
		if index, ok := step.Index(); ok {
			steps[i] = index
		} else {
			steps[i], _ = a.Key(step).Name()
		}
	}
	return steps
}
