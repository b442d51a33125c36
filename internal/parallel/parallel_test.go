package parallel

import (
	"slices"
	"testing"
)

func TestMapKeepsOrder(t *testing.T) {
	for size := range 9 {
		var list, want []int
		for n := range size {
			list, want = append(list, n), append(want, n*n)
		}
		if got := Map(list, func(n int) int { return n * n }); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if fault := recover(); fault != "fault" {
			t.Errorf("recovered %v", fault)
		}
	}()
	Map([]int{1, 2, 3}, func(int) int { panic("fault") })
}

func TestMapAndStreamKeepTheOrder(t *testing.T) {
	for _, size := range []int{0, 1, 255, 256, 5000} {
		list := make([]int, size)
		for i := range list {
			list[i] = i
		}
		mapped := Map(list, func(n int) int { return n })
		streamed := slices.Collect(Stream(list, slices.Clone))
		if !slices.Equal(mapped, list) || !slices.Equal(streamed, list) {
			t.Errorf("of %d items, Map gives %d and Stream %d, or they are out of order", size, len(mapped), len(streamed))
		}
	}
}
