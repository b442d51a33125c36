package display

import (
	"strings"
	"testing"
)

func TestGuardHoweverTheTextIsCut(t *testing.T) {
	const text = "a::error::b\n  ::error::x\n::1 localhost\n${x##[0-9]} ##[group]y\n::set-output name=a::b"
	const want = "a::error::b\n  \\u003a:error::x\n::1 localhost\n${x##[0-9]} \\u0023#[group]y\n\\u003a:set-output name=a::b"
	for cut := range len(text) {
		var out strings.Builder
		guard := NewGuard(&out)
		_, _ = guard.Write([]byte(text[:cut]))
		_, _ = guard.Write([]byte(text[cut:]))
		if err := guard.Flush(); err != nil || out.String() != want {
			t.Fatalf("cut at %d: %q, %v", cut, out.String(), err)
		}
	}
}
