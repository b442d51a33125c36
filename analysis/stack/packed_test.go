package stack

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/loader/rawjson"
	"planwalk/model"
	"planwalk/provider/catalog"
)

var (
	packedNames  = []string{"id", "a", "b", "list", "tags", "zone", `\u0061`, "é", "hunter2secret", "A b"}
	packedLeaves = []string{
		`null`, `true`, `0`, `-0`, `7`, `4711`, `4.711e3`, `1.50`, `12345678901234567890`, `""`, `"x"`, `"pin"`, `"a\nb"`, `"\u003c"`, `"a\/b"`, `"\b"`,
		`"Ærø"`, "\"e\u0301\"", "\"\u202e\"", "\"\u007f\"", `"hunter2secret"`, `"aHVudGVyMnNlY3JldA=="`, `"at hunter\u0032secret"`,
	}
)

func pick(random *rand.Rand, from []string) string { return from[random.IntN(len(from))] }

func randomJSON(random *rand.Rand, depth int, names, leaves []string) string {
	var parts []string
	kind := random.IntN(2 + 2*depth)
	for range random.IntN(6) {
		if kind < 2 && depth < 3 {
			parts = append(parts, randomJSON(random, depth+1, names, leaves))
		}
	}
	switch {
	case kind >= 2:
		return pick(random, leaves)
	case kind == 1 && depth > 0:
		return "[" + strings.Join(parts, ",") + "]"
	}
	for i, at := range random.Perm(len(names))[:len(parts)] {
		parts[i] = `"` + names[at] + `": ` + parts[i]
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// Whatever is read from a part of a packed object is what the whole would give.
func TestPackedObjectsAgreeWithWholeOnes(t *testing.T) {
	secrets := secret.New()
	secrets.Add("hunter2secret", "pin", "4711")
	a := New(nil, nil, catalog.Builtin(), secrets)
	speller := NewJSONSpeller(a)
	random, shortCuts := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 3000 {
		names, pool := packedNames[:6+round%2*4], rawjson.NewPool()
		mask := func() *rawjson.Mask {
			picked, _ := pool.Mask([]byte(randomJSON(random, 0, packedNames[:8], []string{"false", "false", "false", "true"})))
			return picked
		}
		was := randomJSON(random, 0, names, packedLeaves)
		now := strings.Replace(was, pick(random, packedLeaves[:5])+",", pick(random, packedLeaves)+",", 1)
		if round%3 == 0 || !json.Valid([]byte(now)) {
			now = randomJSON(random, 0, names, packedLeaves)
		}
		before, _ := pool.Keep([]byte(was), mask(), nil)
		after, _ := pool.Keep([]byte(now), mask(), mask())
		if after.Packed().Attributes(func(model.PackedAttribute) {}) {
			shortCuts++
		}
		path := model.Path{model.StringKey(pick(random, names)), model.StringKey(pick(random, names))}[:1+round%2]
		if got, want := after.At(path), path.In(after.Glance()); !got.RawEquals(want) {
			t.Fatalf("%s at %s is %#v, want %#v", now, path, got, want)
		}
		if got, want := model.Differences(model.Differing(before, after)), model.Differences(before.Glance(), after.Glance()); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%s and %s differ in %v, want %v", was, now, got, want)
		}
		var compact bytes.Buffer
		if err, want := json.Compact(&compact, speller.Spell(after)), display.JSON(secrets.Mask(after.Glance())); err != nil || !bytes.Equal(compact.Bytes(), want) {
			t.Fatalf("%s is written as %s, want %s; error: %v", now, &compact, want, err)
		}
		if strings.Contains(was+now, `"hunter2secret":`) {
			continue // A secret among its names hides a whole object, and a brief diff may leave that name out.
		}
		change := &model.Change{Actions: model.Actions{model.Update}, Before: before, After: after, ReplacePaths: []model.Path{path}[:round%5/4]}
		if got, want := withoutCount(BriefDiff(a, change)), withoutCount(a.Diff(change, false)); !slices.Equal(got, want) {
			t.Fatalf("%s to %s gives %q, want %q", was, now, got, want)
		}
	}
	if shortCuts < 1000 {
		t.Errorf("only %d objects could be read by attribute", shortCuts)
	}
}

func withoutCount(diff []display.DiffLine) (lines []string) {
	for _, line := range diff {
		if line.Kind != display.Note || line.Depth > 0 {
			lines = append(lines, line.String())
		}
	}
	return lines
}
