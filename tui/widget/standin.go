package widget

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"planwalk/display"
)

// standIn finds words that stand where a value would: "(known after apply)", or "(id of aws_vpc.main)" even if its end is cut.
var standIn = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(regexp.QuoteMeta(display.Unknown) + `|` + regexp.QuoteMeta(display.Sensitive) +
		`|\(\w+ at the last apply\)|\((new )?\w+ of (\w+\.\w[^()]*(\)|$)|\w*…)`)
})

func mayHoldStandIn(span Span) bool {
	_, rest, found := strings.Cut(span.Text, "(")
	return found && span.Style&roleMask != Muted && span.Style&roleMask != Warning &&
		(strings.Contains(rest, " of ") || strings.Contains(rest, " apply)") || strings.Contains(span.Text, display.Sensitive))
}

// dimStandIns keeps stand-ins quiet, so that real values stand out. One that a view warns of is left as it is.
func (l Line) dimStandIns() Line {
	if !slices.ContainsFunc(l, mayHoldStandIn) {
		return l
	}
	var dimmed Line
	for _, span := range l {
		done := 0
		if mayHoldStandIn(span) {
			for _, at := range standIn().FindAllStringIndex(span.Text, -1) {
				dimmed = append(dimmed, Span{span.Text[done:at[0]], span.Style}, Span{span.Text[at[0]:at[1]], span.Style&^(roleMask|Bold) | Muted})
				done = at[1]
			}
		}
		dimmed = append(dimmed, Span{span.Text[done:], span.Style})
	}
	return dimmed
}
