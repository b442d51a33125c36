package widget

import (
	"sync"
	"unicode/utf8"
)

// asciiMarks gives each mark that the explorer draws a stand-in of one cell, so that nothing moves.
var asciiMarks = sync.OnceValue(func() map[string]string {
	marks := map[string]string{}
	for plain, drawn := range map[string]string{
		"-": "─", "=": "━┅▄", ".": "┄·", "|": "│┃▐", ":": "┆┇┊▒", "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋┯┷",
		">": "▶▸→▌›»", "<": "◀←«", "v": "▼▾↓", "V": "▽", "}": "▷", "^": "▲↑", "A": "△", "x": "×", "X": "✗", "y": "✓✔",
		"F": "⚑", "*": "●•◆…", "o": "○◇░", "@": "↻", "#": "█▇▪▉▊▋▍▎▏",
	} {
		for _, mark := range drawn {
			marks[string(mark)] = plain
		}
	}
	return marks
})

// ToASCII replaces box drawing, arrows and other marks. Letters of any script stay.
func (s *Screen) ToASCII() {
	marks := asciiMarks()
	for i, cell := range s.cells {
		if cell.text != "" && cell.text[0] >= utf8.RuneSelf && marks[cell.text] != "" {
			s.cells[i].text = marks[cell.text]
		}
	}
}
