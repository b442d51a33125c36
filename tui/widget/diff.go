package widget

import (
	"strings"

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
	indent := strings.Repeat("    ", entry.Depth)
	head := (style | Bold).Line(indent + entry.Kind.Symbol().String() + " ")
	if entry.Label.String() == "" {
		if entry.Kind == display.Note || display.Width(entry.Text.String())+head.Width() > width {
			return Hang(head, style, entry.Text.String(), width)
		}
		return []Line{head.Add(style, entry.Text.String())}
	}
	var flag Line
	if entry.Forces {
		head, flag = head.Add(Bold, entry.Label.String()), (Replace | Bold).Line("forces replacement")
	} else {
		head = head.Add(Plain, entry.Label.String())
	}
	if entry.Text.String() == "" {
		return []Line{Spread(head, flag, width)}
	}
	value := valueLine(entry, style, width)
	if inline := head.Add(Muted, " = ").Join(value); inline.Width()+flag.Width()+1 <= width {
		return []Line{Spread(inline, flag, width)}
	}
	lines, below := []Line{Spread(head, flag, width)}, Plain.Line(indent+"    ")
	room := width - below.Width()
	if value.Width() <= room {
		return append(lines, below.Join(value))
	}
	if before, after, isPair := entry.Pair(room - 2); isPair {
		return append(lines, below.Add(Delete, "  "+before.String()), below.Add(Muted, "→ ").Add(Create, after.String()))
	}
	return append(lines, Hang(below, style, entry.Text.String(), width)...)
}

func valueLine(entry display.DiffLine, style Style, width int) Line {
	before, after, isPair := entry.Pair(width)
	if !isPair {
		return style.Line(entry.Text.String())
	}
	return Delete.Line(before.String()).Add(Muted, " → ").Add(Create, after.String())
}
