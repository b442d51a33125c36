package widget

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
)

const (
	// lookBack is how far above the view the start of a block is looked for, to colour heredocs and comments rightly.
	lookBack = 150
	// longestLine is the most bytes of one line that are shown.
	longestLine = 2000
)

// Mark is a remark on a line of source: a sign in the gutter, and words after the line.
type Mark struct {
	Text  display.Text
	Style Style
}

// Source is a file with one range marked. Only the part in view is coloured.
type Source struct {
	mask              display.Masker
	lines             []string
	at                hcl.Range
	marks             map[int]Mark
	top, left, height int
	placed            bool
}

// Show replaces the content with a file's lines, and scrolls to the range. Marks are by line number.
// The masker sees only the lines in view, so the file must have been scrubbed whole, for a secret that spans more.
func (s *Source) Show(mask display.Masker, lines []string, at hcl.Range, marks map[int]Mark) {
	*s = Source{mask: mask, lines: lines, at: at, marks: marks, height: s.height}
}

// At is the marked range.
func (s *Source) At() hcl.Range { return s.at }

// Move implements Scroller.
func (s *Source) Move(rows int) { s.top += rows }

// Pan scrolls right by some columns, or left if negative.
func (s *Source) Pan(columns int) { s.left = clamp(s.left+columns, longestLine) }

// PageSize implements Scroller.
func (s *Source) PageSize() int { return s.height }

// Draw shows the lines in view, with their numbers.
func (s *Source) Draw(c Canvas) {
	if len(s.lines) == 0 {
		Empty(c, display.Lit("The source is not at hand."), display.Lit("Pass --config with the configuration's folder."))
		return
	}
	digits := len(strconv.Itoa(len(s.lines)))
	gutter, text := c.Sub(0, 0, c.Width()-1, c.Height()).CutLeft(digits + 3)
	if !s.placed || s.height != c.Height() {
		s.place(text)
	}
	s.height = c.Height()
	s.top = clamp(s.top, len(s.lines)-max(1, s.height))
	for y, line := range s.coloured(s.top, min(len(s.lines), s.top+s.height)) {
		number := s.top + y + 1
		gutter.Put(0, y, s.gutter(number, digits))
		end := text.Put(-s.left, y, line)
		if mark, marked := s.marks[number]; marked {
			remark := mark.Style.Line(display.Format(" ◆ %s", mark.Text))
			if x := text.Width() - remark.Width(); x >= end {
				text.Put(x, y, remark)
			} else {
				text.Put(end, y, remark)
			}
		}
		if number >= s.at.Start.Line && number <= s.at.End.Line {
			from, to := s.markedCells(number)
			text.Sub(from-s.left, y, to-from, 1).emphasise(Bold | Underline)
			c.Sub(0, y, c.Width(), 1).emphasise(Shaded)
		}
	}
	Scrollbar(c, s.top, len(s.lines))
}

// place scrolls to the range, and sideways too if its start would be out of view.
func (s *Source) place(text Canvas) {
	const fewestCells = 8
	s.top, s.left, s.placed = s.at.Start.Line-1-min(3, text.Height()/3), 0, true
	if number := s.at.Start.Line; number >= 1 && number <= len(s.lines) {
		if from, to := s.markedCells(number); to > text.Width() && from+fewestCells > text.Width() {
			s.left = min(to+1-text.Width(), from-text.Width()/2)
		}
	}
}

func (s *Source) gutter(number, digits int) Line {
	line := Muted.Line(display.Format(" %*d", digits, number))
	if number == s.at.Start.Line {
		line = (Accent | Bold).Line(display.Format("▶%*d", digits, number))
	}
	if mark, marked := s.marks[number]; marked {
		return line.Add(mark.Style, display.Lit("◆"))
	}
	return line
}

// markedCells finds the part of a line that is in the range. HCL's columns count characters from one.
func (s *Source) markedCells(number int) (from, to int) {
	line := s.line(number - 1)
	cellOf := func(column int) int {
		end := 0
		for ; column > 1 && end < len(line); column-- {
			character, _ := ansi.FirstGraphemeCluster(line[end:], ansi.GraphemeWidth)
			end += max(1, len(character))
		}
		return display.Width(display.SafeLines(line[:end]))
	}
	from, to = cellOf(len(line)-len(strings.TrimLeft(line, " \t"))+1), cellOf(len(line)+1)
	if number == s.at.Start.Line {
		from = cellOf(s.at.Start.Column)
	}
	if number == s.at.End.Line {
		to = cellOf(s.at.End.Column)
	}
	return from, to
}

func (s *Source) line(index int) string {
	line := s.lines[index]
	return strings.TrimSuffix(line[:min(len(line), longestLine)], "\r")
}

func (s *Source) coloured(start, end int) []Line {
	first := start
	for index := start; index >= max(0, start-lookBack); index-- {
		if line := s.line(index); strings.HasSuffix(line, "{") && line[0] >= 'a' && line[0] <= 'z' || index == 0 {
			first = index
			break
		}
	}
	texts := make([]display.Text, end-first)
	for i := range texts {
		texts[i] = s.mask.Block(s.line(first + i))
	}
	if slices.Contains([]string{".tf", ".tofu", ".tfvars", ".hcl", ".json"}, path.Ext(s.at.Filename)) {
		return Highlight(display.Join(texts, "\n"))[start-first : end-first]
	}
	var lines []Line
	for _, text := range texts[start-first:] {
		lines = append(lines, Plain.Line(text))
	}
	return lines
}
