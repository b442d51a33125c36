package tui

import "planwalk/tui/widget"

// prompt asks for one line of text in the footer.
type prompt struct {
	label string
	input widget.Input
	// accept gets the text on enter. The others may be nil.
	accept  func(text string)
	change  func(text string)
	dismiss func()
}

// ask opens a prompt with some text already typed.
func (s *shell) ask(p *prompt, initial string) {
	p.input.Insert(initial)
	s.prompt = p
}

func (p *prompt) edit(key, typed string) {
	before := p.input.String()
	if typed != "" {
		p.input.Insert(typed)
	} else {
		p.input.Edit(key)
	}
	if text := p.input.String(); text != before && p.change != nil {
		p.change(text)
	}
}

func (s *shell) promptActions() []action {
	p, pane := s.prompt, s.focused()
	live := p.change != nil && pane != nil
	return []action{
		keyAccept.does(func() {
			s.prompt = nil
			p.accept(p.input.String())
		}),
		keyDismiss.does(func() {
			s.prompt = nil
			if p.dismiss != nil {
				p.dismiss()
			}
		}),
		binding{keys: "down ctrl+n"}.does(func() { pane.Move(1) }).when(live),
		binding{keys: "up ctrl+p"}.does(func() { pane.Move(-1) }).when(live),
	}
}
