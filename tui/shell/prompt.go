package shell

import (
	"slices"

	"planwalk/display"
	"planwalk/tui/widget"
)

// Prompt asks for one line of text in the footer.
type Prompt struct {
	Label display.Text
	Input widget.Input
	// Accept gets the text on enter. The others may be nil.
	Accept  func(text string)
	change  func(text string)
	Dismiss func()
	// Actions are keys of its own.
	Actions []Action
	// picker, if it is set, draws the prompt above its choices, and the footer does not.
	picker *picker
	drawn  bool
}

// Ask opens a prompt with some text already typed.
func (s *Shell) Ask(p *Prompt, initial string) {
	p.Input.Insert(initial)
	s.prompt = p
}

// rows is how many the prompt needs at some width. Text that does not fit beside the label goes below it.
func (p *Prompt) rows(width int) int {
	const margins = 4
	if p.Label.Width()+p.Input.Width()+margins <= width {
		return 1
	}
	return 2 + p.Input.Width()/max(1, width-2)
}

func (p *Prompt) draw(c widget.Canvas) {
	label := (widget.Accent | widget.Bold | widget.Address).Line(p.Label)
	var field widget.Canvas
	if c.Height() > 1 {
		c.Put(1, 0, label.Truncate(c.Width()-2))
		field = c.Sub(1, 1, c.Width()-2, c.Height()-1)
	} else {
		_, field = c.CutLeft(c.Put(1, 0, label.Truncate(max(c.Width()-12, 1))) + 1)
	}
	if !p.drawn && p.Input.Width() >= field.Width()*field.Height() { // Even so it does not fit, and its start says what it is.
		p.Input.Edit("home")
	}
	p.drawn = true
	p.Input.Draw(field)
}

func (p *Prompt) edit(key, typed string) {
	before := p.Input.String()
	if typed != "" {
		p.Input.Insert(typed)
	} else {
		p.Input.Edit(key)
	}
	if text := p.Input.String(); text != before && p.change != nil {
		p.change(text)
	}
}

func promptActions(s *Shell) []Action {
	p, pane := s.prompt, s.Focused()
	live := p.change != nil && pane != nil
	return append(slices.Clip(p.Actions),
		keyAccept.Does(func() {
			s.prompt = nil
			p.Accept(p.Input.String())
		}),
		keyDismiss.Does(func() {
			s.prompt = nil
			if p.Dismiss != nil {
				p.Dismiss()
			}
		}),
		Key("down ctrl+n", "", "").Does(func() { pane.Move(1) }).When(live),
		Key("up ctrl+p", "", "").Does(func() { pane.Move(-1) }).When(live),
	)
}
