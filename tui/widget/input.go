package widget

import (
	"slices"
	"strings"
	"unicode"
)

// Input is one line of text that is being typed.
type Input struct {
	// Hidden shows dots in place of the text.
	Hidden bool

	text   []rune
	cursor int
}

// String is what has been typed.
func (in *Input) String() string { return string(in.text) }

// Insert types text at the cursor. Line breaks and other control characters become spaces.
func (in *Input) Insert(text string) {
	typed := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
	in.text = slices.Insert(in.text, in.cursor, typed...)
	in.cursor += len(typed)
}

// Edit applies a key that moves or deletes, by its name. Any other is ignored.
func (in *Input) Edit(key string) {
	switch key {
	case "left", "ctrl+b":
		in.cursor = max(0, in.cursor-1)
	case "right", "ctrl+f":
		in.cursor = min(len(in.text), in.cursor+1)
	case "home", "ctrl+a":
		in.cursor = 0
	case "end", "ctrl+e":
		in.cursor = len(in.text)
	case "backspace", "ctrl+h":
		in.cut(in.cursor-1, in.cursor)
	case "delete", "ctrl+d":
		in.cut(in.cursor, in.cursor+1)
	case "ctrl+u":
		in.cut(0, in.cursor)
	case "ctrl+k":
		in.cut(in.cursor, len(in.text))
	case "ctrl+w":
		before := strings.TrimRight(string(in.text[:in.cursor]), " ")
		in.cut(len([]rune(before[:strings.LastIndex(before, " ")+1])), in.cursor)
	}
}

func (in *Input) cut(from, to int) {
	in.cursor = max(0, from)
	in.text = slices.Delete(in.text, in.cursor, min(to, len(in.text)))
}

// Draw shows the text, scrolled so that the cursor is in view.
func (in *Input) Draw(c Canvas) {
	shown := append(slices.Clone(in.text), ' ')
	if in.Hidden {
		copy(shown, []rune(strings.Repeat("•", len(in.text))))
	}
	start := Plain.Line(string(shown[:in.cursor])).Add(Reverse, string(shown[in.cursor]))
	c.Put(min(0, c.Width()-start.Width()-1), 0, start.Add(Plain, string(shown[in.cursor+1:])))
}
