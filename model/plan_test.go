package model

import (
	"slices"
	"testing"
)

func TestChangesAreFoundByAddress(t *testing.T) {
	plan := &Plan{}
	for _, text := range []string{`a.x[10]`, `module.m["b"].a.x[0]`, `a.x[2]`, `a.y`, `module.m["a"].module.n.a.x`, `module.m["a"].a.x[0]`, `data.a.x`} {
		address, err := ParseInstance(text)
		if err != nil {
			t.Fatal(err)
		}
		plan.Changes = append(plan.Changes, &Change{Address: address, Deposed: "old"}, &Change{Address: address})
	}
	gone := Root.Child("m", StringKey("c"))
	plan.Changes = append(plan.Changes, &Change{Address: plan.Changes[0].Address.In(gone).Instance(NoKey), Deposed: "old"})
	SortChanges(plan.Changes)
	for _, change := range plan.Changes {
		want := slices.DeleteFunc(slices.Clone(plan.Changes), func(c *Change) bool { return c.Deposed != "" || c.Address.Resource != change.Address.Resource })
		if got := plan.ChangesOf(change.Address.Resource); !slices.Equal(got, want) {
			t.Errorf("%s has %d changes, want %d", change.Address.Resource, len(got), len(want))
		}
		if got := plan.ChangeOf(change.Address); change.Deposed == "" && got != change || change.Address.Module == gone && got != nil {
			t.Errorf("%s is found as %v", change.Label(), got)
		}
	}
}
