package explain_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/loader"
)

// jsonValue draws small values from few letters, so that two of them often overlap, are empty, or differ in one place.
func jsonValue(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{
		rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.IntRange(-1, 3).AsAny(),
		rapid.StringOfN(rapid.RuneFrom([]rune("aA1. é\n{}\"İ")), 0, 8, -1).AsAny(), rapid.SampledFrom([]string{`{"a":[1]}`, `{"a":[]}`, "YQo="}).AsAny(),
	}
	if depth > 0 {
		kinds = append(kinds, rapid.SliceOfN(jsonValue(depth-1), 0, 3).AsAny(), rapid.MapOfN(rapid.SampledFrom([]string{"a", "b", "", "id"}), jsonValue(depth-1), 0, 3).AsAny())
	}
	return rapid.OneOf(kinds...)
}

var fuzzedExpressions = []string{
	"var.a", "[var.a, var.b]", "{ a = var.a, b = [var.b] }", `"${var.a}-${var.b}"`, "jsonencode(var.a)", "try(var.a.a, var.b[0], null)",
	"[for v in var.a : v if v != var.b]", "merge(var.a, var.b)", "element(var.a, count.index)", "toset(var.a)", "var.a[*].a",
	"var.a == null ? var.b : var.a", "coalesce(var.a, var.b)", "sensitive(var.a)", "lookup(var.a, var.b, null)", "values(var.a)",
}

// survivesAnyValues explains and diffs a plan whose old and new values, and whose variables, are anything at all.
func survivesAnyValues(dir string) func(*rapid.T) {
	return func(t *rapid.T) {
		value := func(name string) any { return jsonValue(2).Draw(t, name) }
		text := func(value any) string { data, _ := json.Marshal(value); return string(data) }
		var changes []string
		for i := range 2 {
			changes = append(changes, fmt.Sprintf(`{"address": "terraform_data.x[%d]", "change": {"actions": %s, "before": {"input": %s}, "after": {"input": %s},
				"after_unknown": {"input": %v}, "after_sensitive": {"input": %v}, "replace_paths": %s}}`, i,
				rapid.SampledFrom([]string{`["delete", "create"]`, `["update"]`, `["delete"]`, `["create"]`}).Draw(t, "actions"), text(value("before")), text(value("after")),
				rapid.IntRange(0, 5).Draw(t, "unknown") == 0, rapid.IntRange(0, 5).Draw(t, "secret") == 0,
				rapid.SampledFrom([]string{`[["input"]]`, `[["input", 0]]`, `[["input", "a"], []]`, `[]`}).Draw(t, "paths")))
		}
		files := map[string]string{"plan.json": fmt.Sprintf(`{"format_version": "1.2", "variables": {"a": {"value": %s}, "b": {"value": %s}}, "resource_changes": [%s]}`,
			text(value("a")), text(value("b")), strings.Join(changes, ","))}
		for _, version := range []string{"old", "new"} {
			files[version+"/terraform.tfvars.json"] = text(map[string]any{"a": value("filed a"), "b": value("filed b")})
			files[version+"/main.tf"] = "variable \"a\" {}\nvariable \"b\" {}\nresource \"terraform_data\" \"x\" {\ncount = 2\ninput = " +
				rapid.SampledFrom(fuzzedExpressions).Draw(t, version) + "\n}"
		}
		for name, content := range files {
			name = filepath.Join(dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		before := rapid.SampledFrom([]string{analysis.NoBefore, filepath.Join(dir, "old")}).Draw(t, "--before")
		input, err := loader.Load(context.Background(), loader.Request{Input: filepath.Join(dir, rapid.SampledFrom([]string{"plan.json", "new"}).Draw(t, "input")), ConfigDir: filepath.Join(dir, "new")})
		if err != nil {
			t.Fatal(err)
		}
		a, err := analysis.Open(context.Background(), input, analysis.Options{Before: before})
		if err != nil {
			t.Fatal(err)
		}
		report, err := a.Why()
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range report.Changes {
			if len(e.Causes) == 0 || strings.Contains(e.Summary(), "a bug in planwalk") {
				t.Fatalf("%s: %s", e.Change.Label(), e.Summary())
			}
			for _, line := range a.Diff(e.Change, true) {
				if line.String() != display.Safe(line.String()) {
					t.Fatalf("the diff has the unsafe line %q", line)
				}
			}
		}
	}
}

func TestNoValuesCrashWhyOrTheDiff(t *testing.T) {
	dir := t.TempDir()
	random := rand.NewChaCha8([32]byte{1})
	for range 300 {
		choices := make([]byte, 4096)
		_, _ = random.Read(choices)
		t.Run("", func(t *testing.T) { rapid.MakeFuzz(survivesAnyValues(dir))(t, choices) })
	}
}

func FuzzWhy(f *testing.F) {
	f.Add(bytes.Repeat([]byte{7, 200, 31, 90, 1}, 800))
	dir := f.TempDir()
	f.Fuzz(rapid.MakeFuzz(survivesAnyValues(dir)))
}
