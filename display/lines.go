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
func Lines(value cty.Value) []string { return appendLines(nil, value, "", "", "") }

func appendLines(lines []string, value cty.Value, indent, lead, tail string) []string {
	if text, ok := plainString(value); ok && tail == "" && strings.HasSuffix(text, "\n") {
		return appendHeredoc(lines, text, indent, lead)
	}
	if !canOpen(value) || fitsInline(value) {
		return append(lines, indent+lead+Value(value)+tail)
	}
	opening, closing := "[", "]"
	if model.IsMapping(value.Type()) {
		opening, closing = "{", "}"
	}
	lines = append(lines, indent+lead+opening)
	for key, element := range shown(value) {
		if name, ok := key.Name(); ok {
			lines = appendLines(lines, element, indent+"  ", keyName(name)+" = ", "")
		} else {
			lines = appendLines(lines, element, indent+"  ", "", ",")
		}
	}
	return append(lines, indent+closing+tail)
}

func appendHeredoc(lines []string, text, indent, lead string) []string {
	lines = append(lines, indent+lead+"<<-EOT")
	for _, line := range documentLines(text) {
		lines = append(lines, indent+"  "+safeLine(line))
	}
	return append(lines, indent+"EOT")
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
