package term

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// maxOutcomes bounds how many combinations of cases one operation is worked out for. Past it, choices are taken as wholes.
const maxOutcomes = 64

// cases is a choice taken apart. A case that it lacks, with no other, is one in which evaluation fails.
type cases struct {
	on    cty.Value
	named map[string]cty.Value
	// other is cty.NilVal if there is none.
	other cty.Value
}

func casesOf(value cty.Value) (cases, bool) {
	t := Of(value)
	if t == nil || t.Op != Choice {
		return cases{}, false
	}
	c := cases{on: t.Args[0], named: t.Args[1].AsValueMap()}
	if len(t.Args) > 2 {
		c.other = t.Args[2]
	}
	return c, true
}

// otherwise names the case of every value that has none of its own. No text is spelled so.
const otherwise = "\xff"

func (c cases) pick(name string) cty.Value {
	if value, named := c.named[name]; named {
		return value
	}
	return c.other
}

// given is what a value is in one case of a choice. It is cty.NilVal if it fails in that case.
func given(value, on cty.Value, name string) cty.Value {
	c, isChoice := casesOf(value)
	if !isChoice || !model.Same(c.on, on) {
		return value
	}
	if picked := c.pick(name); picked != cty.NilVal {
		return picked.WithSameMarks(value)
	}
	return cty.NilVal
}

// caseNames lists the cases that any of the values tells apart, the last being otherwise.
func caseNames(on cty.Value, values ...cty.Value) []string {
	var names []string
	for _, value := range values {
		if c, isChoice := casesOf(value); isChoice && model.Same(c.on, on) {
			names = slices.AppendSeq(names, maps.Keys(c.named))
		}
	}
	slices.Sort(names)
	return append(slices.Compact(names), otherwise)
}

// Choose is the value that a token picks by its text. other is for every text that is not named, and may be cty.NilVal.
func Choose(on cty.Value, named map[string]cty.Value, other cty.Value) cty.Value {
	return cases{on, named, other}.value(true)
}

// value gives the choice its token. With collapse, one that has the same value wherever it does not fail is that value.
func (c cases) value(collapse bool) cty.Value {
	if c.other != cty.NilVal {
		if inner, nested := casesOf(c.other); nested && model.Same(inner.on, c.on) {
			c.named, c.other = merged(inner.named, c.named), inner.other
		}
	}
	named, outcomes := map[string]cty.Value{}, []cty.Value(nil)
	for name, value := range c.named {
		if on := Of(c.on); on != nil && slices.Contains(on.Never, name) {
			continue
		}
		if value = given(value, c.on, name); value != cty.NilVal && (c.other == cty.NilVal || !identical(value, c.other)) {
			named[name], outcomes = value, append(outcomes, value)
		}
	}
	t := Term{Op: Choice, Args: []cty.Value{c.on, cty.ObjectVal(named)}, Sure: NotEmpty, Type: cty.String}
	if c.other != cty.NilVal {
		t.Args, outcomes = append(t.Args, c.other), append(outcomes, c.other)
	}
	if len(outcomes) == 0 {
		return cty.NilVal
	}
	if (collapse || c.other != cty.NilVal) && !slices.ContainsFunc(outcomes[1:], func(value cty.Value) bool { return !identical(value, outcomes[0]) }) {
		return outcomes[0].WithSameMarks(c.on)
	}
	for _, value := range outcomes {
		t.Sure, t.outcomes = min(t.Sure, Assured(value)), t.outcomes+outcomesOf(value)
		if !IsText(value) {
			t.Type = cty.DynamicPseudoType
		}
	}
	token := t.Value().WithSameMarks(c.on)
	return token.WithSameMarks(outcomes...)
}

func merged(under, over map[string]cty.Value) map[string]cty.Value {
	all := map[string]cty.Value{}
	maps.Copy(all, under)
	maps.Copy(all, over)
	return all
}

func identical(a, b cty.Value) bool {
	return model.Same(a, b) && a.ContainsMarked() == b.ContainsMarked()
}

func outcomesOf(value cty.Value) int {
	if t := Of(value); t != nil && t.Op == Choice {
		return t.outcomes
	}
	return 1
}

