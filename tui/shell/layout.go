package shell

import (
	"slices"
	"time"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/model"
	"planwalk/provider/catalog"
	"planwalk/tui/widget"
)

// SidePanel is text that stays beside every view, such as a lesson. Set Shell.Side to show one.
type SidePanel struct {
	Title display.Text
	Text  widget.Text
	// Actions may be nil. Its keys work in every view, and outrank the view's own.
	Actions func() []Action
}

func (p *SidePanel) keys() []Action {
	if p == nil || p.Actions == nil {
		return nil
	}
	return p.Actions()
}

func drawShell(s *Shell, c widget.Canvas) {
	rest, footer := c.CutTop(max(1, c.Height()-footerRows(s, c)))
	switch {
	case s.isBlank():
		drawLoading(s, rest)
	case s.Stacks.onTop():
		s.Stacks.draw(rest)
	case !s.Heading.IsZero():
		header, body := rest.CutTop(1)
		header.Put(0, 0, (widget.Accent|widget.Bold).Line(display.Lit(" planwalk learn  ")).Add(widget.Bold, s.Heading))
		s.Tab.View.Draw(body)
	default:
		s.Tab.View.Draw(drawSide(s, s.WhatIf.drawBanner(drawFault(s, drawIntro(s, drawHeader(s, rest))))))
	}
	if s.help != nil {
		s.help.draw(rest, func() { s.help = nil })
	}
	if s.prompt != nil {
		c.Modal()
	}
	if s.prompt != nil && s.prompt.picker != nil {
		s.prompt.picker.draw(rest)
	}
	drawFooter(s, footer)
}

func drawLoading(s *Shell, c widget.Canvas) {
	c.Put(1, 0, (widget.Accent | widget.Bold).Line(display.Lit("planwalk")))
	if len(s.Jobs) == 0 || !s.Jobs[0].shown {
		return
	}
	line := s.jobLine(s.Mask(), s.Jobs[0])
	if elapsed := time.Since(s.Jobs[0].started).Truncate(time.Second); elapsed > 0 {
		line = line.Add(widget.Muted, display.Format("  %s", display.Elapsed(elapsed)))
	}
	c.Put(max(1, c.Width()/2-30), c.Height()/3, line)
}

// drawSide draws the side panel, if there is one, and returns what is left for the view.
func drawSide(s *Shell, c widget.Canvas) widget.Canvas {
	const besideFrom = 120
	if s.Side == nil {
		return c
	}
	panel, rest := c.CutLeft(min(56, c.Width()/3))
	if c.Width() < besideFrom {
		panel, rest = c.CutTop(min(s.Side.Text.Len(c.Width()-2)+2, c.Height()*2/5))
	}
	s.Side.Text.Draw(s.Pane(panel, &s.Side.Text, widget.Bold.Line(s.Side.Title), nil))
	return rest
}

func panesOf(s *Shell) []widget.Scroller {
	panes := s.Tab.View.Panes()
	if s.Side != nil {
		panes = append(panes, &s.Side.Text)
	}
	return panes
}

// Focused is the pane that has the keys, or nil if the view has none.
func (s *Shell) Focused() widget.Scroller {
	panes := panesOf(s)
	if len(panes) == 0 {
		return nil
	}
	return panes[min(s.Tab.Focus, len(panes)-1)]
}

// Focus gives the keys to one of the view's panes.
func (s *Shell) Focus(pane widget.Scroller) {
	for i, candidate := range panesOf(s) {
		if candidate == pane {
			s.Tab.Focus = i
		}
	}
}

// Pane frames one of the view's panes, has the mouse focus and scroll it, and returns its inside.
func (s *Shell) Pane(c widget.Canvas, pane widget.Scroller, title, note widget.Line) widget.Canvas {
	c.OnClick(func(int, int) { s.Focus(pane) })
	c.OnWheel(pane.Move)
	return widget.Frame(c, title, note, s.Focused() == pane)
}

// DrawSource shows source in a pane named after its place.
func (s *Shell) DrawSource(c widget.Canvas, source *widget.Source) {
	source.Draw(s.Pane(c, source, widget.Bold.Line(s.Mask().Location(source.At())), nil))
}

// SplitList lays out a list of some rows and its details.
func SplitList(c widget.Canvas, rows int) (list, details widget.Canvas) {
	return c.Split(min(c.Width()*2/5, 72), min(max(rows, 2)+2, max(3, c.Height()*9/20)))
}

// Paragraphs puts a blank line between those that are not empty.
func Paragraphs(parts ...[]widget.Line) []widget.Line {
	var lines []widget.Line
	for _, part := range parts {
		if len(lines) > 0 && len(part) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, part...)
	}
	return lines
}

// FactLines is a label, and beside it text that may have several lines.
func FactLines(label display.Text, style widget.Style, text display.Text, width int) []widget.Line {
	const labelWidth = 13
	if text.IsZero() {
		return nil
	}
	return widget.Hang(widget.Muted.Line(label.Pad(labelWidth)), style, text, width)
}

func AddressTitle(address display.Text) widget.Line {
	return (widget.Address | widget.Bold).Line(address)
}

// ShowDeclaration shows a place, and marks the arguments of a resource that force replacement:
// those that do in the change, which may be nil, and those that the catalog says would.
func (s *Shell) ShowDeclaration(source *widget.Source, at hcl.Range, resource model.Resource, change *model.Change) {
	marks := map[int]widget.Mark{}
	if block := s.analysis.Config.Resource(resource); block != nil {
		schema := s.analysis.Schema(resource)
		mark := func(name string, where hcl.Range) {
			switch {
			case where.Filename != at.Filename:
			case change != nil && slices.ContainsFunc(change.ReplacePaths, model.Attribute(name).Overlaps):
				marks[where.Start.Line] = widget.Mark{Text: display.Lit("forces replacement"), Style: widget.Replace | widget.Bold}
			case schema != nil && schema.Fields[name] != nil && schema.Fields[name].Replace == catalog.Forces:
				marks[where.Start.Line] = widget.Mark{Text: display.Lit("replaces if changed"), Style: widget.Muted}
			}
		}
		for _, attribute := range block.Body.Attributes {
			mark(attribute.Name, attribute.Range)
		}
		for _, nested := range block.Body.Blocks {
			mark(nested.Type, nested.Range)
		}
	}
	source.Show(s.Mask(), s.analysis.Source(at.Filename), at, marks)
}

// Code is one line of source, highlighted.
func Code(text display.Text) widget.Line {
	const longest = 400
	return widget.Highlight(text.Truncate(longest))[0]
}
