package model

import (
	"fmt"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func rules(count int, last cty.Value) (all []cty.Value, byName map[string]cty.Value) {
	byName = map[string]cty.Value{}
	for i := range count {
		port := cty.NumberIntVal(int64(i))
		if i == count-1 {
			port = last
		}
		all = append(all, cty.ObjectVal(map[string]cty.Value{"port": port}))
		byName[fmt.Sprint(i)] = all[i]
	}
	return all, byName
}

// If this fails after an upgrade of cty, large values are slow again, though no answer is wrong.
func TestALargeValueIsWorkedOnOnce(t *testing.T) {
	all, byName := rules(20, cty.Zero)
	for _, value := range []cty.Value{cty.SetVal(all), cty.MapVal(byName), cty.ObjectVal(byName)} {
		var memory recent[int]
		calls := 0
		for range 3 {
			memory.get(cty.TupleVal([]cty.Value{value}).Index(cty.Zero), func(cty.Value) int { calls++; return calls })
		}
		if calls != 1 {
			t.Errorf("a %s is worked on %d times", value.Type().FriendlyName(), calls)
		}
	}
}

func TestWhatIsRememberedIsWhatCtyGives(t *testing.T) {
	for round := range 200 {
		last := []cty.Value{cty.NumberIntVal(int64(-round)), cty.UnknownVal(cty.Number)}[round%2]
		few, _ := rules(10, last)
		_, byName := rules(300, last)
		set, table := cty.SetVal(few), cty.ObjectVal(byName)
		for range 2 {
			if !slices.EqualFunc(inOrder(set), set.AsValueSlice(), cty.Value.RawEquals) {
				t.Fatalf("round %d gives other elements", round)
			}
			if IsWhollyKnown(table) != table.IsWhollyKnown() || IsWhollyKnown(set.Mark(Sensitive)) != set.IsWhollyKnown() {
				t.Fatalf("round %d is wrong on what is known", round)
			}
		}
	}
}
