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

	"planwalk/model"
	"planwalk/model/term"
	"planwalk/secret"
)

// What stands in for a value that cannot be shown.
const (
	Unknown   = "(known after apply)"
	Sensitive = secret.Placeholder
)

// Value spells a value on one line, as HCL would.
func Value(value cty.Value) string {
	out := speller{limit: math.MaxInt}
	out.value(value)
	return out.String()
}

// Short is Value cut to width cells. It spells no more of a large value than it needs.
func Short(value cty.Value, width int) string {
	const bytesPerCell = 16
	out := speller{limit: (min(max(width, 0), math.MaxInt/bytesPerCell-1) + 1) * bytesPerCell}
	out.value(value)
	if out.full() {
		out.WriteString(ellipsis)
	}
	return Truncate(out.String(), width)
}

// Pair cuts two values to width cells each, keeping the place where they first differ in view.
// If one is a secret, both are hidden.
func Pair(before, after cty.Value, width int) (string, string) {
	before, after = before.WithSameMarks(after), after.WithSameMarks(before)
	left, right := Value(before), Value(after)
	shared := sharedPrefix(left, right)
	sharedWidth, widest := Width(shared), max(Width(left), Width(right))
	if left == right || widest <= width || sharedWidth <= width*2/3 {
		return Truncate(left, width), Truncate(right, width)
	}
	// Lead in with a third of the width, or with all the room that short endings leave.
	room := max(width/3, width-(widest-sharedWidth)) - Width(ellipsis)
	lead := shared
	for leadWidth := sharedWidth; lead != "" && leadWidth > room; {
		cluster, cells := ansi.FirstGraphemeCluster(lead, ansi.GraphemeWidth)
		lead, leadWidth = lead[len(cluster):], leadWidth-cells
	}
	skip := len(shared) - len(lead)
	return Truncate(ellipsis+left[skip:], width), Truncate(ellipsis+right[skip:], width)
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
	strings.Builder
	limit int
}

func (s *speller) full() bool { return s.Len() >= s.limit }

func (s *speller) clip(text string) string {
	if room := max(0, s.limit-s.Len()); len(text) > room {
		return text[:room]
	}
	return text
}

func (s *speller) value(value cty.Value) {
	switch kind := value.Type(); {
	case !value.IsKnown():
		s.WriteString(Unknown)
	case value.IsNull():
		s.WriteString("null")
	case value.IsMarked():
		s.WriteString(Sensitive)
	case term.Of(value) != nil:
		s.WriteString(Safe(value.AsString()))
	case kind == cty.String:
		s.WriteString(model.Quote(s.clip(term.Spell(value.AsString()))))
	case kind == cty.Number:
		s.WriteString(number(value.AsBigFloat()))
	case kind == cty.Bool:
		s.WriteString(strconv.FormatBool(value.True()))
	case model.IsMapping(kind):
		s.elements(value, "{", " ", "}")
	case model.IsSequence(kind):
		s.elements(value, "[", "", "]")
	default:
		s.WriteString("(" + kind.FriendlyName() + ")")
	}
}

func (s *speller) elements(value cty.Value, opening, margin, closing string) {
	s.WriteString(opening)
	separator, end := margin, closing
	for key, element := range shown(value) {
		if s.full() {
			return
		}
		s.WriteString(separator)
		if name, ok := key.Name(); ok {
			s.WriteString(keyName(s.clip(term.Spell(name))) + " = ")
		}
		s.value(element)
		separator, end = ", ", margin+closing
	}
	s.WriteString(end)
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
