package shell

import (
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/internal/tally"
	"planwalk/tui/widget"
)

const helpKeysWidth = 17

func (s *Shell) showHelp() {
	groups := []KeyGroup{{s.Tab.Name, s.Tab.View.Actions()}}
	if s.Side != nil {
		groups = append(groups, KeyGroup{s.Side.Title, s.Side.keys()})
	}
	shared := s.SharedKeys()
	slices.Reverse(shared) // The header already shows the views.
	for i, group := range shared {
		shared[i].Actions = slices.DeleteFunc(group.Actions, func(a Action) bool {
			return a.Run == nil && (a.Binding == keySearch || a.Binding == keyFilter)
		})
	}
	groups = append(groups, shared...)
	s.help = &widget.Text{}
	s.help.Set(func(width int) []widget.Line { return helpLines(groups, width) })
}

func helpLines(groups []KeyGroup, width int) []widget.Line {
	var lines []widget.Line
	for _, group := range groups {
		if len(group.Actions) == 0 {
			continue
		}
		lines = append(lines, widget.Bold.Line(group.Title))
		for _, a := range group.Actions {
			keys := widget.Accent.Line(display.Pad("  "+strings.Join(a.Labels(), " "), helpKeysWidth))
			lines = append(lines, widget.Hang(keys, widget.Plain, a.Help, width)...)
		}
		lines = append(lines, nil)
	}
	lines = append(lines, widget.Bold.Line("Signs"))
	for k := tally.Replaced; k < tally.Other; k++ {
		sign, verb := k.Sign(), k.Verb()
		if k == tally.Replaced {
			sign, verb = sign+" +/-", verb+": delete first, or create first"
		}
		lines = append(lines, widget.Hang(Styles[k].Line(display.Pad("  "+sign, helpKeysWidth)), widget.Plain, verb, width)...)
	}
	return lines
}

func drawHelp(s *Shell, c widget.Canvas) {
	width := min(c.Width(), 80)
	height := min(c.Height(), s.help.Len(width-2)+2)
	box := c.Sub((c.Width()-width)/2, (c.Height()-height)/2, width, height)
	c.Modal()
	c.OnWheel(s.help.Move)
	c.OnClick(func(int, int) { s.help = nil })
	box.Clear()
	s.help.Draw(widget.Frame(box, widget.Bold.Line("Keys"), widget.Muted.Line("j k scroll · esc close"), true))
}
