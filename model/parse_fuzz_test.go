package model

import (
	"slices"
	"strings"
	"testing"
)

// FuzzAddress checks the quick scanner against HCL's parser, and that an address reads back as it is printed.
func FuzzAddress(f *testing.F) {
	for _, seed := range []string{
		"a.b", "a.b[0]", "a.b[007]", `a.b["x.y"]`, `a.b["x\"]"]`, `a.b["$${x}"]`, `a.b["é"]`, "a.b[*]", "a.b[1e3]", "a.b[-1]", "a.b[+1]",
		`module.m["k"].module.n[1].data.t.n["]"]`, "module.m", "a.b.", "a..b", "a.b[0][1]", "a-b._c", "true.x", "", "a.0", `a.b[""]`,
		strings.Repeat("module.m.", MaxModuleDepth+2) + "a.b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if quick, ok := scanPlainPath(text, nil); ok {
			if full, err := parseAnyPath(text); err != nil || !slices.Equal(quick, full) {
				t.Fatalf("%q scans as %v, but parses as %v, %v", text, quick, full, err)
			}
		}
		target, err := ParseTarget(text)
		if err != nil {
			return
		}
		if again, err := ParseTarget(target.String()); err != nil || again != target {
			t.Fatalf("%q prints as %s, which reads as %s, %v", text, target, again, err)
		}
	})
}
