package courseview

import (
	"path/filepath"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"planwalk/course/tour"
	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// stopView is one stop of the tour: its items, and the selected one in words and in its source.
type stopView struct {
	course *Course
	index  int
	stop   *tour.Stop
	list   widget.List
	detail widget.Text
	source widget.Source
}

func showStop(c *Course, index int) {
	v := &stopView{course: c, index: index, stop: c.Tour.Stops[index]}
	v.list.SetLen(len(v.stop.Items))
	v.list.OnMove = v.Reveal
	c.alone(c.WhatIf.Opened(), display.Format("A tour of %s · %s of %s", ownWords.Text(c.Tour.Name), display.Int(index+1), display.Int(len(c.Tour.Stops))), display.Lit("Tour"), v)
}

// item is nil at a stop that has none.
func (v *stopView) item() *tour.Item {
	if len(v.stop.Items) == 0 {
		return nil
	}
	return v.stop.Items[v.list.Cursor()]
}

func (v *stopView) Load() {}

func (v *stopView) Reveal() {
	item := v.item()
	if item == nil {
		return
	}
	v.detail.Set(func(width int) []widget.Line {
		lines := prose(width, item.Mask.Text(item.Detail))
		if len(v.course.Tour.Stops[0].Items) > 1 && v.index > 0 {
			lines = append(lines, widget.Muted.Wrap(display.Format("In %s.", display.Listed(ownWords.Texts(v.course.Tour.Brief(item.Stacks...)), 3)), width)...)
		}
		return lines
	})
	if item.Source != nil {
		v.source.Show(item.Mask, item.Source(), item.At, nil)
	}
}

func (v *stopView) Draw(c widget.Canvas) {
	const besideFrom, margins = 150, 4
	list, rest := c.CutLeft(c.Width() / 2)
	summary := prose(list.Width()-margins, ownWords.Text(v.stop.Summary))
	if c.Width() < besideFrom {
		summary = prose(c.Width()-margins, ownWords.Text(v.stop.Summary))
		list, rest = c.CutTop(min(len(summary)+v.list.Len()+2, c.Height()/2))
	}
	var note widget.Line
	if v.item() != nil {
		note = widget.Muted.Line(display.Format("%d of %d", v.list.Cursor()+1, v.list.Len()))
	}
	top, rows := v.course.Pane(list, &v.list, widget.Bold.Line(ownWords.Text(v.stop.Title)), note).CutTop(len(summary))
	top.Sub(1, 0, top.Width()-2, top.Height()).Lines(summary)
	v.list.Draw(rows, v.course.Focused() == &v.list, func(index, width int) widget.Line {
		return v.row(v.stop.Items[index], width)
	})
	if item := v.item(); item != nil {
		detail, source := rest.CutTop(min(v.detail.Len(rest.Width()-2), rest.Height()*2/3))
		if v.detail.Draw(detail.Sub(1, 0, detail.Width()-2, detail.Height())); item.Source != nil {
			v.course.DrawSource(source, &v.source)
		}
	}
}

// row tells items of the same name apart by their stack. The end of its name says the most, so the start gives way.
func (v *stopView) row(item *tour.Item, width int) widget.Line {
	const fewestCells, gaps = 8, 4
	subject, stack := item.Subject, v.course.Tour.Brief(item.Stacks...)[0]
	if slices.Contains(item.Stacks, subject) {
		subject = stack
	}
	left, note := (widget.Address | widget.Bold).Line(item.Mask.Text(subject)), widget.Muted.Line(item.Mask.Text(item.Note))
	room := width - display.Width(subject) - display.Width(item.Note) - gaps
	if room >= fewestCells && slices.ContainsFunc(v.stop.Items, func(other *tour.Item) bool { return other.Subject == subject && other.Stacks[0] != item.Stacks[0] }) {
		if over := display.Width(stack) - room; over > 0 {
			stack = ansi.TruncateLeft(stack, over+1, "…")
		}
		left = left.Add(widget.Muted, display.Format("  %s", item.Mask.Text(stack)))
	}
	return widget.Spread(left, note, width)
}

func (v *stopView) Panes() []widget.Scroller {
	if item := v.item(); item == nil || item.Source == nil {
		return []widget.Scroller{&v.list}
	}
	return []widget.Scroller{&v.list, &v.source}
}

func (v *stopView) Actions() []shell.Action {
	c := v.course
	next := keyOnward.Does(func() { showStop(c, v.index+1) }).Hinted("next stop")
	if v.index+1 == len(c.Tour.Stops) {
		next = keyOnward.Does(c.startOwn).Hinted("questions").When(c.Own != nil)
	}
	return []shell.Action{next, keyPageBack.Does(func() { showStop(c, v.index-1) }).When(v.index > 0), keyLessons.Does(c.showMenu)}
}

func (v *stopView) Subject() shell.Subject {
	item := v.item()
	if item == nil {
		return shell.Subject{}
	}
	at := item.At
	if at.Filename != "" {
		at.Filename, _ = filepath.Abs(filepath.Join(v.course.Dir, at.Filename))
	}
	return shell.Subject{At: at, Text: item.Mask.Text(item.Subject)}
}
