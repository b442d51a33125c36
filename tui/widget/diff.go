package widget

import (
	"planwalk/display"
	"planwalk/model"
)

// ActionStyle is the colour of a change.
func ActionStyle(actions model.Actions) Style {
	switch {
	case actions.Replaces():
		return Replace
	case actions.Has(model.Delete):
		return Delete
	case actions.Has(model.Create):
		return Create
	case actions.Has(model.Read):
		return Read
	case actions.Is(model.NoOp):
		return Muted
	}
	return Update
}

var diffStyles = map[display.DiffKind]Style{
	display.Unchanged: Muted, display.Added: Create, display.Removed: Delete, display.Changed: Update, display.Note: Muted,
}

// Diff lays out a diff at a width. A value that does not fit beside its name goes below it.
func Diff(diff []display.DiffLine, width int) []Line {
	var lines []Line
	for _, entry := range diff {
		lines = append(lines, diffEntry(entry, width)...)
	}
	return lines
}

func diffEntry(entry display.DiffLine, width int) []Line {
	style := diffStyles[entry.Kind]
	indent := display.Repeat("    ", entry.Depth)
	head := (style | Bold).Line(display.Format("%s%s ", indent, entry.Kind.Symbol()))
	if entry.Label.IsZero() {
		if entry.Kind == display.Note || entry.Text.Width()+head.Width() > width {
			return Hang(head, style, entry.Text, width)
		}
		return []Line{head.Add(style, entry.Text)}
	}
	var flag Line
	if entry.Forces {
		head, flag = head.Add(Bold, entry.Label), (Replace | Bold).Line(display.Lit("forces replacement"))
	} else {
		head = head.Add(Plain, entry.Label)
	}
	if entry.Text.IsZero() {
		return []Line{Spread(head, flag, width)}
	}
	value := valueLine(entry, style, width)
	if inline := head.Add(Muted, display.Lit(" = ")).Join(value); inline.Width()+flag.Width()+1 <= width {
		return []Line{Spread(inline, flag, width)}
	}
	lines, below := []Line{Spread(head, flag, width)}, Plain.Line(display.Repeat("    ", entry.Depth+1))
	room := width - below.Width()
	if value.Width() <= room {
		return append(lines, below.Join(value))
	}
	if before, after, isPair := entry.Pair(room - 2); isPair {
		return append(lines, below.Add(Delete, display.Format("  %s", before)), below.Add(Muted, display.Lit("→ ")).Add(Create, after))
	}
	return append(lines, Hang(below, style, entry.Text, width)...)
}

func valueLine(entry display.DiffLine, style Style, width int) Line {
	before, after, isPair := entry.Pair(width)
	if !isPair {
		return style.Line(entry.Text)
	}
	return Delete.Line(before).Add(Muted, display.Lit(" → ")).Add(Create, after)
}
