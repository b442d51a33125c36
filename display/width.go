package display

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const ellipsis = "…"

// Width is the number of terminal cells that a line takes. Colour sequences take none.
func Width(text string) int {
	// Most lines are addresses in printable ASCII, and finding graphemes is a tenth of the cost of a large list.
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return ansi.StringWidth(text)
		}
	}
	return len(text)
}

// Truncate cuts a line to at most width cells, ending it with an ellipsis if anything is lost.
func Truncate(text string, width int) string {
	if width <= 0 {
		return ""
	}
	return ansi.Truncate(text, width, ellipsis)
}

// Pad fills a line with spaces to at least width cells.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-Width(text)))
}

// Wrap breaks safe text into lines of at most width cells, between words where it can.
// A line's indentation is repeated on the lines that continue it.
func Wrap(text string, width int) []string { return wrap(text, width, true) }

func wrap(text string, width int, breaksWords bool) []string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		words := strings.TrimLeft(line, " ")
		indent := line[:min(len(line)-len(words), max(0, width/2))]
		for _, piece := range wrapWords(words, max(1, width-len(indent)), breaksWords) {
			lines = append(lines, strings.TrimRight(indent+piece, " "))
		}
	}
	return lines
}

// wrapWords breaks only at spaces, unlike ansi.Wrap, which would split --flags and ids at their hyphens.
func wrapWords(text string, width int, breaksWords bool) []string {
	var lines []string
	line, used := "", 0
	for word := range strings.SplitSeq(text, " ") {
		size := Width(word)
		if used > 0 && used+1+size <= width {
			line, used = line+" "+word, used+1+size
			continue
		}
		if word == "" {
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		if size > width && breaksWords {
			pieces := strings.Split(strings.TrimPrefix(ansi.Hardwrap(word, width, false), "\n"), "\n")
			lines, word = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
		}
		line, used = word, Width(word)
	}
	return append(lines, line)
}

// Table aligns rows of safe cells in columns two spaces apart, and returns a line for each row.
func Table(rows [][]string) []string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], Width(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		var out strings.Builder
		for i, cell := range row {
			if i < len(row)-1 {
				cell = Pad(cell, widths[i]+2)
			}
			out.WriteString(cell)
		}
		lines[r] = strings.TrimRight(out.String(), " ")
	}
	return lines
}
