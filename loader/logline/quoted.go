package logline

import "strings"

// EndsInString reports whether a quote is left open, as when a value or an event holds Terraform's own words.
func EndsInString(text string) (open bool) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			open = !open
		}
	}
	return open
}

// IsQuoted reports whether what follows a prefix is part of a value, or of a provisioner's output. That may be the log
// of another Terraform: "a.b (local-exec): c.d: Creating...".
func IsQuoted(prefix string) bool {
	return EndsInString(prefix) || strings.Contains(prefix, "-exec):") || strings.Contains(prefix, " = ")
}

// IsStamp reports whether a prefix ends as a wrapper's does, in a time or a sign, so that what follows starts Terraform's own line.
// "10:15:42 STDERR [app] tofu: " does, and "If you see " does not.
func IsStamp(prefix string) bool {
	text := strings.TrimRight(prefix, " \t")
	if IsQuoted(prefix) || strings.Contains(text, "[DEBUG]") || strings.Contains(text, "[TRACE]") {
		return false
	}
	word := text[strings.LastIndexAny(text, " \t")+1:]
	return word == "" || word[0] >= '0' && word[0] <= '9' || strings.HasSuffix(word, "│") || strings.ContainsAny(word[len(word)-1:], ":]|>=`") ||
		word == "AM" || word == "PM" || word == "UTC" || strings.HasSuffix(prefix, "\t")
}

// Box follows the frames around diagnostics. Only the first line in one says what it is, and the rest may quote anything.
type Box struct{ open, headed bool }

// IsDetail is given each line, and reports whether it stands in a frame below the first.
func (b *Box) IsDetail(line string) bool {
	switch {
	case strings.Contains(line, "│"):
		isDetail := b.headed
		b.headed = b.open
		return isDetail
	case strings.Contains(line, "╷"):
		*b = Box{open: true}
	case strings.Contains(line, "╵"):
		*b = Box{}
	}
	return false
}
