package stackset

import (
	"errors"
	"slices"
	"testing"

	"planwalk/model"
)

func TestStacksFollowWhatTheyDependOn(t *testing.T) {
	set := New("infra", model.FromPrediction, []*Stack{
		{Name: "app", DependsOn: []string{"network", "elsewhere"}}, {Name: "dns", DependsOn: []string{"app"}}, {Name: "network"},
		{Name: "x", DependsOn: []string{"y"}}, {Name: "y", DependsOn: []string{"x"}}, {Name: "broken", Err: errors.New("main.tf:1: no")},
	})
	var names []string
	for _, stack := range set.Stacks {
		names = append(names, stack.Name)
	}
	if want := []string{"network", "app", "broken", "dns", "x", "y"}; !slices.Equal(names, want) {
		t.Errorf("the order is %v, want %v", names, want)
	}
	if len(set.Cycles) != 1 || CycleText(set.Cycles[0]) != "x → y → x" {
		t.Errorf("the cycles are %v", set.Cycles)
	}
	if want := []string{"6 stacks", "prediction", "1 is broken", "1 cycle", "1 gap"}; !slices.Equal(set.Facts(), want) {
		t.Errorf("the facts are %v, want %v", set.Facts(), want)
	}
}

func TestAGapThatHidesIsNoAllClear(t *testing.T) {
	stack := &Stack{Name: "app", Lacks: []model.Gap{{Hides: model.Deletes}}}
	if stack.Status() != Unknown || stack.Summary() != "what changes is not known" {
		t.Errorf("%s: %s", stack.Status(), stack.Summary())
	}
}
