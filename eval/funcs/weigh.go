package funcs

import (
	"math"
	"math/bits"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

const (
	// maxDigits is the length at which one number weighs model.MaxValueBytes.
	maxDigits = 1 << 15
	// maxParts is how many elements fit in a collection.
	maxParts = 1_500_000
	// textBytesPerPart is how much text takes as long to go through as one part.
	textBytesPerPart = 32
)

// Weigh gives the approximate bytes of a value. It stops once past the budget, so its cost is bounded
// even on a value that shares its parts exponentially.
func Weigh(v cty.Value, budget int) int {
	s := scale{budget: budget}
	s.add(v, 0)
	return s.total
}

// Measure is Weigh up to the limit of a value. Its error says that the value is too large, or nested too deep.
func Measure(values ...cty.Value) (int, error) {
	s := scale{budget: model.MaxCollectionBytes}
	for _, v := range values {
		s.add(v, 0)
	}
	if s.deepest > model.MaxNesting {
		return s.total, model.ErrNesting
	}
	if s.total > s.budget {
		return s.total, model.ErrValueSize
	}
	return s.total, checkBytes(float64(s.heaviest))
}

// Effort is what going through a value costs, in units of one part. cty sorts a set each time it goes through one.
func Effort(v cty.Value) int {
	s := scale{budget: model.MaxCollectionBytes}
	s.add(v, 0)
	return s.parts + s.comparisons + s.total/textBytesPerPart
}

// checkSize refuses values that are together too large, or nested too deep.
func checkSize(values ...cty.Value) error {
	_, err := Measure(values...)
	return err
}

// checkBytes takes a float so that products of sizes cannot overflow.
func checkBytes(size float64) error {
	if size > model.MaxValueBytes {
		return model.ErrValueSize
	}
	return nil
}

func weight(v cty.Value) float64 { return float64(Weigh(v, model.MaxCollectionBytes)) }

type scale struct {
	total, budget, deepest, parts, comparisons int
	// heaviest is the weight of the largest single string or number.
	heaviest int
}

func (s *scale) addContent(bytes int) {
	s.total += bytes
	s.heaviest = max(s.heaviest, model.PartBytes+bytes)
}

// add reports whether there is budget left.
func (s *scale) add(v cty.Value, depth int) bool {
	if s.total > s.budget {
		return false
	}
	v, _ = v.Unmark()
	t := v.Type()
	if !present(v) || t.IsCollectionType() && v.LengthInt() == 0 {
		return s.addType(t, depth)
	}
	s.count(depth)
	switch t {
	case cty.String:
		s.addContent(len(v.AsString()))
	case cty.Number:
		s.addContent(numberWeight(v))
	default:
		before := s.parts
		for name, element := range model.Parts(v) {
			if s.total += len(name); !s.add(element, depth+1) {
				return false
			}
		}
		if t.IsSetType() {
			s.comparisons += (s.parts - before) * bits.Len(uint(v.LengthInt())) * comparisonCost(t.ElementType())
		}
	}
	return s.total <= s.budget
}

// comparisonCost is for each part of an element. cty compares numbers by their text, and objects by a hash that it makes each time.
func comparisonCost(element cty.Type) int {
	if element == cty.String {
		return 2
	}
	return 5
}

// addType weighs a value with no content, whose type can still be huge.
func (s *scale) addType(t cty.Type, depth int) bool {
	s.count(depth)
	for _, part := range partTypes(t) {
		if s.total > s.budget || !s.addType(part, depth+1) {
			return false
		}
	}
	return s.total <= s.budget
}

func (s *scale) count(depth int) {
	s.total += model.PartBytes
	if s.parts++; s.parts > maxParts {
		s.total = max(s.total, s.budget+1)
	}
	s.deepest = max(s.deepest, depth)
}

// numberWeight grows with the square of a number's digits, as does the time to print it.
func numberWeight(v cty.Value) int {
	digits := math.Abs(float64(v.AsBigFloat().MantExp(nil))) * math.Ln2 / math.Ln10
	return int(min(digits*digits*model.MaxValueBytes/(maxDigits*maxDigits), 1<<30))
}
