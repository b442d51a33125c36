package display

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
)

// inlineWidth is the widest collection that stays on one line.
const inlineWidth = 60

// Lines spells a value over as many lines as it needs to be read, with a heredoc for text of several lines.
func Lines(value cty.Value) []string { return SpellingOf(false).Lines(value) }

// Lines spells a value over as many lines as it needs.
func (s Spelling) Lines(value cty.Value) (lines []string) {
	for _, line := range s.mask.appendLines(nil, value, 0, Text{}, Text{}) {
		lines = append(lines, line.text)
	}
	return lines
}

func (m Masker) appendLines(lines []Text, value cty.Value, depth int, lead, tail Text) []Text {
	indent := Repeat("  ", depth)
	if text, ok := plainString(value); ok && tail.IsZero() && strings.HasSuffix(text, "\n") {
		lines = append(lines, Format("%s%s<<-EOT", indent, lead))
		for _, line := range documentLines(value.AsString()) {
			lines = append(lines, Format("%s  %s", indent, m.spell(line, safeLine)))
		}
		return append(lines, Format("%sEOT", indent))
	}
	if !canOpen(value) || fitsInline(value) {
		return append(lines, Concat(indent, lead, m.whole(value), tail))
	}
	opening, closing := Lit("["), Lit("]")
	if model.IsMapping(value.Type()) {
		opening, closing = Lit("{"), Lit("}")
	}
	lines = append(lines, Concat(indent, lead, opening))
	for key, element := range shown(value) {
		if name, ok := key.Name(); ok {
			lines = m.appendLines(lines, element, depth+1, Text{text: keyName(name) + " = "}, Text{})
		} else {
			lines = m.appendLines(lines, element, depth+1, Text{}, Lit(","))
		}
	}
	return append(lines, Concat(indent, closing, tail))
}

func documentLines(text string) []string {
	lines := splitLines(text)
	if last := len(lines) - 1; lines[last] == "" {
		return lines[:last]
	}
	return lines
}

// fitsInline reports whether a collection is empty, or a short sequence of simple values.
func fitsInline(value cty.Value) bool {
	for key, element := range shown(value) {
		if _, named := key.Name(); named || canOpen(element) {
			return false
		}
	}
	return Width(Short(value, inlineWidth+2)) <= inlineWidth
}

// canOpen reports whether a value has elements that may be shown.
func canOpen(value cty.Value) bool { return !value.IsMarked() && model.HasElements(value) }

// plainString returns the text of a known string that is no secret.
func plainString(value cty.Value) (string, bool) {
	if value.IsMarked() || !value.IsKnown() || value.IsNull() || value.Type() != cty.String || term.Of(value) != nil {
		return "", false
	}
	return term.Spell(value.AsString()), true
}
