package rawcty

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/set"
)

func TestTheLayoutsAreCtys(t *testing.T) {
	for own, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[layout](): reflect.TypeFor[cty.Value](), reflect.TypeFor[setLayout](): reflect.TypeFor[set.Set[any]](),
	} {
		if own.NumField() != theirs.NumField() {
			t.Fatalf("%v has other fields than %v", own, theirs)
		}
		for i := range own.NumField() {
			if own.Field(i).Type != theirs.Field(i).Type {
				t.Errorf("field %d of %v is a %v", i, theirs, theirs.Field(i).Type)
			}
		}
	}
}

type maker struct{ *rand.Rand }

func pick[T any](m maker, from ...T) T { return from[m.IntN(len(from))] }

func (m maker) kind(depth int) cty.Type {
	if depth == 0 {
		return pick(m, cty.String, cty.Number, cty.Bool, cty.String, cty.Number, cty.DynamicPseudoType)
	}
	a, b := m.kind(m.IntN(depth)), m.kind(m.IntN(depth))
	return pick(m, cty.List(a), cty.Set(a), cty.Map(a), cty.Tuple([]cty.Type{a, b}), cty.Object(map[string]cty.Type{"z": a, "é": b}))
}

func (m maker) value(kind cty.Type) cty.Value {
	switch odd := m.IntN(30); {
	case odd == 0:
		return cty.UnknownVal(kind)
	case odd == 1 || kind == cty.DynamicPseudoType:
		return cty.NullVal(kind)
	case odd == 2:
		return m.value(kind).Mark("secret")
	case kind == cty.String:
		return cty.StringVal(pick(m, "", "a", "a b", "a\"", "é", "\n", "B", "10", "9"))
	case kind == cty.Number:
		return cty.MustParseNumberVal(pick(m, "0", "-1", "9", "10", "80", "443", "0.5", "1000000000", "9999999999", "1e10", "10000000001", "10000000002", "1e30"))
	case kind == cty.Bool:
		return cty.BoolVal(odd%2 == 0)
	case kind.IsTupleType():
		return cty.TupleVal([]cty.Value{m.value(kind.TupleElementType(0)), m.value(kind.TupleElementType(1))})
	case kind.IsObjectType():
		return cty.ObjectVal(map[string]cty.Value{"z": m.value(kind.AttributeType("z")), "é": m.value(kind.AttributeType("é"))})
	case kind.IsMapType():
		return cty.MapVal(map[string]cty.Value{pick(m, "a", "b\n"): m.value(kind.ElementType()), pick(m, "a", "c"): m.value(kind.ElementType())})
	case kind.IsListType():
		return cty.ListVal(m.values(kind.ElementType(), 3))
	}
	return pick(m, cty.SetVal, SetVal)(m.values(kind.ElementType(), 3))
}

func (m maker) values(kind cty.Type, most int) (all []cty.Value) {
	for range 1 + m.IntN(most) {
		all = append(all, m.value(kind))
	}
	return all
}

func TestASortedSetIsCtysSet(t *testing.T) {
	m := maker{rand.New(rand.NewPCG(1, 2))}
	for range 250 {
		kind := m.kind(1 + m.IntN(3))
		elements := m.values(kind, 12)
		got, want := SetVal(elements), cty.SetVal(elements)
		if !got.RawEquals(want) || !got.Equals(want).RawEquals(want.Equals(want)) || !want.Equals(got).RawEquals(want.Equals(want)) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
		for _, probe := range append(m.values(kind, 3), elements[0]) {
			if probe, _ = probe.UnmarkDeep(); !got.HasElement(probe).RawEquals(want.HasElement(probe)) {
				t.Fatalf("%#v is in only one of two sets %#v", probe, want)
			}
		}
	}
}

func TestAnObjectThatSharesItsTypeIsCtysObject(t *testing.T) {
	m := maker{rand.New(rand.NewPCG(5, 6))}
	for range 2000 {
		attributes := map[string]cty.Value{}
		for range m.IntN(3) {
			attributes[pick(m, "a", "b", "e\u0301")] = m.value(m.kind(m.IntN(2)))
		}
		if got, want := ObjectVal(attributes), cty.ObjectVal(attributes); !got.RawEquals(want) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
	}
}

func TestALargeTableIsKnownOnlyIfAllOfItIs(t *testing.T) {
	for round := range 200 {
		rows := map[string]cty.Value{}
		for i := range largeTable + 1 {
			rows[strconv.Itoa(i)] = cty.True
		}
		if round%2 == 1 {
			rows["7"] = cty.UnknownVal(cty.Bool)
		}
		table := cty.MapVal(rows)
		for look := range 2 {
			if IsWhollyKnown(table) != (round%2 == 0) {
				t.Fatalf("round %d, look %d", round, look)
			}
		}
	}
}

func TestPartsAreCtysElements(t *testing.T) {
	m := maker{rand.New(rand.NewPCG(3, 4))}
	for range 2000 {
		value := m.value(m.kind(m.IntN(4)))
		if ContainsMarked(value) != value.ContainsMarked() || IsWhollyKnown(value) != value.IsWhollyKnown() {
			t.Fatalf("the marks or the unknowns of %#v", value)
		}
		value, _ = value.Unmark()
		isPresent := value.IsKnown() && !value.IsNull()
		if number := Number(value); (number != nil) != (isPresent && value.Type() == cty.Number) || number != nil && number.Cmp(value.AsBigFloat()) != 0 {
			t.Fatalf("%#v is the number %v", value, number)
		}
		var left []cty.Value
		if isPresent && value.CanIterateElements() {
			left = value.AsValueSlice()
		}
		for name, part := range Parts(value) {
			at := slices.IndexFunc(left, part.RawEquals)
			if at < 0 || name != "" && !part.RawEquals(value.AsValueMap()[name]) || name == "" && !value.Type().IsSetType() && at > 0 {
				t.Fatalf("%#v is not at %q in %#v", part, name, value)
			}
			left = slices.Delete(left, at, at+1)
		}
		if len(left) > 0 {
			t.Fatalf("%#v is left of %#v", left, value)
		}
	}
}
