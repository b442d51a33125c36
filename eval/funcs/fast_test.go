package funcs

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"planwalk/model"
)

func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	_ = flag.Set("rapid.nofailfile", "true")
}

func drawValue(t *rapid.T, depth int) cty.Value {
	v := rapid.SampledFrom([]cty.Value{
		cty.StringVal("a"), cty.StringVal("b"), cty.StringVal("1"), cty.NumberIntVal(1), cty.NumberIntVal(-4), cty.NumberFloatVal(0.5),
		cty.True, model.Null, cty.NullVal(cty.String), cty.DynamicVal, cty.UnknownVal(cty.String), cty.UnknownVal(cty.List(cty.String)),
	}).Draw(t, "leaf")
	if depth > 0 {
		var parts []cty.Value
		for range rapid.IntRange(0, 4).Draw(t, "size") {
			if len(parts) > 0 && rapid.Bool().Draw(t, "repeat") {
				parts = append(parts, parts[0])
			} else {
				parts = append(parts, drawValue(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
			}
		}
		v = structureOf(parts, rapid.Bool().Draw(t, "object"))
		if collection, err := plainConvert(v, drawType(t, 1)); err == nil {
			v = collection
		}
	}
	if rapid.IntRange(0, 9).Draw(t, "mark") == 5 {
		return v.Mark(model.Sensitive)
	}
	return v
}

func drawType(t *rapid.T, depth int) cty.Type {
	if depth == 0 {
		return rapid.SampledFrom([]cty.Type{cty.DynamicPseudoType, cty.String, cty.Number}).Draw(t, "type")
	}
	object := func(part cty.Type) cty.Type {
		return cty.ObjectWithOptionalAttrs(map[string]cty.Type{"0": part, "1": part}, []string{"1"})
	}
	wrap := rapid.SampledFrom([]func(cty.Type) cty.Type{cty.List, cty.Set, cty.Map, object}).Draw(t, "kind")
	return wrap(drawType(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
}

func plainConvert(v cty.Value, want cty.Type) (result cty.Value, err error) {
	defer func() {
		if recover() != nil {
			err = errNotComputable
		}
	}()
	return convert.Convert(v, want)
}

func TestConvertMatchesCty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, target := drawValue(t, 3), drawType(t, 2)
		want, wantErr := plainConvert(v, target)
		got, err := Convert(v, target)
		if wantErr != nil && err == nil && v.Type().HasDynamicTypes() {
			return // cty gives up on some values only because of their dynamic parts.
		}
		if (err == nil) != (wantErr == nil) || err == nil && !got.RawEquals(want) {
			t.Fatalf("%#v to %#v\n got %#v, %v\nwant %#v, %v", v, target, got, err, want, wantErr)
		}
	})
}

func TestFastPathsMatchPlainOnes(t *testing.T) {
	for name, depths := range map[string][]int{
		"element": {2, 0}, "length": {2}, "lookup": {2, 0, 0}, "keys": {2}, "values": {2}, "contains": {1, 0}, "index": {1, 0},
		"concat": {2, 2}, "merge": {2, 2}, "flatten": {3}, "distinct": {2}, "toset": {2}, "tolist": {2}, "tomap": {2},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			var given []cty.Value
			for _, depth := range depths {
				given = append(given, drawValue(t, depth))
			}
			slow := static()[name]
			slow.fast = nil
			got, err := static()[name].call(given)
			want, wantErr := slow.call(given)
			if (err == nil) != (wantErr == nil) || err == nil && !got.RawEquals(want) {
				t.Fatalf("%#v\n got %#v, %v\nwant %#v, %v", given, got, err, want, wantErr)
			}
		}))
	}
}

func TestJSONIsDecodedAsCtyDecodesIt(t *testing.T) {
	fragments := []string{"{", "}", "[", "]", ",", ":", " ", `"a"`, `"a":`, `"\u0061":`, `"é":`, `"e\u0301":`, `"\ud800"`, "null", "true", "1", "-0", "1.50", "1e99999", "[]", "{}"}
	samples := []string{`{"a": [1, null, {"b": "c\n"}], "d": {}, "e": [], "f": false}`, `{"a":1}`, `{"é":1,"b":[2]}`, "", "[]"}
	decoded := 0
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range samples {
			at := rapid.IntRange(0, len(text)).Draw(t, "at")
			text = text[:at] + strings.Join(rapid.SliceOfN(rapid.SampledFrom(fragments), 0, 3).Draw(t, "more"), "") + text[at:]
			if got, isRead := fastJSONDecode([]cty.Value{cty.StringVal(text)}); isRead {
				decoded++
				if want, err := stdlib.JSONDecode(cty.StringVal(text)); err != nil || !got.RawEquals(want) {
					t.Fatalf("%s\n got %#v\nwant %#v, %v", text, got, want, err)
				}
			}
		}
	})
	if decoded == 0 {
		t.Error("nothing was decoded")
	}
}

// BenchmarkGrowth shows cost against size: the same for element, length and lookup, and about tenfold for the rest.
func BenchmarkGrowth(b *testing.B) {
	table := New(model.Terraform, nil)
	for _, size := range []int{1_000, 10_000} {
		ids, byID := make([]cty.Value, size), map[string]cty.Value{}
		for i := range ids {
			ids[i] = cty.StringVal(strconv.Itoa(i))
			byID[strconv.Itoa(i)] = ids[i]
		}
		tuple, object := cty.TupleVal(ids), cty.ObjectVal(byID)
		for name, args := range map[string][]cty.Value{
			"element": {tuple, cty.Zero}, "length": {tuple}, "lookup": {object, ids[1]}, "keys": {object}, "values": {object},
			"contains": {tuple, ids[1]}, "concat": {tuple, tuple}, "merge": {object, object}, "flatten": {tuple},
			"toset": {tuple}, "tolist": {tuple}, "tomap": {object}, "join": {ids[1], tuple}, "distinct": {tuple},
		} {
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				for b.Loop() {
					if _, err := table.Call(name, args); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestSpellIntegerAgreesWithCty(t *testing.T) {
	for _, text := range []string{"0", "-0", "7", "-12", "1e3", "2147483647", "2147483648", "-2147483649", "1e30", "0.5", "3.0"} {
		number := cty.MustParseNumberVal(text)
		want, _ := convert.Convert(number, cty.String)
		if got, err := convert.Convert(SpellInteger(number), cty.String); err != nil || !got.RawEquals(want) {
			t.Errorf("%s: got %#v (%v), want %#v", text, got, err, want)
		}
	}
}
