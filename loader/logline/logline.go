// Package logline holds what the readers of a plan's text and of an apply's log both do to a line.
package logline

import (
	"regexp"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"planwalk/model"
)

// hiddenStamp is what Buildkite and Jenkins put in a line for their own pages, with or without its escape characters.
var hiddenStamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\x1b|\^\[|␛)?_bk;t=\d{1,13}(?:\x07|\^G|␇)?|(?:\x1b?\[8m)?ha:////[A-Za-z0-9+/=]+(?:\x1b?\[0m)?`)
})

// Plain is the line without its colours, its hidden stamps and its line ending.
func Plain(line string) string {
	if strings.Contains(line, "_bk;t=") || strings.Contains(line, "ha:////") {
		line = hiddenStamp().ReplaceAllString(line, "")
	}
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
