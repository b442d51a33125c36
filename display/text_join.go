package display

import (
	"fmt"
	"strings"
)

// Format is fmt.Sprintf with a constant format, whose arguments are all Text or all numbers. Among Texts, a number is an [Int].
// Texts take %s, with a width in cells as in %-8s and %8s.
func Format[A Text | int | float64](format literal, args ...A) Text {
	if texts, areTexts := any(args).([]Text); areTexts {
		return formatTexts(string(format), texts)
	}
	numbers := make([]any, len(args))
	for i, number := range args {
		numbers[i] = number
	}
	return Text{text: fmt.Sprintf(string(format), numbers...)}
}

// formatTexts shows a slip in the format as fmt does, with "%!".
func formatTexts(format string, args []Text) Text {
	var out builder
	out.text.Grow(2 * len(format))
	for {
		before, rest, found := strings.Cut(format, "%")
		if out.write(before); !found {
			break
		}
		rest, alignsLeft := strings.CutPrefix(rest, "-")
		width := 0
		for ; rest != "" && rest[0] >= '0' && rest[0] <= '9'; rest = rest[1:] {
			width = 10*width + int(rest[0]-'0')
		}
		verb := rest[:min(1, len(rest))]
		switch format = rest[len(verb):]; {
		case verb == "%":
			out.write("%")
			continue
		case verb != "s" || len(args) == 0:
			out.write("%!" + verb)
			continue
		case width == 0:
			out.add(args[0])
		case alignsLeft:
			out.add(args[0].Pad(width))
		default:
			out.add(args[0].PadLeft(width))
		}
		args = args[1:]
	}
	if len(args) > 0 {
		out.write("%!(EXTRA)")
	}
	return out.done()
}

// Concat puts texts one after another.
func Concat(texts ...Text) Text { return Join(texts, "") }

// Join puts a separator between texts.
func Join(texts []Text, separator literal) Text {
	if len(texts) == 1 {
		return texts[0]
	}
	var out builder
	size := 0
	for _, text := range texts {
		size += len(text.text) + len(separator)
	}
	out.text.Grow(size)
	for i, text := range texts {
		if i > 0 {
			out.write(string(separator))
		}
		out.add(text)
	}
	return out.done()
}

// Listed joins names as a sentence would, and counts those past the first limit: "a, b and 3 more".
func Listed(names []Text, limit int) Text {
	if len(names) > limit {
		return Format("%s and %s more", Join(names[:limit], ", "), Int(len(names)-limit))
	}
	if last := len(names) - 1; last > 0 {
		return Format("%s and %s", Join(names[:last], ", "), names[last])
	}
	return Concat(names...)
}

// Columns aligns rows of cells in columns two spaces apart, and returns a line for each row.
func Columns(rows [][]Text) []Text {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cell.Width())
		}
	}
	lines := make([]Text, len(rows))
	for r, row := range rows {
		var out builder
		for i, cell := range row {
			if i < len(row)-1 {
				cell = cell.Pad(widths[i] + 2)
			}
			out.add(cell)
		}
		lines[r] = out.done().TrimRight(" ")
	}
	return lines
}

// Markdown makes one line read as itself in Markdown. A word that would become a link, or notify someone, is set as code.
func (t Text) Markdown() Text { return Text{text: MarkdownText(t.text)} }

// MarkdownCell is Markdown for a table cell, where it can keep line breaks.
func (t Text) MarkdownCell() Text { return Text{text: MarkdownCell(t.text)} }

// MarkdownCode is a code span that the text cannot end. Empty text gives nothing.
func (t Text) MarkdownCode() Text { return Text{text: MarkdownCode(t.text)} }

// MarkdownCodeCell is MarkdownCode for a table cell.
func (t Text) MarkdownCodeCell() Text { return Text{text: MarkdownCodeCell(t.text)} }

// MarkdownFence is a fenced block that the text cannot end, with no final line break.
func (t Text) MarkdownFence(language literal) Text {
	return Text{text: MarkdownFence(string(language), t.text)}
}
