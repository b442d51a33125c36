package widget

import "github.com/charmbracelet/x/ansi"

// Style is one role, with any of the emphases added by |. Only a Theme turns it into colours.
type Style uint16

// The roles.
const (
	Plain Style = iota
	Muted
	Border
	Accent
	Create
	Update
	Replace
	Delete
	Read
	Warning
	Failure
	Keyword
	Literal
	Quoted
	roleCount
)

// The emphases. Selected is the cursor of the pane that has the keys, and Shaded that of any other.
const (
	Bold Style = 1 << (8 + iota)
	Underline
	Reverse
	Selected
	Shaded
	// Address has no look of its own. It marks the span that gives way first when a line is truncated.
	Address

	roleMask = Bold - 1
)

// Theme gives each role a colour. The zero Theme uses none.
type Theme struct {
	colours          [roleCount]ansi.Color
	selected, shaded ansi.Color
}

type indexed = ansi.IndexedColor

// The themes for terminals with 256 colours or more, by background, and for those with 16.
var (
	Dark = Theme{
		colours: [roleCount]ansi.Color{
			Muted: indexed(246), Border: indexed(240), Accent: indexed(111), Create: indexed(114), Update: indexed(221),
			Replace: indexed(213), Delete: indexed(210), Read: indexed(80), Warning: indexed(215), Failure: indexed(203),
			Keyword: indexed(141), Literal: indexed(216), Quoted: indexed(150),
		},
		selected: indexed(238), shaded: indexed(236),
	}
	Light = Theme{
		colours: [roleCount]ansi.Color{
			Muted: indexed(241), Border: indexed(248), Accent: indexed(26), Create: indexed(28), Update: indexed(94),
			Replace: indexed(127), Delete: indexed(160), Read: indexed(30), Warning: indexed(130), Failure: indexed(160),
			Keyword: indexed(91), Literal: indexed(130), Quoted: indexed(22),
		},
		selected: indexed(189), shaded: indexed(254),
	}
	Basic = Theme{colours: [roleCount]ansi.Color{
		Accent: ansi.Cyan, Create: ansi.Green, Update: ansi.Yellow, Replace: ansi.Magenta, Delete: ansi.Red,
		Read: ansi.Cyan, Warning: ansi.Yellow, Failure: ansi.Red, Keyword: ansi.Magenta, Quoted: ansi.Green,
	}}
)

// sequence switches the terminal to a style, from any other.
func (t *Theme) sequence(style Style) string {
	role, out := style&roleMask, ansi.Style{}.Reset()
	switch {
	case style&Selected != 0 && t.selected == nil:
		return out.Reverse(true).String()
	case style&Selected != 0:
		out = out.BackgroundColor(t.selected)
	case style&Shaded != 0 && t.shaded != nil:
		out = out.BackgroundColor(t.shaded)
	}
	if colour := t.colours[role]; colour != nil {
		out = out.ForegroundColor(colour)
	} else if role == Muted || role == Border {
		out = out.Faint()
	}
	if style&Bold != 0 {
		out = out.Bold()
	}
	if style&Underline != 0 {
		out = out.Underline(true)
	}
	if style&Reverse != 0 {
		out = out.Reverse(true)
	}
	return out.String()
}
