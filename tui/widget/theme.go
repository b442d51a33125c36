package widget

import (
	"image/color"
	"strings"

	"charm.land/lipgloss/v2"
)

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

// dimmed is the style of a placeholder among text in this one. One that a view warns of stays as it is.
func (s Style) dimmed() Style {
	if role := s & roleMask; role == Muted || role == Warning {
		return s
	}
	return s&^(roleMask|Bold) | Muted
}

// Theme gives each role a colour. The zero Theme uses none.
type Theme struct {
	colours          [roleCount]color.Color
	selected, shaded color.Color
}

type indexed = lipgloss.ANSIColor

// The themes for terminals with 256 colours or more, by background, and for those with 16.
var (
	Dark = Theme{
		colours: [roleCount]color.Color{
			Muted: indexed(246), Border: indexed(240), Accent: indexed(111), Create: indexed(114), Update: indexed(221),
			Replace: indexed(213), Delete: indexed(210), Read: indexed(80), Warning: indexed(215), Failure: indexed(203),
			Keyword: indexed(141), Literal: indexed(216), Quoted: indexed(150),
		},
		selected: indexed(238), shaded: indexed(236),
	}
	Light = Theme{
		colours: [roleCount]color.Color{
			Muted: indexed(241), Border: indexed(248), Accent: indexed(26), Create: indexed(28), Update: indexed(94),
			Replace: indexed(127), Delete: indexed(160), Read: indexed(30), Warning: indexed(130), Failure: indexed(160),
			Keyword: indexed(91), Literal: indexed(130), Quoted: indexed(22),
		},
		selected: indexed(189), shaded: indexed(254),
	}
	Basic = Theme{colours: [roleCount]color.Color{
		Accent: lipgloss.Cyan, Create: lipgloss.Green, Update: lipgloss.Yellow, Replace: lipgloss.Magenta, Delete: lipgloss.Red,
		Read: lipgloss.Cyan, Warning: lipgloss.Yellow, Failure: lipgloss.Red, Keyword: lipgloss.Magenta, Quoted: lipgloss.Green,
	}}
)

// look is a style in this theme.
func (t *Theme) look(style Style) lipgloss.Style {
	role, look := style&roleMask, lipgloss.NewStyle()
	switch {
	case style&Selected != 0 && t.selected == nil:
		return look.Reverse(true)
	case style&Selected != 0:
		look = look.Background(t.selected)
	case style&Shaded != 0 && t.shaded != nil:
		look = look.Background(t.shaded)
	}
	if colour := t.colours[role]; colour != nil {
		look = look.Foreground(colour)
	} else {
		look = look.Faint(role == Muted || role == Border)
	}
	return look.Bold(style&Bold != 0).Underline(style&Underline != 0).Reverse(style&Reverse != 0)
}

// sequence is what Lip Gloss puts before text in a style. A frame has thousands of runs, too many to render one by one.
func (t *Theme) sequence(style Style) string {
	const probe = "x"
	sequence, _, _ := strings.Cut(t.look(style).Render(probe), probe)
	return sequence
}
