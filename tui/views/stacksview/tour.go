package stacksview

import (
	"context"
	"fmt"

	"planwalk/course/tour"
	"planwalk/display"
	"planwalk/repo/survey"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// TourGuide starts the help of the tour.
var TourGuide = shell.Guide{Try: shell.Explain(
	"j k", "Go from stop to stop.",
	"enter", "List what a stop has, the weightiest first.",
	"e", "Open the line in your editor.",
)}

const touringJob = "Making the tour"

// NewTour returns the view of the tour that `learn --from` gives.
func NewTour(s shell.Host, stacks *shell.Stacks) *outline {
	v := newOutline(s, stacks)
	var of *survey.Survey
	var made *tour.Tour
	v.build = func(root *branch) display.Text {
		if all, set := stacks.Survey(), stacks.Set(); !stacks.IsSurveying() && all != of && !s.Working(touringJob) {
			s.Background(touringJob, func(context.Context, func(string)) func() {
				built := tour.Build(set, all)
				return func() {
					of, made = all, built
					stacks.Refresh()
				}
			})
		}
		if made != nil {
			v.stops(root, made)
		}
		return display.Lit("Tour")
	}
	v.empty = func() (why, next display.Text) { return display.Lit("The tour is not made yet."), display.Text{} }
	return v
}

func (v *outline) stops(root *branch, t *tour.Tour) {
	const shownItems = 40
	mask := v.shell.Mask()
	for _, stop := range t.Stops {
		node := v.add(root, &topic{key: stop.Name, label: widget.Bold.Line(mask.Text(stop.Title)), note: noted(widget.Muted.Line(display.Int(len(stop.Items)))), details: func(width int) []widget.Line {
			var items []widget.Line
			for _, item := range stop.Items[:min(len(stop.Items), shownItems)] {
				items = append(items, widget.Spread(widget.Address.Line(item.Mask.Text(item.Subject)), widget.Muted.Line(item.Mask.Text(item.Note)).Truncate(width/2), width))
			}
			return shell.Paragraphs(widget.Plain.Wrap(mask.Text(stop.Summary), width), append(items, more(len(stop.Items)-shownItems)...))
		}}, false)
		for i, item := range stop.Items {
			row := &topic{key: fmt.Sprint(stop.Name, i), label: widget.Address.Line(item.Mask.Text(item.Subject)), note: noted(widget.Muted.Line(item.Mask.Text(item.Note))), at: item.At, stacks: item.Stacks}
			row.details = func(width int) []widget.Line {
				return shell.Paragraphs(widget.Plain.Wrap(item.Mask.Text(item.Detail), width), append(
					shell.FactLines(display.Lit("In"), widget.Plain, display.Listed(mask.Texts(item.Stacks), shownStacks), width),
					shell.FactLines(display.Lit("Written at"), widget.Plain, item.Mask.Location(item.At), width)...))
			}
			if stack := v.stacks.Set().Named(item.Stacks[0]); stack != nil && stack.Err == nil {
				row.follow = func() { v.stacks.Enter(stack) }
			}
			node.Add(row, false)
		}
	}
}
