package widget

import (
	"regexp"
	"slices"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"planwalk/display"
)

// shortestAddress is the width below which an address stops giving way to the rest of its line.
const shortestAddress = 28

var leadingModule = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^module\.[^.\[ ]+(\[("(\\.|[^"\\])*"|[^\]"]*)\])?\.`)
})

// shortenAddress has the line's Address span, if it has one, give up the cells by which the line is too wide.
func (l Line) shortenAddress(width int) Line {
	at, excess := slices.IndexFunc(l, func(span Span) bool { return span.Style&Address != 0 }), l.Width()-width
	if at < 0 || excess <= 0 {
		return l
	}
	room := max(display.Width(l[at].Text)-excess, min(shortestAddress, width-l[:at].Width()))
	l = slices.Clone(l)
	l[at].Text = shorten(l[at].Text, room)
	return l
}

// shorten drops an address's modules, the outermost first, and then its middle: the end tells neighbours apart.
func shorten(address string, width int) string {
	for rest := address; display.Width(address) > width; address = "…" + rest {
		module := leadingModule().FindString(rest)
		if module == "" {
			return withoutMiddle(rest, width)
		}
		rest = rest[len(module):]
	}
	return address
}

func withoutMiddle(text string, width int) string {
	head := ansi.Truncate(text, (width-1)/2, "") + "…"
	for cut := display.Width(text) + display.Width(head) - width; cut < display.Width(text); cut++ {
		if short := head + ansi.TruncateLeft(text, cut, ""); display.Width(short) <= width {
			return short
		}
	}
	return display.Truncate(text, width)
}
