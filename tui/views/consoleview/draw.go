package consoleview

import (
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

func (v *consoleView) Draw(c widget.Canvas) {
	s, title := v.shell, widget.Bold.Line(display.Lit("Console"))
	if v.console.Stack != nil {
		title = title.Add(widget.Muted, display.Format(" in %s", v.shell.Mask().Text(v.console.Name())))
	}
	if v.choices != nil {
		lines := widget.Accent.Wrap(display.Join(v.shell.Mask().Texts(v.choices), "  "), c.Width()-4)
		var choices widget.Canvas
		c, choices = c.CutTop(c.Height() - min(len(lines)+2, c.Height()/2))
		widget.Frame(choices, widget.Bold.Line(display.Quantity(len(v.choices), "choice")), nil, false).Lines(lines)
	}
	if v.answer == nil {
		widget.Empty(s.Pane(c, &v.value, title, nil), display.Lit(`Type an expression, such as [for n in range(3) : "web-${n}"], and press enter.`),
			display.Lit("tab completes a name, ↑ brings back an earlier expression, and esc leaves the prompt."))
		return
	}
	if steps := v.answer.Steps; len(steps) > 1 {
		var list widget.Canvas
		c, list = c.CutTop(max(min(v.value.Len(c.Width()-4)+2, c.Height()/2), c.Height()/3))
		note := display.Format("%d of %d", v.steps.Cursor()+1, len(steps))
		if v.answer.Omitted > 0 {
			note = display.Concat(note, display.Format(", and %d left out", v.answer.Omitted))
		}
		inside := s.Pane(list, &v.steps, widget.Bold.Line(display.Lit("Steps")).Add(widget.Muted, display.Lit(" from the inside out: esc, then ↑ and ↓")), widget.Muted.Line(note))
		v.steps.Draw(inside, s.Focused() == &v.steps, v.stepRow)
	}
	v.value.Draw(s.Pane(c, &v.value, title, nil))
}

func (v *consoleView) stepRow(index, width int) widget.Line {
	mask := v.shell.Mask()
	step, widest := v.answer.Steps[index], 0
	for _, other := range v.answer.Steps {
		if column := display.Width(other.Text); column <= width*2/5 {
			widest = max(widest, column)
		}
	}
	outcome := shell.Code(mask.Block(v.answer.Outcome(step, width)))
	if step.Failed {
		outcome = widget.Failure.Line(display.Lit("fails"))
	}
	return widget.Spread(shell.Code(mask.Block(step.Text)).Fit(max(widest, width/5)).
		Add(widget.Muted, display.Lit(" → ")).Join(outcome), widget.Muted.Line(mask.Text(step.Loop).Truncate(width/3)), width)
}

// describe shows the whole answer for the last step, and for any other that part within the expression.
func (v *consoleView) describe() {
	mask := v.shell.Mask()
	answer, index := v.answer, v.steps.Cursor()
	if answer == nil {
		return
	}
	v.value.Set(func(width int) []widget.Line {
		lines, values := widget.Hang(widget.Muted.Line(display.Lit("> ")), widget.Bold, mask.Block(answer.Source), width), answer.Lines(false)
		remark := widget.Hang(widget.Muted.Line(display.Lit("type ")), widget.Muted, mask.Block(answer.Type), width)
		if index < len(answer.Steps)-1 {
			step := answer.Steps[index]
			before := display.Width(step.Before)
			line := widget.Muted.Line(display.Format("> %s", mask.Text(step.Before))).Add(widget.Reverse, mask.Text(step.Text)).Add(widget.Muted, mask.Text(step.After))
			if runes := []rune(step.Before); before > width/3 && line.Width() > width {
				line = widget.Muted.Line(display.Format("> …%s", mask.Text(string(runes[max(0, len(runes)-width/4):])))).
					Add(widget.Reverse, mask.Text(step.Text)).Add(widget.Muted, mask.Text(step.After))
			}
			lines, values, remark = []widget.Line{line.Truncate(width)}, answer.Spelling().Lines(step.Value), nil
			if step.Loop != "" {
				remark = widget.Muted.Wrap(display.Format("with %s", mask.Block(step.Loop)), width)
			}
			if step.Failed {
				values = []string{"fails"}
			}
		} else if answer.Err != nil {
			return slices.Concat(lines, widget.Failure.Wrap(mask.Block(answer.Err.Error()), width))
		}
		if answer.Doubt != "" {
			remark = append(remark, widget.Warning.Wrap(display.Format("Not certain: %s.", mask.Block(answer.Doubt)), width)...)
		}
		return slices.Concat(lines, remark, widget.Highlight(mask.Block(strings.Join(values, "\n"))))
	})
}
