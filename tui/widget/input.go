package widget

import (
	"slices"
	"strings"
	"unicode"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"planwalk/display"
)

// Input is one line of text that is being typed.
type Input struct {
	// Hidden shows dots in place of the text.
	Hidden bool

	field textinput.Model
}

// ready sets the field up at its first use, so that the zero Input works.
func (in *Input) ready() *textinput.Model {
	if !in.field.Focused() {
		in.field = textinput.New()
		in.field.Prompt, in.field.EchoCharacter = "", '•'
		in.field.SetStyles(textinput.Styles{})
		in.field.Focus()
	}
	return &in.field
}

// String is what has been typed.
func (in *Input) String() string { return in.field.Value() }

// Insert types text at the cursor. Line breaks and other control characters become spaces.
func (in *Input) Insert(text string) {
	in.field, _ = in.ready().Update(tea.PasteMsg{Content: strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)})
}

// Edit applies a key that moves or deletes, by its name. Any other is ignored.
func (in *Input) Edit(name string) {
	keys, pressed := in.ready().KeyMap, tea.KeyPressMsg{Text: name}
	if key.Matches(pressed, keys.CharacterForward, keys.CharacterBackward, keys.WordForward, keys.WordBackward, keys.LineStart, keys.LineEnd,
		keys.DeleteCharacterForward, keys.DeleteCharacterBackward, keys.DeleteWordForward, keys.DeleteWordBackward, keys.DeleteAfterCursor, keys.DeleteBeforeCursor) {
		in.field, _ = in.field.Update(pressed)
	}
}

// Width is the number of cells that the text takes.
func (in *Input) Width() int { return display.Width(in.String()) }

// Draw shows the text, scrolled so that the cursor is in view. With several rows, it runs on from one to the next.
func (in *Input) Draw(c Canvas) {
	field := *in.ready()
	if in.Hidden {
		field.EchoMode = textinput.EchoPassword
	}
	line := FromGloss(maskedAlready, field.View())[0]
	cursor := line[:max(0, slices.IndexFunc(line, func(span Span) bool { return span.Style&Reverse != 0 }))].Width()
	if width := c.Width(); c.Height() > 1 && width > 0 {
		first := max(0, cursor/width-c.Height()+1)
		for y := range c.Height() {
			c.Put(-(first+y)*width, y, line)
		}
		c.PlaceCaret(cursor%width, cursor/width-first)
		return
	}
	x := min(0, c.Width()-cursor-2)
	c.Put(x, 0, line)
	c.PlaceCaret(x+cursor, 0)
}
