package term

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Verdict says whether two values are equal, whatever their leaves turn out to be.
type Verdict uint8

// The verdicts.
const (
	Same Verdict = iota
	Unsure
	Differs
)

// Comparison is a verdict, and for Unsure what it turns on.
type Comparison struct {
	Verdict Verdict
	// Where, if it is set, is a condition under which the two are sure to differ.
	Where cty.Value
	// Now and Was are the innermost parts that could not be told apart.
	Now, Was cty.Value
}

// Compare holds a value against the one that it had. One that is known only after apply differs, as it does to Terraform.
func Compare(now, was cty.Value) Comparison { return comparer{}.values(now, was) }

// comparer remembers pairs of terms, since one may be part of another many times over.
type comparer map[[2]*Term]Comparison

var (
	same    = Comparison{Verdict: Same}
	differs = Comparison{Verdict: Differs}
)

func unsure(now, was cty.Value) Comparison { return Comparison{Verdict: Unsure, Now: now, Was: was} }

// worse sums up the parts of a whole: it differs if any of them does.
func (c Comparison) worse(other Comparison) Comparison {
	if other.Verdict > c.Verdict || other.Verdict == Unsure && c.Verdict == Unsure && c.Where == cty.NilVal && other.Where != cty.NilVal {
		return other
	}
	return c
}

// blurred is a comparison of inputs as one of results: other inputs may give the same result.
func (c Comparison) blurred(now, was cty.Value) Comparison {
	if c.Verdict == Differs || c.Where != cty.NilVal {
		return unsure(now, was)
	}
	return c
}

func (c comparer) values(now, was cty.Value) Comparison {
	now, _ = now.Unmark()
	was, _ = was.Unmark()
	a, b := Of(now), Of(was)
	switch {
	case !was.IsKnown():
		return unsure(now, was)
	case !now.IsKnown():
		return differs
	case a != nil && a == b:
		return same
	case a != nil && b != nil:
		result, done := c[[2]*Term{a, b}]
		if !done {
			result = c.tokens(now, was, a, b)
			c[[2]*Term{a, b}] = result
		}
		return result
	case a != nil || b != nil:
		return c.tokens(now, was, a, b)
	case now.IsNull() || was.IsNull():
		return verdictOf(now.IsNull() == was.IsNull())
	case now.Type() == cty.String && was.Type() == cty.String:
		return c.texts(now.AsString(), was.AsString())
	case model.HasElements(now) && model.HasElements(was):
		return c.collections(now, was)
	case now.Type().IsPrimitiveType() && was.Type().IsPrimitiveType() && (In(now) || In(was)):
		return unsure(now, was) // A provider turns "8${x}" into a number.
	}
	return verdictOf(model.Same(now, was))
}

func verdictOf(equal bool) Comparison {
	if equal {
		return same
	}
	return differs
}

func (c comparer) all(now, was []cty.Value) Comparison {
	result := verdictOf(len(now) == len(was))
	for i := 0; i < len(now) && result.Verdict != Differs; i++ {
		result = result.worse(c.values(now[i], was[i]))
	}
	return result
}

func (c comparer) collections(now, was cty.Value) Comparison {
	switch mapping := model.IsMapping(now.Type()); {
	case mapping != model.IsMapping(was.Type()):
		return differs
	case !mapping && !now.Type().IsSetType() && !was.Type().IsSetType():
		return c.all(now.AsValueSlice(), was.AsValueSlice())
	case !mapping:
		return c.members(now.AsValueSlice(), was.AsValueSlice())
	}
	a, b := now.AsValueMap(), was.AsValueMap()
	result := c.members(keysOf(a), keysOf(b))
	for _, key := range keysOf(a) {
		if old, kept := b[key.AsString()]; kept && key.AsString() != model.OpenAttribute || kept && old.IsKnown() {
			result = result.worse(c.values(a[key.AsString()], old))
		}
	}
	return result
}

func keysOf(values map[string]cty.Value) (keys []cty.Value) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		keys = append(keys, cty.StringVal(name))
	}
	return keys
}

