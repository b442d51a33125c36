package widget

import (
	"strings"

	"charm.land/lipgloss/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"planwalk/display"
	"planwalk/display/secret"
)

// firstRoleColour is the colour that stands for Plain between Gloss and FromGloss. Those below it have other spellings.
const firstRoleColour = 16

// Gloss is the style for a part of Bubbles or Lip Gloss to draw with, if FromGloss is to put its output on a canvas.
// Its colour only names the role, which the theme colours later.
func (s Style) Gloss() lipgloss.Style {
	return lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(firstRoleColour + s&roleMask)).Bold(s&Bold != 0).Reverse(s&Reverse != 0)
}

// Gloss spells the line for Lip Gloss to lay out.
func (l Line) Gloss() string {
	var out strings.Builder
	for _, span := range l {
		out.WriteString(span.Style.Gloss().Render(span.Text.String()))
	}
	return out.String()
}

// maskedAlready is for what was Text before Lip Gloss laid it out, and for what the user is typing.
var maskedAlready = display.NewMasker(secret.Revealing())

// FromGloss reads the lines of what was drawn with the styles that Gloss gives.
func FromGloss(mask display.Masker, drawn string) []Line {
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	lines, pen := []Line{nil}, uv.Style{}
	for drawn != "" {
		end, last := strings.IndexAny(drawn, "\x1b\n"), &lines[len(lines)-1]
		switch {
		case end < 0:
			end = len(drawn)
			fallthrough
		case end > 0:
			*last = append(*last, Span{mask.Text(drawn[:end]), styleOf(pen)})
		case drawn[0] == '\n':
			lines, end = append(lines, nil), 1
		default:
			if _, _, end, _ = ansi.DecodeSequence(drawn, ansi.NormalState, parser); parser.Command() == 'm' {
				uv.ReadStyle(parser.Params(), &pen)
			}
		}
		drawn = drawn[max(1, end):]
	}
	return lines
}

func styleOf(pen uv.Style) (style Style) {
	if colour, ok := pen.Fg.(lipgloss.ANSIColor); ok && colour >= firstRoleColour && Style(colour) < firstRoleColour+roleCount {
		style = Style(colour - firstRoleColour)
	}
	if pen.Attrs&uv.AttrBold != 0 {
		style |= Bold
	}
	if pen.Attrs&uv.AttrReverse != 0 {
		style |= Reverse
	}
	return style
}
