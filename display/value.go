package display

import (
	"fmt"
	"iter"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/model"
	"planwalk/model/term"
)

// What stands in for a value that cannot be shown.
const (
	Unknown   = "(known after apply)"
	notKnown  = "(not known)"
	Sensitive = secret.Placeholder
)

// Value spells a value on one line, as HCL would.
func Value(value cty.Value) string { return asItIs.whole(value).text }

// Short is Value cut to width cells.
func Short(value cty.Value, width int) string { return asItIs.short(value, width).text }

// Spelling spells values as Value, Short and Lines do.
type Spelling struct{ mask Masker }

// SpellingOf is the spelling for a value that planwalk has a doubt about, or has none. With one, it does not promise
// that an apply is all that an unknown part waits for.
func SpellingOf(doubted bool) Spelling { return Spelling{Masker{asItIs.secrets, doubted}} }

// Value spells a value on one line.
func (s Spelling) Value(value cty.Value) string { return s.mask.whole(value).text }

// Short is Value cut to width cells.
func (s Spelling) Short(value cty.Value, width int) string { return s.mask.short(value, width).text }

// Pair cuts two values to width cells each, keeping the place where they first differ in view.
// If one is a secret, both are hidden.
func Pair(before, after cty.Value, width int) (string, string) {
	left, right := asItIs.pair(before, after, width)
	return left.text, right.text
}

// whole, short and pair take values whose secrets have been marked.
func (m Masker) whole(value cty.Value) Text {
	out := speller{mask: m, limit: math.MaxInt}
	out.value(value)
	return out.done()
}

// short spells no more of a large value than it needs.
func (m Masker) short(value cty.Value, width int) Text {
	const bytesPerCell = 16
	out := speller{mask: m, limit: (min(max(width, 0), math.MaxInt/bytesPerCell-1) + 1) * bytesPerCell}
	out.value(value)
	if out.full() {
		out.write(ellipsis)
	}
	return out.done().Shorten(width)
}

func (m Masker) pair(before, after cty.Value, width int) (Text, Text) {
	before, after = before.WithSameMarks(after), after.WithSameMarks(before)
	left, right := m.whole(before), m.whole(after)
	shared := sharedPrefix(left.text, right.text)
	sharedWidth, widest := Width(shared), max(left.Width(), right.Width())
	if left.text == right.text || widest <= width || sharedWidth <= width*2/3 {
		return left.Shorten(width), right.Shorten(width)
	}
	// Lead in with a third of the width, or with all the room that short endings leave.
	room := max(width/3, width-(widest-sharedWidth)) - Width(ellipsis)
	lead := shared
	for leadWidth := sharedWidth; lead != "" && leadWidth > room; {
		cluster, cells := ansi.FirstGraphemeCluster(lead, ansi.GraphemeWidth)
		lead, leadWidth = lead[len(cluster):], leadWidth-cells
	}
	skip := len(shared) - len(lead)
	if start := strings.IndexFunc(lead, endsWord); start >= 0 && withinWord(shared, skip) {
		skip += start
	}
	end := func(t Text) Text { return Concat(Lit(ellipsis), t.Slice(skip, len(t.text))).Shorten(width) }
	return end(left), end(right)
}

// sharedPrefix is the whole characters that both texts start with.
func sharedPrefix(a, b string) string {
	end := 0
	for end < len(a) && end < len(b) {
		left, _ := ansi.FirstGraphemeCluster(a[end:], ansi.GraphemeWidth)
		right, _ := ansi.FirstGraphemeCluster(b[end:], ansi.GraphemeWidth)
		if left != right {
			break
		}
		end += len(left)
	}
	return a[:end]
}

// speller writes values until it has limit bytes.
type speller struct {
	builder
	mask  Masker
	limit int
}

func (s *speller) full() bool { return s.text.Len() >= s.limit }

func (s *speller) clip(text string) string {
	if room := max(0, s.limit-s.text.Len()); len(text) > room {
		return text[:room]
	}
	return text
}

func (s *speller) value(value cty.Value) {
	switch kind := value.Type(); {
	case !value.IsKnown() && s.mask.doubts:
		s.add(asPlaceholder(notKnown))
	case !value.IsKnown():
		s.add(asPlaceholder(Unknown))
	case value.IsNull():
		s.write("null")
	case value.IsMarked():
		s.add(asPlaceholder(Sensitive))
	case term.Of(value) != nil:
		s.add(s.mask.spell(value.AsString(), Safe))
	case kind == cty.String:
		s.quote(value.AsString())
	case kind == cty.Number:
		s.write(number(value.AsBigFloat()))
	case kind == cty.Bool:
		s.write(strconv.FormatBool(value.True()))
	case model.IsMapping(kind):
		s.elements(value, "{", " ", "}")
	case model.IsSequence(kind):
		s.elements(value, "[", "", "]")
	default:
		s.write("(" + kind.FriendlyName() + ")")
	}
}

func (s *speller) spelled(text string) string {
	if term.InText(text) {
		return s.mask.words(text)
	}
	return text
}

func (s *speller) quote(text string) {
	if !term.InText(text) {
		s.write(model.Quote(s.clip(text)))
		return
	}
	s.write(`"`)
	for piece, t := range term.Pieces(text) {
		quoted := model.Quote(s.clip(s.spelled(piece)))
		if inside := quoted[1 : len(quoted)-1]; t == nil {
			s.write(inside)
		} else {
			s.add(asPlaceholder(inside))
		}
	}
	s.write(`"`)
}

func (s *speller) elements(value cty.Value, opening, margin, closing string) {
	s.write(opening)
	separator, end := margin, closing
	for key, element := range shown(value) {
		if s.full() {
			return
		}
		s.write(separator)
		if name, ok := key.Name(); ok {
			s.write(keyName(s.clip(s.spelled(name))) + " = ")
		}
		s.value(element)
		separator, end = ", ", margin+closing
	}
	s.write(end)
}

// shown yields a value's elements, less the internal ones.
func shown(value cty.Value) iter.Seq2[model.Key, cty.Value] {
	return func(yield func(model.Key, cty.Value) bool) {
		for key, element := range model.Elements(value) {
			if key != model.StringKey(model.OpenAttribute) && !yield(key, element) {
				return
			}
		}
	}
}

func keyName(name string) string {
	if Safe(name) == name && hclsyntax.ValidIdentifier(name) {
		return name
	}
	return model.Quote(term.Spell(name))
}

// number is exact up to some 1,200 digits. Past that, where spelling it out would stall, it gives six.
func number(n *big.Float) string {
	const largestExponent = 1 << 12
	if whole, accuracy := n.Int64(); accuracy == big.Exact {
		return strconv.FormatInt(whole, 10)
	}
	mantissa := new(big.Float)
	exponent := n.MantExp(mantissa)
	if max(exponent, -exponent) <= largestExponent {
		return n.Text('f', -1)
	}
	fraction, _ := mantissa.Float64()
	digits := math.Log10(math.Abs(fraction)) + float64(exponent)*math.Log10(2)
	power := math.Floor(digits + 1e-7)
	return fmt.Sprintf("%.6ge%+d", math.Copysign(math.Pow(10, digits-power), fraction), int64(power))
}
