package report

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/model"
)

// section is a titled part of a list, below its changes.
type section struct {
	title display.Text
	// rows have an address and what is said of it.
	rows [][]display.Text
	note display.Text
}

// listSections has all of a plan that is no change of a resource or an output.
func listSections(a *analysis.Analysis) (sections []section) {
	mask := a.Masker()
	for _, extra := range changes.Extras(a) {
		if title := public.Text(extra.Kind.Title()); len(sections) == 0 || sections[len(sections)-1].title != title {
			sections = append(sections, section{title: title})
		}
		last := &sections[len(sections)-1]
		last.rows = append(last.rows, []display.Text{mask.Text(extra.Address), mask.Text(extra.Detail)})
	}
	relevant, rest := a.Plan.SplitDrift()
	drift := section{title: display.Lit("Changed outside Terraform")}
	for _, change := range relevant {
		drift.rows = append(drift.rows, []display.Text{mask.Label(change), driftWords(mask, change)})
	}
	if len(rest) > 0 {
		drift.note = display.Format("Not shown: %s whose drift does not matter to this plan. --format json has all.", display.Quantity(len(rest), "object"))
	}
	if len(a.Plan.Drift) > 0 {
		sections = append(sections, drift)
	}
	return sections
}

func driftWords(mask display.Masker, change *model.Change) display.Text {
	if change.Actions.Is(model.Delete) {
		return display.Lit("was deleted")
	}
	var names []string
	for _, path := range model.Differences(model.Differing(change.Before, change.After)) {
		names = append(names, path[:min(1, len(path))].String())
	}
	return display.Listed(mask.Texts(slices.Compact(names)), 5)
}

func SectionsText(out *Output, sections []section) {
	for _, s := range sections {
		out.Line(blank, s.title.Bold())
		out.Line(indentedBy(4, capped(display.Columns(s.rows))...)...)
		if !s.note.IsZero() {
			out.Line(indentedBy(4, s.note.Faint())...)
		}
	}
}

func SectionsMarkdown(out *Output, sections []section) {
	for _, s := range sections {
		out.Line(blank, display.Format("#### %s", s.title), blank)
		out.Line(capped(each(s.rows, func(row []display.Text) display.Text {
			return display.Format("- %s %s", row[0].MarkdownCode(), row[1].Markdown())
		}))...)
		if !s.note.IsZero() {
			out.Line(blank, s.note.Markdown())
		}
	}
}

type extraJSON struct {
	Kind    changes.ExtraKind `json:"kind"`
	Address display.Text      `json:"address"`
	Detail  display.Text      `json:"detail"`
}

func extrasJSON(a *analysis.Analysis) []extraJSON {
	entries := []extraJSON{}
	for _, extra := range changes.Extras(a) {
		entries = append(entries, extraJSON{extra.Kind, a.Masker().Text(extra.Address), a.Masker().Text(extra.Detail)})
	}
	return entries
}

type driftJSON struct {
	Address  display.Text  `json:"address"`
	Actions  model.Actions `json:"actions"`
	Relevant bool          `json:"relevant"`
}

func driftsJSON(a *analysis.Analysis) []driftJSON {
	entries := []driftJSON{}
	relevant, rest := a.Plan.SplitDrift()
	for i, change := range slices.Concat(relevant, rest) {
		entries = append(entries, driftJSON{a.Masker().Address(change.Address), change.Actions, i < len(relevant)})
	}
	return entries
}

// InvocationSections is the part of listSections that an apply runs. How long an action takes is not known.
func InvocationSections(a *analysis.Analysis) []section {
	sections := slices.DeleteFunc(listSections(a), func(s section) bool { return s.title != public.Text(changes.Invocation.Title()) })
	for i := range sections {
		sections[i].note = display.Lit("The times above leave these out.")
	}
	return sections
}