// members compares two sets. They differ if one has a member that is sure not to be in the other.
func (c comparer) members(now, was []cty.Value) Comparison {
	result := same
	oneWay := func(members, others []cty.Value, compare func(member, other cty.Value) Comparison) {
		texts := map[string]bool{}
		for _, other := range others {
			if text, ok := model.TextOf(other); ok {
				texts[text] = true
			}
		}
		for _, member := range members {
			if text, ok := model.TextOf(member); ok && texts[text] || result.Verdict == Differs {
				continue
			}
			nearest := differs
			for i := 0; i < len(others) && nearest.Verdict != Same; i++ {
				if one := compare(member, others[i]); one.Verdict < nearest.Verdict {
					nearest = one
				}
			}
			nearest.Where = cty.NilVal
			result = result.worse(nearest)
		}
	}
	oneWay(now, was, c.values)
	oneWay(was, now, func(member, other cty.Value) Comparison { return c.values(other, member) })
	return result
}

// tokens compares two values of which one at least is a token.
func (c comparer) tokens(now, was cty.Value, a, b *Term) Comparison {
	for _, t := range []*Term{a, b} {
		if t != nil && t.Op == Choice && outcomesOf(now)*outcomesOf(was) <= maxOutcomes*maxOutcomes {
			return c.choices(t.Args[0], now, was)
		}
	}
	if a != nil && b != nil {
		return c.terms(now, was, a, b)
	}
	t, other := a, was
	if a == nil {
		t, other = b, now
	}
	text, isText := model.TextOf(other)
	switch {
	case other.IsNull() && t.Sure != MayBeNull, isText && text == "" && t.Sure == NotEmpty, a != nil && a.isNew(), t.Random && !In(other):
		return differs
	case t.Op == Collection && model.HasElements(other):
		return c.entries(now, was)
	case isText:
		return c.texts(now.AsString(), was.AsString())
	}
	return unsure(now, was)
}

// isNew reports whether the term is something that has not existed before.
func (t *Term) isNew() bool {
	return t.Op == Leaf && (t.Source == Renewed || t.Source == Moment) || t.Op == Part && Of(t.Args[0]) != nil && Of(t.Args[0]).isNew()
}

// choices compares case by case. A case in which the old value failed was never applied, so it has nothing to change.
func (c comparer) choices(on, now, was cty.Value) Comparison {
	if a, isChoice := casesOf(now); isChoice {
		if b, isChoice := casesOf(was); isChoice && !model.Same(a.on, b.on) && c.values(a.on, b.on).Verdict == Same {
			was = cases{a.on, b.named, b.other}.value(false)
		}
	}
	where, verdicts := cases{on: on, named: map[string]cty.Value{}, other: cty.False}, map[Verdict]bool{}
	result, anywhere := unsure(now, was), false
	for _, name := range caseNames(on, now, was) {
		a, b := given(now, on, name), given(was, on, name)
		if b == cty.NilVal {
			where.named[name] = cty.False
			continue
		}
		one, holds := unsure(now, was), cty.False
		if a != cty.NilVal {
			one = c.values(a, b)
		}
		switch verdicts[one.Verdict] = true; {
		case one.Verdict == Differs:
			holds, anywhere = cty.True, true
		case one.Where != cty.NilVal:
			holds, anywhere = one.Where, true
		case one.Verdict == Unsure:
			result = one
		}
		where.named[name] = holds
	}
	if !verdicts[Unsure] && (!verdicts[Same] || !verdicts[Differs]) {
		return verdictOf(!verdicts[Differs])
	}
	if where.other = where.named[otherwise]; anywhere {
		delete(where.named, otherwise)
		result.Where = where.value(true)
	}
	return result
}

// injective are the functions that give another result for another argument, while the rest stay as they are.
var injective = []string{
	"base64encode", "base64gzip", "base64sha256", "base64sha512", "md5", "sha1", "sha256", "sha512", "urlencode", "yamlencode",
	"indent", "cidrsubnet", "cidrhost", "+", "-", Digest,
}

// Digest is the function of a result that changes with any of its arguments, such as a checksum of an archive.
const Digest = "digest"

