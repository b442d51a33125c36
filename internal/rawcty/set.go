package rawcty

import (
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/set"
)

// SetVal is cty.SetVal for a set that is sorted once. cty sorts its own each time that anything goes through one, and to compare
// two objects it spells both out, so one look at a thousand rules of a firewall takes a fifth of a second.
func SetVal(elements []cty.Value) cty.Value {
	kind := elements[0].Type()
	if kind.IsPrimitiveType() || len(elements) == 1 || slices.ContainsFunc(elements, func(v cty.Value) bool { return !v.Type().Equals(kind) }) {
		return cty.SetVal(elements)
	}
	var marks []cty.ValueMarks
	contents, keys, rules := make([]any, len(elements)), make([]string, len(elements)), ranking{kind, map[string]int{}}
	for i, element := range elements {
		if ContainsMarked(element) {
			bare, own := element.UnmarkDeep()
			element, marks = bare, append(marks, own)
		}
		contents[i], keys[i] = contentOf(element), sortKey(element)
		rules.ranks[keys[i]] = 0
	}
	for rank, key := range slices.Sorted(maps.Keys(rules.ranks)) {
		rules.ranks[key] = rank
	}
	return valueOf(cty.Set(kind), set.NewSetFromSlice[any](rules, contents)).WithMarks(marks...)
}

// ranking gives each element its place in cty's order for a hash. A set whose rules have no Less comes in the order of its hashes.
type ranking struct {
	kind  cty.Type
	ranks map[string]int
}

func (r ranking) Hash(content any) int {
	if rank, isMember := r.ranks[sortKey(valueOf(r.kind, content))]; isMember {
		return rank
	}
	return -1
}

func (r ranking) Equivalent(a, b any) bool {
	return valueOf(r.kind, a).Equals(valueOf(r.kind, b)).RawEquals(cty.True)
}

func (r ranking) SameRules(other set.Rules[any]) bool {
	same, isRanking := other.(ranking)
	return isRanking && maps.Equal(r.ranks, same.ranks)
}

// sortKey puts unknown elements after the known ones, and null last.
func sortKey(element cty.Value) string {
	switch {
	case !element.IsKnown():
		return "1"
	case element.IsNull():
		return "2"
	}
	return string(appendSpelling(append(make([]byte, 0, 256), '0'), element))
}

// appendSpelling writes the text by which cty orders elements. Terraform goes through a set in that order, so it must be exact.
func appendSpelling(text []byte, value cty.Value) []byte {
	switch content := contentOf(value).(type) {
	case nil:
		return append(text, '~')
	case bool:
		if content {
			return append(text, 'T')
		}
		return append(text, 'F')
	case string:
		return strconv.AppendQuote(text, content)
	case *big.Float:
		const firstWithExponent = 1e10
		if whole, accuracy := content.Int64(); accuracy == big.Exact && !content.Signbit() && whole < firstWithExponent {
			return strconv.AppendInt(text, whole, 10)
		}
		return append(text, content.String()...)
	case map[string]any:
		isMap, brackets := value.Type().IsMapType(), "<>"
		if isMap {
			brackets = "{}"
		}
		text = append(text, brackets[0])
		for _, name := range slices.Sorted(maps.Keys(content)) {
			if isMap {
				text = append(strconv.AppendQuote(text, name), ':')
			}
			text = append(appendSpelling(text, Named(value, name)), ';')
		}
		return append(text, brackets[1])
	case []any, set.Set[any]:
		brackets := "[]"
		if value.Type().IsTupleType() {
			brackets = "<>"
		}
		text = append(text, brackets[0])
		for _, part := range value.AsValueSlice() {
			text = append(appendSpelling(text, part), ';')
		}
		return append(text, brackets[1])
	}
	return append(text, '?')
}
