package tui

import (
	"time"

	"planwalk/display"
	"planwalk/tui/widget"
)

// sidePanel is text that stays beside every view, such as a lesson. Set shell.side to show one.
type sidePanel struct {
	title string
	text  widget.Text
	// actions may be nil. Its keys work in every view, and outrank the view's own.
	actions func() []action
}

func (p *sidePanel) keys() []action {
	if p == nil || p.actions == nil {
		return nil
	}
	return p.actions()
}

func (s *shell) draw(c widget.Canvas) {
	rest, footer := c.CutTop(max(1, c.Height()-1))
	switch {
	case s.analysis == nil:
		s.drawLoading(rest)
	case s.heading != "":
		header, body := rest.CutTop(1)
		header.Put(0, 0, (widget.Accent|widget.Bold).Line(" planwalk learn  ").Add(widget.Bold, s.heading))
		s.tab.view.draw(body)
	default:
		s.tab.view.draw(s.drawSide(s.whatIf.drawBanner(s.drawFault(s.drawHeader(rest)))))
	}
	if s.help != nil {
		s.drawHelp(rest)
	}
	if s.prompt != nil {
		c.Modal()
	}
	s.drawFooter(footer)
}

func (s *shell) drawLoading(c widget.Canvas) {
	c.Put(1, 0, (widget.Accent | widget.Bold).Line("planwalk"))
	if len(s.jobs) == 0 || !s.jobs[0].shown {
		return
	}
	line := s.spinner(s.jobs[0])
	if elapsed := time.Since(s.jobs[0].started).Truncate(time.Second); elapsed > 0 {
		line = line.Add(widget.Muted, "  "+display.Duration(elapsed))
	}
	c.Put(max(1, c.Width()/2-30), c.Height()/3, line)
}

// drawSide draws the side panel, if there is one, and returns what is left for the view.
func (s *shell) drawSide(c widget.Canvas) widget.Canvas {
	const besideFrom = 120
	if s.side == nil {
		return c
	}
	panel, rest := c.CutLeft(min(56, c.Width()/3))
	if c.Width() < besideFrom {
		panel, rest = c.CutTop(min(s.side.text.Len(c.Width()-2)+2, c.Height()*2/5))
	}
	s.side.text.Draw(s.pane(panel, &s.side.text, widget.Bold.Line(s.side.title), nil))
	return rest
}

func (s *shell) panes() []widget.Scroller {
	panes := s.tab.view.panes()
	if s.side != nil {
		panes = append(panes, &s.side.text)
	}
	return panes
}

// focused is the pane that has the keys, or nil if the view has none.
func (s *shell) focused() widget.Scroller {
	panes := s.panes()
	if len(panes) == 0 {
		return nil
	}
	return panes[min(s.tab.focus, len(panes)-1)]
}

// focus gives the keys to one of the view's panes.
func (s *shell) focus(pane widget.Scroller) {
	for i, candidate := range s.panes() {
		if candidate == pane {
			s.tab.focus = i
		}
	}
}

// pane frames one of the view's panes, has the mouse focus and scroll it, and returns its inside.
func (s *shell) pane(c widget.Canvas, pane widget.Scroller, title, note widget.Line) widget.Canvas {
	c.OnClick(func(int, int) { s.focus(pane) })
	c.OnWheel(pane.Move)
	return widget.Frame(c, title, note, s.focused() == pane)
}

// drawSource shows source in a pane named after its place.
func (s *shell) drawSource(c widget.Canvas, source *widget.Source) {
	source.Draw(s.pane(c, source, widget.Bold.Line(display.Location(source.At())), nil))
}

// splitList lays out a list of some rows and its details.
func splitList(c widget.Canvas, rows int) (list, details widget.Canvas) {
	return c.Split(min(c.Width()*2/5, 72), min(max(rows, 2)+2, max(3, c.Height()*9/20)))
}

// paragraphs puts a blank line between those that are not empty.
func paragraphs(parts ...[]widget.Line) []widget.Line {
	var lines []widget.Line
	for _, part := range parts {
		if len(lines) > 0 && len(part) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, part...)
	}
	return lines
}

// factLines is a label, and beside it text that may have several lines.
func factLines(label string, style widget.Style, text string, width int) []widget.Line {
	const labelWidth = 13
	if text == "" {
		return nil
	}
	return widget.Hang(widget.Muted.Line(display.Pad(label, labelWidth)), style, text, width)
}

func addressTitle(address string) widget.Line { return (widget.Address | widget.Bold).Line(address) }
