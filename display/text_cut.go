package display

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Width is the number of terminal cells that a line takes.
func (t Text) Width() int { return Width(t.text) }

// Slice is the part between two byte offsets of String.
func (t Text) Slice(start, end int) Text {
	if t.roles == "" || strings.TrimLeft(t.roles[start:end], ordinary) == "" {
		return Text{text: t.text[start:end]}
	}
	return Text{t.text[start:end], t.roles[start:end]}
}

// Truncate cuts a line to at most width cells, ending it with an ellipsis if anything is lost.
func (t Text) Truncate(width int) Text {
	cut := Truncate(t.text, width)
	switch {
	case cut == t.text:
		return t
	case cut == "" || t.roles == "":
		return Text{text: cut}
	}
	kept := len(cut) - len(ellipsis)
	if t.roles[kept:kept+1] == placeholder {
		return Concat(t.Slice(0, kept), asPlaceholder(ellipsis))
	}
	return Concat(t.Slice(0, kept), Lit(ellipsis))
}

// Shorten is Truncate that ends between two words, unless the first word alone is too long.
func (t Text) Shorten(width int) Text {
	cut := t.Truncate(width)
	kept := len(cut.text) - len(ellipsis)
	if cut == t || kept <= 0 || !withinWord(t.text, kept) {
		return cut
	}
	whole := strings.TrimRightFunc(t.text[:kept], func(r rune) bool { return !endsWord(r) })
	if !strings.ContainsFunc(whole, func(r rune) bool { return !endsWord(r) }) {
		return cut
	}
	return Concat(t.Slice(0, len(whole)), cut.Slice(kept, len(cut.text)))
}

// endsWord is false for all that a name or an address is made of.
func endsWord(r rune) bool {
	return r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' || r == '…'
}

func withinWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !endsWord(before) && !endsWord(after)
}

// DropLeft leaves out the first cells of a line.
func (t Text) DropLeft(cells int) Text {
	return t.Slice(len(t.text)-len(ansi.TruncateLeft(t.text, cells, "")), len(t.text))
}

// Break cuts a line into pieces of at most width cells, and keeps its spaces.
func (t Text) Break(width int) (pieces []Text) {
	for piece := range strings.SplitSeq(ansi.Hardwrap(t.text, width, true), "\n") {
		pieces, t = append(pieces, t.Slice(0, len(piece))), t.Slice(len(piece), len(t.text))
	}
	return pieces
}

// Pad fills a line with spaces to at least width cells.
func (t Text) Pad(width int) Text {
	if lacking := width - t.Width(); lacking > 0 {
		return Concat(t, Repeat(" ", lacking))
	}
	return t
}

// PadLeft is Pad with the spaces in front.
func (t Text) PadLeft(width int) Text { return Concat(Repeat(" ", width-t.Width()), t) }

// TrimLeft drops any of some characters from the start.
func (t Text) TrimLeft(characters string) Text {
	return t.Slice(len(t.text)-len(strings.TrimLeft(t.text, characters)), len(t.text))
}

// TrimRight drops any of some characters from the end.
func (t Text) TrimRight(characters string) Text {
	return t.Slice(0, len(strings.TrimRight(t.text, characters)))
}

// Cut is strings.Cut.
func (t Text) Cut(separator string) (before, after Text, found bool) {
	if at := strings.Index(t.text, separator); at >= 0 {
		return t.Slice(0, at), t.Slice(at+len(separator), len(t.text)), true
	}
	return t, Text{}, false
}

// Lines splits the text at its line breaks. Empty text is one empty line.
func (t Text) Lines() []Text {
	lines := make([]Text, strings.Count(t.text, "\n")+1)
	for i := range lines {
		lines[i], t, _ = t.Cut("\n")
	}
	return lines
}

// OneLine puts a single space for each run of blanks and line breaks, and none at the ends.
func (t Text) OneLine() Text {
	return t.respaced([]string{strings.Join(strings.FieldsFunc(t.text, func(r rune) bool { return r == ' ' || r == '\n' }), " ")})[0]
}

// Flat shows each line break as an escape, for a place that has only one line.
func (t Text) Flat() Text {
	if !strings.Contains(t.text, "\n") {
		return t
	}
	return Join(t.Lines(), `\n`)
}

// Capitalized has its first letter in upper case.
func (t Text) Capitalized() Text {
	first, size := utf8.DecodeRuneInString(t.text)
	if !unicode.IsLower(first) {
		return t
	}
	return Concat(Text{text: string(unicode.ToUpper(first))}, t.Slice(size, len(t.text)))
}

// Wrap breaks text into lines of at most width cells, between words where it can.
// A line's indentation is repeated on the lines that continue it.
func (t Text) Wrap(width int) []Text { return t.respaced(Wrap(t.text, width)) }

// WrapWhole is Wrap for a report, whose lines may run over: an address or a path stays in one piece, to be copied or searched for.
func (t Text) WrapWhole(width int) []Text { return t.respaced(wrap(t.text, width, false)) }

// respaced gives their roles back to lines that are the text with other spaces and line breaks.
func (t Text) respaced(lines []string) []Text {
	texts, at := make([]Text, len(lines)), 0
	for n, line := range lines {
		if texts[n].text = line; t.roles == "" {
			continue
		}
		roles := []byte(strings.Repeat(ordinary, len(line)))
		for i := len(line) - len(strings.TrimLeft(line, " ")); i < len(line); i++ {
			if skip := strings.IndexByte(t.text[at:], line[i]); skip == 0 || skip > 0 && line[i] != ' ' {
				roles[i], at = t.roles[at+skip], at+skip+1
			}
		}
		texts[n] = Text{line, string(roles)}.Slice(0, len(line))
	}
	return texts
}
