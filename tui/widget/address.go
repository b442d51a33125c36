package widget

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"planwalk/display"
)

// shortestAddress is the width below which an address stops giving way to the rest of its line.
const shortestAddress = 28

func (l Line) addressAt() int {
	return slices.IndexFunc(l, func(span Span) bool { return span.Style&Address != 0 })
}

// shortenAddress has the line's Address span, if it has one, give up the cells by which the line is too wide.
func (l Line) shortenAddress(width int) Line {
	at, excess := l.addressAt(), l.Width()-width
	if at < 0 || excess <= 0 {
		return l
	}
	room := max(display.Width(l[at].Text)-excess, min(shortestAddress, width-l[:at].Width()))
	l = slices.Clone(l)
	l[at].Text = display.Pad(wordsOf(l[at].Text).shorten(room), min(room, display.Width(l[at].Text)))
	return l
}

// keepApart shortens anew the addresses of lines that have come to look alike. whole gives a line with all of its address.
func keepApart(lines []Line, whole func(i int) Line) {
	alike := map[string][]int{}
	for i, line := range lines {
		if at := line.addressAt(); at >= 0 && strings.Contains(line[at].Text, "…") {
			text := strings.TrimRight(line[at].Text, " ")
			alike[text] = append(alike[text], i)
		}
	}
	for _, group := range alike {
		if len(group) < 2 {
			continue
		}
		addresses, width := make([]string, len(group)), Unbounded
		for n, i := range group {
			if line := whole(i); line.addressAt() >= 0 {
				addresses[n] = line[line.addressAt()].Text
			}
			width = min(width, display.Width(lines[i][lines[i].addressAt()].Text))
		}
		for n, short := range Apart(addresses, width) {
			line := slices.Clone(lines[group[n]])
			span := &line[line.addressAt()]
			span.Text, lines[group[n]] = display.Pad(short, display.Width(span.Text)), line
		}
	}
}

// Apart shortens addresses, or values, to a width. Where two would look alike, each keeps a word in which they differ.
func Apart(texts []string, width int) []string {
	const mostRounds = 4
	all, short := make([]words, len(texts)), make([]string, len(texts))
	for i, text := range texts {
		all[i] = wordsOf(text)
	}
	for range mostRounds {
		alike, settled := map[string][]int{}, true
		for i := range all {
			short[i] = all[i].shorten(width)
			alike[short[i]] = append(alike[short[i]], i)
		}
		for _, group := range alike {
			if at := firstDifference(all, group); at >= 0 {
				for _, i := range group {
					all[i][min(at, len(all[i])-1)].worth = telling
				}
				settled = false
			}
		}
		if settled {
			break
		}
	}
	return short
}

// firstDifference is the first word in which some texts are not all the same, or negative.
func firstDifference(all []words, group []int) int {
	first := -1
	for _, i := range group[1:] {
		a, b, at := all[group[0]], all[i], 0
		for at < len(a) && at < len(b) && a[at].text == b[at].text {
			at++
		}
		if at < max(len(a), len(b)) && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

// worth says how late a word is dropped.
type worth uint8

const (
	moduleKeyword worth = iota
	outerModule
	providerPrefix
	ordinary
	ending
	telling
)

// word is letters and digits, with the punctuation that follows them.
type word struct {
	text  string
	worth worth
	// inKey says that it starts between the quotes of an instance key.
	inKey bool
}

type words []word

func wordsOf(text string) words {
	// Dropping a word spells the rest anew, so the middle of a very long text is one word.
	const punctuation, mostWords, lastBytes = `._-/:[]" `, 48, 40
	var all words
	inModule, inKey := false, false
	for rest := text; len(all) == 0 || rest != ""; {
		letters := 0
		if len(all) == mostWords {
			letters = max(0, len(rest)-lastBytes)
		}
		letters += strings.IndexAny(rest[letters:]+".", punctuation)
		after := strings.TrimLeft(rest[letters:], punctuation)
		next := word{rest[:len(rest)-len(after)], ordinary, inKey}
		inKey = strings.HasSuffix(next.text, `["`) || inKey && !strings.Contains(next.text, `"]`)
		startsType := len(all) == 0 || all[len(all)-1].worth <= outerModule || all[len(all)-1].text == "data."
		switch {
		case inModule:
			next.worth, inModule = outerModule, inKey || !strings.HasSuffix(next.text, ".")
		case startsType && next.text == "module.":
			next.worth, inModule = moduleKeyword, true
		case startsType && strings.HasSuffix(next.text, "_") && strings.Contains(after, "."):
			next.worth = providerPrefix
		}
		all, rest = append(all, next), after
	}
	for i := len(all) - 1; inModule && all[i].worth == outerModule; i-- { // It names a module, and nothing in one.
		all[i].worth = ordinary
	}
	all[len(all)-1].worth = ending
	return all
}

// shorten drops the words that are worth least until the rest fits. Ordinary ones go from the middle, and others from the left.
func (w words) shorten(width int) string {
	dropped := make([]bool, len(w))
	text := w.spell(dropped)
	for _, i := range w.orderOfDropping() {
		if display.Width(text) <= width {
			break
		}
		dropped[i] = true
		text = w.spell(dropped)
	}
	if display.Width(text) > width {
		return withoutMiddle(text, width)
	}
	return text
}

func (w words) orderOfDropping() []int {
	var byWorth [telling + 1][]int
	for i, word := range w {
		byWorth[word.worth] = append(byWorth[word.worth], i)
	}
	// The first ordinary word says what kind of thing it is, so it goes after those that follow it.
	if plain := byWorth[ordinary]; len(plain) > 0 {
		byWorth[ordinary] = append(plain[1:], plain[0])
	}
	if len(byWorth[telling]) == 0 {
		return slices.Concat(byWorth[:ending]...)
	}
	return slices.Concat(byWorth[:telling]...)
}

// spell puts … for each run of dropped words, and keeps a key's opening bracket where the rest of the key stays.
func (w words) spell(dropped []bool) string {
	var out strings.Builder
	opened := false
	for i, word := range w {
		switch afterGap := i > 0 && dropped[i-1]; {
		case dropped[i] && i == len(w)-1:
			out.WriteString("…")
		case dropped[i]:
			opened = opened && w[i+1].inKey
			continue
		case afterGap && word.inKey && !opened && w[i-1].inKey:
			out.WriteString(`["…`)
		case afterGap && word.inKey && !opened:
			out.WriteString(`…["`)
		case afterGap:
			out.WriteString("…")
		}
		if !dropped[i] {
			out.WriteString(word.text)
			opened = i+1 < len(w) && w[i+1].inKey
		}
	}
	return out.String()
}

func withoutMiddle(text string, width int) string {
	head := strings.TrimSuffix(ansi.Truncate(text, (width-1)/2, ""), "…") + "…"
	for cut := display.Width(text) + display.Width(head) - width; cut < display.Width(text); cut++ {
		if short := head + ansi.TruncateLeft(text, cut, ""); display.Width(short) <= width {
			return short
		}
	}
	return display.Truncate(text, width)
}
