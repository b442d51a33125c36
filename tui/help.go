package tui

import (
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/tui/widget"
)

const helpKeysWidth = 17

func (s *shell) showHelp() {
	groups := []keyGroup{{s.tab.name, s.tab.view.actions()}}
	if s.side != nil {
		groups = append(groups, keyGroup{s.side.title, s.side.keys()})
	}
	shared := s.sharedKeys()
	slices.Reverse(shared) // The header already shows the views.
	for i, group := range shared {
		shared[i].actions = slices.DeleteFunc(group.actions, func(a action) bool {
			return a.run == nil && (a.binding == keySearch || a.binding == keyFilter)
		})
	}
	groups = append(groups, shared...)
	s.help = &widget.Text{}
	s.help.Set(func(width int) []widget.Line { return helpLines(groups, width) })
}

func helpLines(groups []keyGroup, width int) []widget.Line {
	var lines []widget.Line
	for _, group := range groups {
		if len(group.actions) == 0 {
			continue
		}
		lines = append(lines, widget.Bold.Line(group.title))
		for _, a := range group.actions {
			keys := widget.Accent.Line(display.Pad("  "+strings.Join(a.labels(), " "), helpKeysWidth))
			lines = append(lines, widget.Hang(keys, widget.Plain, a.help, width)...)
		}
		lines = append(lines, nil)
	}
	lines = append(lines, widget.Bold.Line("Signs"))
	for _, k := range kinds[replaced:otherwise] {
		sign, verb := k.sign, k.verb
		if k == kinds[replaced] {
			sign, verb = sign+" +/-", verb+": delete first, or create first"
		}
		lines = append(lines, widget.Hang(k.style.Line(display.Pad("  "+sign, helpKeysWidth)), widget.Plain, verb, width)...)
	}
	return lines
}

func (s *shell) drawHelp(c widget.Canvas) {
	width := min(c.Width(), 80)
	height := min(c.Height(), s.help.Len(width-2)+2)
	box := c.Sub((c.Width()-width)/2, (c.Height()-height)/2, width, height)
	c.Modal()
	c.OnWheel(s.help.Move)
	c.OnClick(func(int, int) { s.help = nil })
	box.Clear()
	s.help.Draw(widget.Frame(box, widget.Bold.Line("Keys"), widget.Muted.Line("j k scroll · esc close"), true))
}