func (c comparer) terms(now, was cty.Value, a, b *Term) Comparison {
	switch {
	case a.isNew() || b.Op == Leaf && b.Source == Moment:
		return differs
	case a.Op == Collection && b.Op == Collection:
		return c.entries(now, was)
	case a.Op != b.Op || a.Name != b.Name || a.Source != b.Source || len(a.Args) != len(b.Args):
		return c.merges(now, was, a, b)
	}
	changed, result := 0, same
	for i := range a.Args {
		if one := c.values(a.Args[i], b.Args[i]); one.Verdict != Same {
			changed, result = changed+1, result.worse(one)
		}
	}
	switch {
	case result.Verdict == Same:
		return same
	case a.Op == Call && slices.Contains(injective, a.Name) && (changed == 1 || a.Name == Digest):
		return result
	case areOfOtherObjects(a, b):
		return differs
	case a.Op == Leaf:
		return unsure(now, was)
	case a.Name == "merge":
		return result.blurred(now, was).worse(c.merges(now, was, a, b))
	}
	return result.blurred(now, was)
}

// areOfOtherObjects reports whether two attributes identify different objects. Only an id may be shared, by objects of two types:
// a bucket's versioning has that of the bucket.
func areOfOtherObjects(a, b *Term) bool {
	id := cty.StringVal("id")
	return a.Unique != "" && b.Unique != "" && a.Args[0] != b.Args[0] && (a.Unique == b.Unique || a.Args[1] != id && b.Args[1] != id)
}

// merges finds a key that the last maps of two merges give different values.
func (c comparer) merges(now, was cty.Value, a, b *Term) Comparison {
	if a.Op == Call && a.Name == "merge" && b.Op == Call && b.Name == "merge" {
		old := b.Args[len(b.Args)-1]
		for key, value := range model.Elements(a.Args[len(a.Args)-1]) {
			if before := (model.Path{key}).In(old); !before.IsNull() && c.values(value, before).Verdict == Differs {
				return differs
			}
		}
	}
	return unsure(now, was)
}

// entries compares two collections, one at least of which is a term.
func (c comparer) entries(now, was cty.Value) Comparison {
	written := func(collection cty.Value) (Shape, []Entry) {
		if t := Of(collection); t != nil {
			return Shape(t.Name), t.entries()
		}
		shape, entries, _ := plainEntries(collection)
		return shape, entries
	}
	shape, a := written(now)
	oldShape, b := written(was)
	result := unsure(now, was)
	if shape == Map && oldShape == Map {
		return c.namedEntries(a, b, result)
	}
	fewest := func(entries []Entry) int {
		return len(slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !e.IsPlain() }))
	}
	bounded := func(entries []Entry) bool {
		return !slices.ContainsFunc(entries, func(e Entry) bool { return !e.Over.IsNull() })
	}
	if shape != Set && oldShape != Set && (bounded(b) && fewest(a) > len(b) || bounded(a) && fewest(b) > len(a)) {
		return differs
	}
	if len(a) != len(b) || shape != oldShape {
		return result
	}
	found := same
	for i := range a {
		if outline := c.all([]cty.Value{a[i].Key, a[i].When, a[i].Over}, []cty.Value{b[i].Key, b[i].When, b[i].Over}); outline.Verdict != Same {
			return outline.blurred(now, was)
		}
		found = found.worse(a[i].showing(c.values(a[i].Value, b[i].Value), result))
	}
	return found
}

// showing is a comparison of an entry's value as one of its collection, where it shows only if the entry is present.
func (e Entry) showing(value, otherwise Comparison) Comparison {
	switch {
	case value.Verdict == Same || e.IsPlain():
		return value
	case !e.Over.IsNull():
		return value.blurred(otherwise.Now, otherwise.Was)
	case value.Verdict == Differs:
		otherwise.Where = e.When
		return otherwise
	case value.Where != cty.NilVal:
		value.Where = All(e.When, value.Where)
	}
	return value
}

func (c comparer) namedEntries(now, was []Entry, otherwise Comparison) Comparison {
	old, allNamed := map[string]Entry{}, true
	for _, e := range was {
		name, _ := caseName(e.Key)
		old[name], allNamed = e, allNamed && e.IsNamed()
	}
	result := same
	for _, e := range now {
		name, _ := caseName(e.Key)
		before, kept := old[name]
		switch delete(old, name); {
		case !kept && allNamed && e.IsNamed():
			result = result.worse(e.showing(differs, otherwise))
		case !kept, c.all([]cty.Value{e.When, e.Over}, []cty.Value{before.When, before.Over}).Verdict != Same:
			result = result.worse(otherwise)
		default:
			result = result.worse(e.showing(c.values(e.Value, before.Value), otherwise))
		}
	}
	if len(old) > 0 {
		result = result.worse(otherwise)
	}
	return result
}
