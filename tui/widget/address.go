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
	room := max(l[at].Text.Width()-excess, min(shortestAddress, width-l[:at].Width()))
	l = slices.Clone(l)
	l[at].Text = wordsOf(l[at].Text).shorten(room).Pad(min(room, l[at].Text.Width()))
	return l
}

// keepApart shortens anew the addresses of lines that have come to look alike. whole gives a line with all of its address.
func keepApart(lines []Line, whole func(i int) Line) {
	alike := map[string][]int{}
	for i, line := range lines {
		if at := line.addressAt(); at >= 0 && strings.Contains(line[at].Text.String(), "…") {
			text := strings.TrimRight(line[at].Text.String(), " ")
			alike[text] = append(alike[text], i)
		}
	}
	for _, group := range alike {
		if len(group) < 2 {
			continue
		}
		addresses, width := make([]display.Text, len(group)), Unbounded
		for n, i := range group {
			if line := whole(i); line.addressAt() >= 0 {
				addresses[n] = line[line.addressAt()].Text
			}
			width = min(width, lines[i][lines[i].addressAt()].Text.Width())
		}
		for n, short := range Apart(addresses, width) {
			line := slices.Clone(lines[group[n]])
			span := &line[line.addressAt()]
			span.Text, lines[group[n]] = short.Pad(span.Text.Width()), line
		}
	}
}

// Apart shortens addresses, or values, to a width. Where two would look alike, each keeps a word in which they differ.
func Apart(texts []display.Text, width int) []display.Text {
	const mostRounds = 4
	all, short := make([]words, len(texts)), make([]display.Text, len(texts))
	for i, text := range texts {
		all[i] = wordsOf(text)
	}
	for range mostRounds {
		alike, settled := map[string][]int{}, true
		for i := range all {
			short[i] = all[i].shorten(width)
			alike[short[i].String()] = append(alike[short[i].String()], i)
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
	text  display.Text
	worth worth
	// inKey says that it starts between the quotes of an instance key.
	inKey bool
}

type words []word

func wordsOf(whole display.Text) words {
	// Dropping a word spells the rest anew, so the middle of a very long text is one word.
	const punctuation, mostWords, lastBytes = `._-/:[]" `, 48, 40
	var all words
	text, last := whole.String(), ""
	inModule, inKey := false, false
	for rest := text; len(all) == 0 || rest != ""; {
		letters := 0
		if len(all) == mostWords {
			letters = max(0, len(rest)-lastBytes)
		}
		letters += strings.IndexAny(rest[letters:]+".", punctuation)
		after := strings.TrimLeft(rest[letters:], punctuation)
		spelled := rest[:len(rest)-len(after)]
		next := word{whole.Slice(len(text)-len(rest), len(text)-len(after)), ordinary, inKey}
		inKey = strings.HasSuffix(spelled, `["`) || inKey && !strings.Contains(spelled, `"]`)
		startsType := len(all) == 0 || all[len(all)-1].worth <= outerModule || last == "data."
		switch {
		case inModule:
			next.worth, inModule = outerModule, inKey || !strings.HasSuffix(spelled, ".")
		case startsType && spelled == "module.":
			next.worth, inModule = moduleKeyword, true
		case startsType && strings.HasSuffix(spelled, "_") && strings.Contains(after, "."):
			next.worth = providerPrefix
		}
		all, rest, last = append(all, next), after, spelled
	}
	for i := len(all) - 1; inModule && all[i].worth == outerModule; i-- { // It names a module, and nothing in one.
		all[i].worth = ordinary
	}
	all[len(all)-1].worth = ending
	return all
}

// shorten drops the words that are worth least until the rest fits. Ordinary ones go from the middle, and others from the left.
func (w words) shorten(width int) display.Text {
	dropped := make([]bool, len(w))
	parts := w.spell(make([]display.Text, 0, len(w)+1), dropped)
	for _, i := range w.orderOfDropping() {
		if widthOf(parts) <= width {
			break
		}
		dropped[i] = true
		parts = w.spell(parts[:0], dropped)
	}
	text := display.Concat(parts...)
	if text.Width() > width {
		return withoutMiddle(text, width)
	}
	return text
}

func widthOf(texts []display.Text) (width int) {
	for _, text := range texts {
		width += text.Width()
	}
	return width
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

// spell appends the words to parts. It puts … for each run of dropped words, and keeps a key's opening bracket where the rest of the key stays.
func (w words) spell(parts []display.Text, dropped []bool) []display.Text {
	opened := false
	for i, word := range w {
		switch afterGap := i > 0 && dropped[i-1]; {
		case dropped[i] && i == len(w)-1:
			parts = append(parts, display.Lit("…"))
		case dropped[i]:
			opened = opened && w[i+1].inKey
			continue
		case afterGap && word.inKey && !opened && w[i-1].inKey:
			parts = append(parts, display.Lit(`["…`))
		case afterGap && word.inKey && !opened:
			parts = append(parts, display.Lit(`…["`))
		case afterGap:
			parts = append(parts, display.Lit("…"))
		}
		if !dropped[i] {
			parts = append(parts, word.text)
			opened = i+1 < len(w) && w[i+1].inKey
		}
	}
	return parts
}

func withoutMiddle(text display.Text, width int) display.Text {
	head := display.Format("%s…", text.Slice(0, len(strings.TrimSuffix(ansi.Truncate(text.String(), (width-1)/2, ""), "…"))))
	for cut := text.Width() + head.Width() - width; cut < text.Width(); cut++ {
		if short := display.Concat(head, text.DropLeft(cut)); short.Width() <= width {
			return short
		}
	}
	return text.Truncate(width)
}
