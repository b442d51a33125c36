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
	title string
	// rows have an address and what is said of it.
	rows [][]string
	note string
}

// listSections has all of a plan that is no change of a resource or an output.
func listSections(a *analysis.Analysis) (sections []section) {
	for _, extra := range changes.Extras(a) {
		if len(sections) == 0 || sections[len(sections)-1].title != extra.Kind.Title() {
			sections = append(sections, section{title: extra.Kind.Title()})
		}
		last := &sections[len(sections)-1]
		last.rows = append(last.rows, []string{extra.Address, extra.Detail})
	}
	relevant, rest := a.Plan.SplitDrift()
	drift := section{title: "Changed outside Terraform"}
	for _, change := range relevant {
		drift.rows = append(drift.rows, []string{a.Label(change), driftWords(a, change)})
	}
	if len(rest) > 0 {
		drift.note = "Not shown: " + display.Count(len(rest), "object") + " whose drift does not matter to this plan. --format json has all."
	}
	if len(a.Plan.Drift) > 0 {
		sections = append(sections, drift)
	}
	return sections
}

func driftWords(a *analysis.Analysis, change *model.Change) string {
	if change.Actions.Is(model.Delete) {
		return "was deleted"
	}
	var names []string
	for _, path := range model.Differences(model.Differing(change.Before, change.After)) {
		names = append(names, path[:min(1, len(path))].String())
	}
	return a.Text(display.List(slices.Compact(names), 5))
}

func SectionsText(out *Output, sections []section) {
	for _, s := range sections {
		out.Line("", out.Bold(s.title))
		for _, row := range capped(display.Table(s.rows)) {
			out.Line("    " + row)
		}
		if s.note != "" {
			out.Line("    " + out.Faint(s.note))
		}
	}
}

func SectionsMarkdown(out *Output, sections []section) {
	for _, s := range sections {
		var items []string
		for _, row := range s.rows {
			items = append(items, "- "+display.MarkdownCode(row[0])+" "+display.MarkdownText(row[1]))
		}
		out.Line("", "#### "+s.title, "")
		out.Line(capped(items)...)
		if s.note != "" {
			out.Line("", display.MarkdownText(s.note))
		}
	}
}

type extraJSON struct {
	Kind    changes.ExtraKind `json:"kind"`
	Address string            `json:"address"`
	Detail  string            `json:"detail"`
}

func extrasJSON(a *analysis.Analysis) []extraJSON {
	entries := []extraJSON{}
	for _, extra := range changes.Extras(a) {
		entries = append(entries, extraJSON(extra))
	}
	return entries
}

type driftJSON struct {
	Address  string        `json:"address"`
	Actions  model.Actions `json:"actions"`
	Relevant bool          `json:"relevant"`
}

func driftsJSON(a *analysis.Analysis) []driftJSON {
	entries := []driftJSON{}
	relevant, rest := a.Plan.SplitDrift()
	for i, change := range slices.Concat(relevant, rest) {
		entries = append(entries, driftJSON{a.Address(change.Address), change.Actions, i < len(relevant)})
	}
	return entries
}

// InvocationSections is the part of listSections that an apply runs. How long an action takes is not known.
func InvocationSections(a *analysis.Analysis) []section {
	sections := slices.DeleteFunc(listSections(a), func(s section) bool { return s.title != changes.Invocation.Title() })
	for i := range sections {
		sections[i].note = "The times above leave these out."
	}
	return sections
}
