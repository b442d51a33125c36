// Package logline holds what the readers of a plan's text and of an apply's log both do to a line.
package logline

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"planwalk/model"
)

// Plain is the line without its colours and its line ending.
func Plain(line string) string {
	if strings.Contains(line, "\x1b") {
		line = ansi.Strip(line)
	}
	return strings.TrimRight(line, "\r\n")
}

// AddressAtEnd parts a wrapper's prefix from the address after it, in which a quoted key may hold anything.
func AddressAtEnd(text string) (prefix string, address model.Instance, ok bool) {
	start, quoted := len(text), false
	for ; start > 0; start-- {
		if c := text[start-1]; c == '"' && (!quoted || !strings.HasSuffix(text[:start-1], `\`)) {
			quoted = !quoted
		} else if !quoted && strings.IndexByte(" \t\r|:>=", c) >= 0 {
			break
		}
	}
	address, err := model.ParseInstance(text[start:])
	return text[:start], address, err == nil
}

// IsRelayed reports whether a prefix is that of a provisioner's output, which may be the log of another Terraform:
// "a.b (local-exec): c.d: Creating...".
func IsRelayed(prefix string) bool { return strings.Contains(prefix, "-exec):") }
