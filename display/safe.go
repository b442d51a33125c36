package display

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"planwalk/model/term"
)

const tabStop = 4

// Safe makes one line of users' text harmless: control characters, bidirectional overrides
// and invalid UTF-8 become visible escapes, and tokens become words.
func Safe(text string) string {
	text = term.Spell(text)
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case isUnsafe(r):
			out.WriteString(escape(r))
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// SafeLines is Safe for text of several lines. Line breaks stay, as LF, and tabs become spaces.
func SafeLines(text string) string {
	lines := splitLines(text)
	for i, line := range lines {
		lines[i] = safeLine(line)
	}
	return strings.Join(lines, "\n")
}

func splitLines(text string) []string {
	return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

func safeLine(line string) string {
	var out strings.Builder
	for {
		cell, rest, tabbed := strings.Cut(line, "\t")
		cell = Safe(cell)
		if !tabbed {
			return out.String() + cell
		}
		out.WriteString(cell + strings.Repeat(" ", tabStop-Width(cell)%tabStop))
		line = rest
	}
}

func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// escape spells an unsafe character in a way that HCL and JSON both read.
func escape(r rune) string {
	switch r {
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	case '\t':
		return `\t`
	}
	return fmt.Sprintf(`\u%04x`, r)
}