// Lift works an operation out for each case of the choices among its operands, and gives the choice of the results.
// The operation gives cty.NilVal where it fails, and so does Lift if it fails in every case. It reports false if there is no choice to take apart.
//
//	length(⟨prod⟩ ? ["a", "b"] : ["c"])     is ⟨prod⟩ ? 2 : 1
func Lift(operands []cty.Value, operation func([]cty.Value) cty.Value) (cty.Value, bool) {
	var first cases
	combinations, largest := 1, 1
	for _, operand := range operands {
		if c, isChoice := casesOf(operand); isChoice {
			if first.on == cty.NilVal {
				first = c
			} else if model.Same(first.on, c.on) && outcomesOf(operand) <= len(c.named)+1 {
				continue
			}
			combinations, largest = min(combinations*outcomesOf(operand), 1<<20), max(largest, len(c.named)+1)
		}
	}
	if first.on == cty.NilVal || combinations > max(maxOutcomes, largest) {
		return cty.NilVal, false
	}
	results, failed := cases{on: first.on, named: map[string]cty.Value{}}, []string(nil)
	for _, name := range caseNames(first.on, operands...) {
		picked := make([]cty.Value, len(operands))
		for i, operand := range operands {
			picked[i] = given(operand, first.on, name)
		}
		if slices.Contains(picked, cty.NilVal) {
			continue
		}
		switch result := operation(picked); {
		case result == cty.NilVal:
			failed = append(failed, name)
		case name == otherwise:
			results.other = result
		default:
			results.named[name] = result
		}
	}
	if results.other != cty.NilVal {
		for _, name := range failed {
			results.named[name] = Failure()
		}
	}
	return results.value(failed == nil), true
}

// Failure stands for a case that cannot be evaluated.
func Failure() cty.Value { return Term{Source: Unevaluated, Name: "an expression that fails"}.Value() }

// If is the conditional operator, for a condition that may be a token.
func If(condition, yes, no cty.Value) cty.Value {
	if chosen, lifted := Lift([]cty.Value{condition}, func(one []cty.Value) cty.Value { return If(one[0], yes, no) }); lifted {
		return chosen
	}
	text, _ := model.TextOf(condition)
	switch plain, _ := condition.Unmark(); {
	case In(condition):
		return Choose(condition, map[string]cty.Value{"true": yes}, no)
	case !plain.IsKnown():
		return cty.DynamicVal.WithSameMarks(condition, yes, no)
	case plain.RawEquals(cty.True) || text == "true":
		return yes.WithSameMarks(condition)
	}
	return no.WithSameMarks(condition)
}

// All is the condition that each of some conditions holds.
func All(conditions ...cty.Value) cty.Value {
	all := cty.True
	for _, condition := range conditions {
		if all == cty.True {
			all = condition
		} else if condition != cty.True {
			all = If(all, condition, cty.False)
		}
	}
	return all
}

// Equal is the == operator. Comparing with a text tells cases apart, so that all that turns on one value is a choice on it.
func Equal(a, b cty.Value) cty.Value {
	if lifted, ok := Lift([]cty.Value{a, b}, func(pair []cty.Value) cty.Value { return Equal(pair[0], pair[1]) }); ok && lifted != cty.NilVal {
		return lifted
	}
	marks := marksIn([]cty.Value{a, b})
	if !a.IsWhollyKnown() || !b.IsWhollyKnown() {
		return cty.UnknownVal(cty.Bool).WithMarks(marks)
	}
	if verdict := Compare(a, b).Verdict; verdict != Unsure {
		return cty.BoolVal(verdict == Same).WithMarks(marks)
	}
	if !In(a) {
		a, b = b, a
	}
	if text, isText := model.TextOf(b); isText && !InText(text) && len(marks) == 0 {
		return Choose(a, map[string]cty.Value{text: cty.True}, cty.False)
	}
	return Applied("==", cty.Bool, NotNull, a, b)
}

// Spread turns a text that holds choices into a choice of texts: "env/${⟨prod⟩ ? "a" : "b"}" is ⟨prod⟩ ? "env/a" : "env/b".
func Spread(text cty.Value) cty.Value {
	whole, _ := model.TextOf(text)
	var pieces []cty.Value
	for piece := range Pieces(whole) {
		pieces = append(pieces, cty.StringVal(piece))
	}
	var join func([]cty.Value) cty.Value
	join = func(pieces []cty.Value) cty.Value {
		if lifted, ok := Lift(pieces, join); ok {
			return lifted
		}
		var joined string
		for _, piece := range pieces {
			part, isText := model.TextOf(piece)
			if joined += part; !isText {
				return cty.NilVal
			}
		}
		return cty.StringVal(joined)
	}
	if spread := join(pieces); whole != "" && spread != cty.NilVal {
		return spread.WithSameMarks(text)
	}
	return text
}

// Outcomes lists the pairs that two values may be, case by case, where either is a choice. It is nil if neither is, or if there are too many.
func Outcomes(now, was cty.Value) (pairs [][2]cty.Value) {
	whole := true
	var list func([]cty.Value) cty.Value
	list = func(pair []cty.Value) cty.Value {
		if _, lifted := Lift(pair, list); !lifted {
			whole = whole && outcomesOf(pair[0])+outcomesOf(pair[1]) == 2
			pairs = append(pairs, [2]cty.Value{pair[0], pair[1]})
		}
		return cty.True
	}
	if _, lifted := Lift([]cty.Value{now, was}, list); !lifted || !whole {
		return nil
	}
	return pairs
}
