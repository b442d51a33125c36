package report

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/changes"
)

// section is a titled part of a list, below its changes.
type section struct {
	title display.Text
	// rows have an address and what is said of it.
	rows [][]display.Text
	note display.Text
	// stacked says that what is said is long, and goes below its address.
	stacked bool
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
	return append(sections, driftSections(a, nil, nil)...)
}

func SectionsText(out *Output, sections []section) {
	for _, s := range sections {
		out.Line(s.text()...)
	}
}

func (s section) text() []display.Text {
	lines := []display.Text{blank, s.title.Bold()}
	if s.stacked {
		lines = append(lines, capped(stackedRows(s.rows))...)
	} else {
		lines = append(lines, indentedBy(4, capped(display.Columns(s.rows))...)...)
	}
	if !s.note.IsZero() {
		lines = append(lines, indentedBy(4, s.note.Faint())...)
	}
	return lines
}

func SectionsMarkdown(out *Output, sections []section) {
	for _, s := range sections {
		out.Line(s.markdown()...)
	}
}

func (s section) markdown() []display.Text {
	lines := append([]display.Text{blank, display.Format("#### %s", s.title), blank}, capped(each(s.rows, func(row []display.Text) display.Text {
		return display.Format("- %s %s", row[0].MarkdownCode(), row[1].Markdown())
	}))...)
	if !s.note.IsZero() {
		lines = append(lines, blank, s.note.Markdown())
	}
	return lines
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

// InvocationSections is the part of listSections that an apply runs. How long an action takes is not known.
func InvocationSections(a *analysis.Analysis) []section {
	sections := slices.DeleteFunc(listSections(a), func(s section) bool { return s.title != public.Text(changes.Invocation.Title()) })
	for i := range sections {
		sections[i].note = display.Lit("The times above leave these out.")
	}
	return sections
}
