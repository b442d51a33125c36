package report

import (
	"reflect"
	"slices"
	"testing"

	"planwalk/cli/stream"
	"planwalk/display"
)

func TestNoDocumentHasAPlaceForUnmaskedText(t *testing.T) {
	for _, document := range []any{
		checkJSON{}, checkStacksJSON{}, ConsoleDocument{}, contentsJSON{}, followDocument{}, goalsJSON{}, graphJSON{}, inputsJSON{},
		listJSON{}, renderJSON{}, reviewJSON{}, SimulateJSON{}, StacksJSON{}, stackJSON{}, tourJSON{}, whyJSON{},
	} {
		if fields := stream.Unmasked(reflect.TypeOf(document)); fields != nil {
			t.Errorf("plain strings: %v", fields)
		}
	}
}

func TestAPlainStringIsFoundAtAnyDepth(t *testing.T) {
	type inner struct{ Note *string }
	type document struct {
		inner
		Masked []display.Text
		Names  [][]string
		ByName map[string]int
		Loose  any
	}
	want := []string{"document.inner.Note", "document.Names", "document.ByName", "document.Loose"}
	if got := stream.Unmasked(reflect.TypeFor[document]()); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
