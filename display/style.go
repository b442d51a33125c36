package display

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Style is how a stretch of a report looks on a terminal. It is kept beside the text and not in it, so a pipe and Markdown never see it.
type Style byte

// The styles. Plain is none.
const (
	Plain   Style = 0
	bold    Style = 'B'
	faint   Style = 'F'
	Green   Style = 'g'
	Yellow  Style = 'y'
	Magenta Style = 'm'
	Red     Style = 'r'
	Cyan    Style = 'c'
)

var styleSequences = map[Style]ansi.Style{
	bold: ansi.Style{}.Bold(), faint: ansi.Style{}.Faint(),
	Green: ansi.Style{}.ForegroundColor(ansi.Green), Yellow: ansi.Style{}.ForegroundColor(ansi.Yellow),
	Magenta: ansi.Style{}.ForegroundColor(ansi.Magenta), Red: ansi.Style{}.ForegroundColor(ansi.Red), Cyan: ansi.Style{}.ForegroundColor(ansi.Cyan),
}

// Styled gives all of the text one style. Wrap and cut it first.
func (t Text) Styled(style Style) Text {
	if style != Plain {
		t.roles = strings.Repeat(string([]byte{byte(style)}), len(t.text))
	}
	return t
}

// Bold is for titles.
func (t Text) Bold() Text { return t.Styled(bold) }

// Faint is for asides.
func (t Text) Faint() Text { return t.Styled(faint) }

// Coloured is the text with a terminal's sequences for its styles.
func (t Text) Coloured() string {
	var out strings.Builder
	for t.roles != "" {
		end := len(t.roles) - len(strings.TrimLeft(t.roles, t.roles[:1]))
		if style, ok := styleSequences[Style(t.roles[0])]; ok {
			out.WriteString(style.Styled(t.text[:end]))
		} else {
			out.WriteString(t.text[:end])
		}
		t = Text{t.text[end:], t.roles[end:]}
	}
	return out.String() + t.text
}
