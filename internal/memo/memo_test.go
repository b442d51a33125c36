package memo

import (
	"reflect"
	"testing"
)

func TestAnEntryThatAsksForItselfGetsTheCycleValue(t *testing.T) {
	var entries Map[string, int]
	calls := 0
	var compute func() int
	compute = func() int { calls++; return 1 + entries.Get("a", 10, compute) }
	if first, again := entries.Get("a", 10, compute), entries.Get("a", 10, compute); first != 11 || again != 11 || calls != 1 {
		t.Errorf("got %d, then %d, in %d calls", first, again, calls)
	}
}

func TestGroupsKeepTheOrderOfTheirFirstItems(t *testing.T) {
	if got := GroupBy([]int{3, 2, 5, 4, 7}, func(n int) int { return n % 2 }); !reflect.DeepEqual(got, [][]int{{3, 5, 7}, {2, 4}}) {
		t.Errorf("got %v", got)
	}
}
