package term

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// piece is a token with its term, or a stretch of known text.
type piece struct {
	text string
	term *Term
}

func piecesOf(text string) (pieces []piece) {
	for text, t := range Pieces(text) {
		pieces = append(pieces, piece{text, t})
	}
	// jsonencode puts quotes around every token, and the real value may be a list.
	for i := 1; i < len(pieces)-1; i++ {
		if t := pieces[i].term; t != nil && (t.Type != cty.String || t.Sure == MayBeNull) && strings.HasSuffix(pieces[i-1].text, `"`) && strings.HasPrefix(pieces[i+1].text, `"`) {
			pieces[i-1].text, pieces[i+1].text = strings.TrimSuffix(pieces[i-1].text, `"`), pieces[i+1].text[1:]
			pieces[i].text = `"` + pieces[i].text + `"`
		}
	}
	return slices.DeleteFunc(pieces, func(p piece) bool { return p.text == "" })
}

func (p piece) token() cty.Value { return cty.StringVal(strings.Trim(p.text, `"`)) }

func (c comparer) texts(now, was string) Comparison {
	if now == was || !InText(now) && !InText(was) {
		return verdictOf(now == was)
	}
	if result, areDocuments := c.documents(now, was); areDocuments {
		return result
	}
	return c.characters(now, was)
}

// characters takes from both ends what the two share, and looks at what is left.
//
//	"exports-⟨account⟩"   "reports-⟨account⟩"    differ, for any account
//	"logs-123"            "logs-⟨account⟩"       may be the same
func (c comparer) characters(now, was string) Comparison {
	a, b := piecesOf(now), piecesOf(was)
	for _, fromEnd := range []bool{false, true} {
		var clash bool
		if a, b, clash = c.trim(a, b, fromEnd); clash {
			return differs
		}
	}
	isSolid := func(p piece) bool { return p.term == nil || p.term.Sure == NotEmpty }
	switch whole := unsure(joined(a), joined(b)); {
	case len(a)+len(b) == 0:
		return same
	case len(a) == 0 && slices.ContainsFunc(b, isSolid), len(b) == 0 && slices.ContainsFunc(a, isSolid):
		return differs
	case slices.ContainsFunc(a, func(p piece) bool { return p.term != nil && p.term.isNew() }), !fits(a, b), !fits(b, a):
		return differs
	case len(a) == 1 && len(b) == 1 && (a[0].term != nil && b[0].term != nil || isChoiceOfTexts(a[0].term) || isChoiceOfTexts(b[0].term)):
		if quoted := strings.HasPrefix(a[0].text, `"`) != strings.HasPrefix(b[0].text, `"`); !quoted {
			return c.spelled(a[0], b[0])
		}
		return whole
	default:
		return c.slots(a, b, whole)
	}
}

func isChoiceOfTexts(t *Term) bool { return t != nil && t.Op == Choice && t.Type == cty.String }

// spelled compares two pieces as they stand in a text, where the number 1 and the string "1" are alike.
func (c comparer) spelled(now, was piece) Comparison {
	result := c.values(now.token(), was.token())
	if result.Verdict == Differs && now.term != nil && was.term != nil && now.term.Type != was.term.Type {
		return unsure(now.token(), was.token())
	}
	return result
}

// slots compares texts whose known parts are the same, token by token.
func (c comparer) slots(now, was []piece, whole Comparison) Comparison {
	if !slices.EqualFunc(now, was, func(a, b piece) bool { return a.term != nil && b.term != nil || a == b }) {
		return whole
	}
	result, adjacent := same, false
	for i, p := range now {
		if p.term != nil {
			result, adjacent = result.worse(c.spelled(p, was[i])), adjacent || i > 0 && now[i-1].term != nil
		}
	}
	if adjacent { // "a" and "bc" spell what "ab" and "c" do.
		return result.blurred(whole.Now, whole.Was)
	}
	return result
}

// trim takes what two texts share from one end. It reports whether they then go on with known characters that differ.
func (c comparer) trim(a, b []piece, fromEnd bool) (restA, restB []piece, clash bool) {
	outer := func(pieces []piece) *piece {
		if fromEnd {
			return &pieces[len(pieces)-1]
		}
		return &pieces[0]
	}
	drop := func(pieces []piece, bytes int) []piece {
		switch p := outer(pieces); {
		case bytes < len(p.text) && fromEnd:
			p.text = p.text[:len(p.text)-bytes]
		case bytes < len(p.text):
			p.text = p.text[bytes:]
		case fromEnd:
			return pieces[:len(pieces)-1]
		default:
			return pieces[1:]
		}
		return pieces
	}
	for len(a) > 0 && len(b) > 0 {
		p, q := *outer(a), *outer(b)
		shared := min(len(p.text), len(q.text))
		switch {
		case p.term != nil || q.term != nil:
			if p.term == nil || q.term == nil || len(p.text) != len(q.text) || c.values(p.token(), q.token()).Verdict != Same {
				return a, b, false
			}
		case fromEnd && p.text[len(p.text)-shared:] != q.text[len(q.text)-shared:], !fromEnd && p.text[:shared] != q.text[:shared]:
			return a, b, true
		}
		a, b = drop(a, shared), drop(b, shared)
	}
	return a, b, false
}

// fits reports whether a pattern could spell another text. It says yes if that has tokens itself.
func fits(pattern, other []piece) bool {
	if len(other) != 1 || other[0].term != nil {
		return true
	}
	rest := other[0].text
	for _, p := range pattern {
		if p.term == nil {
			var found bool
			if _, rest, found = strings.Cut(rest, p.text); !found {
				return false
			}
		}
	}
	return true
}

func joined(pieces []piece) cty.Value {
	var text strings.Builder
	for _, p := range pieces {
		text.WriteString(p.text)
	}
	return cty.StringVal(text.String())
}
