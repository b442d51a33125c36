package report

import (
	"github.com/go-json-experiment/json/jsontext"

	"planwalk/analysis"
	"planwalk/analysis/stack"
	"planwalk/cli/stream"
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
		parallel.Ahead(a.Drift)
		listText(out, a)
		SectionsText(out, listSections(a))
	}
	return nil
}

// Headline says what was read, whether it is a plan or a prediction, and what it does.
func Headline(a *analysis.Analysis) display.Text {
	mask := a.Masker()
	return display.Format("%s · %s · %s%s", mask.Text(a.Name), public.Text(string(a.Plan.Source)), mask.Text(a.Summary()), gapCount(len(a.ChangeGaps())))
}

// addressColumn is the widest address that the others are aligned with.
const addressColumn = 56

func listText(out *Output, a *analysis.Analysis) {
	out.Line(Headline(a).Bold())
	mask := a.Masker()
	labels, width := parallel.Map(a.Plan.Changes, mask.Label), 0
	for i := 0; i < len(labels) && width < addressColumn; i++ {
		width = max(width, min(addressColumn, labels[i].Width()))
	}
	if len(labels) > 0 {
		out.Line(blank)
	}
	rests := parallel.Stream(a.Plan.Changes, func(batch []*model.Change) []display.Text {
		return each(batch, func(change *model.Change) display.Text {
			return display.Format("%-7s  %s", mask.Text(change.Actions.Verb()), mask.Text(changes.Note(a, change)).Faint())
		})
	})
	row := 0
	for rest := range rests {
		out.Line(display.Concat(sign(a.Plan.Changes[row].Actions), space, labels[row].Pad(width), twoSpaces, rest))
		row++
	}
	gap := []display.Text{blank}
	for _, output := range a.Plan.Outputs {
		if !output.Actions.Is(model.NoOp) {
			out.Line(append(gap, display.Format("%s output.%s", sign(output.Actions), mask.Text(output.Name)))...)
			gap = nil
		}
	}
}

// markdownRows keeps a list within the size of a pull request comment.
const markdownRows = 300

func listMarkdown(out *Output, a *analysis.Analysis) {
	out.Line(display.Format("### %s", Headline(a).Markdown()))
	mask, shown, hidden, unchanged := a.Masker(), 0, 0, 0
	for _, change := range a.Plan.Changes {
		switch {
		case change.Quiet() && change.Certain() && a.Plan.Source != model.FromState:
			unchanged++
		case shown == markdownRows:
			hidden++
		default:
			if shown++; shown == 1 {
				out.Line(blank, display.Lit("| Action | Resource | Note |"), display.Lit("| --- | --- | --- |"))
			}
			out.Line(display.Format("| %s %s | %s | %s |", public.Text(change.Actions.Symbol()).MarkdownCodeCell(), mask.Text(change.Actions.Verb()).MarkdownCell(),
				mask.Label(change).MarkdownCodeCell(), mask.Text(changes.Note(a, change)).MarkdownCell()))
		}
	}
	if hidden > 0 {
		out.Line(blank, display.Format("%s. `planwalk list` shows all.", more(hidden, display.Lit("change"))))
	}
	if unchanged > 0 {
		out.Line(blank, display.Format("%s not shown.", display.Quantity(unchanged, "unchanged instance")))
	}
}

type listJSON struct {
	FormatVersion version                  `json:"format_version"`
	Source        model.Source             `json:"source"`
	Errored       bool                     `json:"errored,omitempty"`
	Changes       stream.Items[changeJSON] `json:"changes"`
	Extras        []extraJSON              `json:"extras"`
	Drift         []driftJSON              `json:"drift"`
	Gaps          []gapJSON                `json:"gaps"`
}

// mode is "managed", "data" or "ephemeral".
type mode string

type changeJSON struct {
	Address         display.Text     `json:"address"`
	Mode            mode             `json:"mode"`
	Actions         model.Actions    `json:"actions"`
	Deposed         display.Verbatim `json:"deposed,omitzero"`
	PreviousAddress display.Text     `json:"previous_address,omitzero"`
	Importing       bool             `json:"importing,omitempty"`
	Reason          model.Reason     `json:"reason,omitempty"`
	Certain         bool             `json:"certain"`
	Doubt           display.Text     `json:"doubt,omitzero"`
	MayReplace      bool             `json:"may_replace,omitempty"`
	LosesData       bool             `json:"loses_data,omitempty"`
	ReplacePaths    [][]pathStepJSON `json:"replace_paths"`
	After           jsontext.Value   `json:"after"`
	File            display.Verbatim `json:"file,omitzero"`
	Line            int              `json:"line,omitempty"`
}

func listDocument(a *analysis.Analysis) listJSON {
	changes := parallel.Stream(a.Plan.Changes, func(batch []*model.Change) []changeJSON {
		objects := stack.NewJSONSpeller(a.Stack)
		return each(batch, func(change *model.Change) changeJSON { return changeEntry(a, objects, change) })
	})
	return listJSON{formatVersion, a.Plan.Source, a.Plan.Errored, stream.Items[changeJSON](changes), extrasJSON(a), driftsJSON(a), gapsJSON(a.Masker(), a.ChangeGaps())}
}

func changeEntry(a *analysis.Analysis, objects *stack.JSONSpeller, change *model.Change) changeJSON {
	mask, at := a.Masker(), a.Declaration(change.Address.Resource)
	entry := changeJSON{
		Address: mask.Address(change.Address), Mode: mode(change.Address.Mode.String()), Actions: orEmpty(change.Actions), Deposed: public.Verbatim(change.Deposed),
		Importing: change.Importing, Reason: change.Reason, Certain: change.Certain(), Doubt: mask.Text(change.Doubt), MayReplace: change.MayReplace,
		LosesData: risk.LosesData(change), After: jsontext.Value(objects.Spell(change.After)), File: public.Verbatim(at.Filename), Line: at.Start.Line,
	}
	if change.MovedFrom != nil {
		entry.PreviousAddress = mask.Address(*change.MovedFrom)
	}
	entry.ReplacePaths = each(change.ReplacePaths, func(path model.Path) []pathStepJSON {
		return each(path, func(step model.Key) pathStepJSON { return pathStepJSON{a.Key(step)} })
	})
	return entry
}

// pathStepJSON is a number for an index, and otherwise a name. Its key has been masked.
type pathStepJSON struct{ key model.Key }

func (s pathStepJSON) MarshalJSONTo(to *jsontext.Encoder) error {
	if index, ok := s.key.Index(); ok {
		return to.WriteToken(jsontext.Int(int64(index)))
	}
	name, _ := s.key.Name()
	return to.WriteToken(jsontext.String(name))
}
