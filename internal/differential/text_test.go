package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/model/abridged"
)

// compareText holds the plan's text against its JSON: as it is read, and as it is filled in from the HCL with and without the state.
func compareText(t *testing.T, r recording) {
	if !r.has("plan.txt") {
		t.Skip("its text was not recorded")
	}
	want := r.load(t, "plan.json").Plan
	read := r.load(t, "plan.txt").Plan
	holdText(t, read, want, false)
	for _, withState := range []bool{false, r.has("state.json")} {
		request := loader.Request{Input: r.path("plan.txt"), ConfigDir: r.path("after"), Engine: r.Engine}
		if withState {
			request.StateFile = r.path("state.json")
		}
		input, err := loader.Load(t.Context(), request)
		must(t, err)
		a, err := analysis.Open(t.Context(), input, analysis.Options{Before: analysis.NoBefore})
		must(t, err)
		holdText(t, a.Plan, want, !want.Errored && !want.Destroy)
		a.Close()
	}
}

func holdText(t *testing.T, got, want *model.Plan, withUnchanged bool) {
	t.Helper()
	for _, gap := range got.Gaps {
		if gap.Kind != abridged.Gap && !slices.ContainsFunc(want.Gaps, func(other model.Gap) bool { return other.Kind == gap.Kind }) {
			t.Errorf("a gap that the JSON lacks: %s", gap)
		}
	}
	if got.Errored != want.Errored || got.Destroy != want.Destroy {
		t.Errorf("errored, destroy: got %t, %t", got.Errored, got.Destroy)
	}
	describe := func(plan *model.Plan) (lines []string, changes []*model.Change) {
		for _, c := range plan.Changes {
			if c.Address.Mode != model.Ephemeral && (withUnchanged && c.Address.Mode == model.Managed || !c.Quiet()) {
				reason := c.Reason
				if c.Actions.Is(model.Forget) || c.Actions.Is(model.Create) { // The text gives none.
					reason = ""
				}
				lines, changes = append(lines, fmt.Sprint(c.Label(), c.Actions, reason, c.MovedFrom, c.Importing)), append(changes, c)
			}
		}
		return lines, changes
	}
	gotLines, gotChanges := describe(got)
	wantLines, wantChanges := describe(want)
	if !slices.Equal(gotLines, wantLines) {
		t.Fatalf("got\n%s\nwant\n%s", strings.Join(gotLines, "\n"), strings.Join(wantLines, "\n"))
	}
	for i, c := range gotChanges {
		holdValues(t, c.Label(), c.Before, c.After, wantChanges[i].Before, wantChanges[i].After)
		for _, path := range wantChanges[i].ReplacePaths {
			if c.Deposed == "" && c.Reason == model.ReplaceCannotUpdate && !slices.ContainsFunc(c.ReplacePaths, path.Overlaps) {
				t.Errorf("%s is forced by %s, not by %v", c.Label(), path, c.ReplacePaths)
			}
		}
	}
	outputs := slices.DeleteFunc(slices.Clone(want.Outputs), func(o *model.OutputChange) bool { return o.Actions.Is(model.NoOp) })
	if len(got.Outputs) != len(outputs) {
		t.Fatalf("got %d outputs, want %d", len(got.Outputs), len(outputs))
	}
	for i, o := range got.Outputs {
		holdValues(t, "output."+o.Name, o.Before, o.After, outputs[i].Before, outputs[i].After)
	}
}

func holdValues(t *testing.T, name string, before, after, wantBefore, wantAfter model.Lazy) {
	t.Helper()
	for _, pair := range [][2]cty.Value{{before.Get(), wantBefore.Get()}, {after.Get(), wantAfter.Get()}} {
		if !abridged.Fits(pair[0], pair[1]) {
			t.Errorf("%s: got\n%s\nwant\n%s", name, display.Value(pair[0]), display.Value(pair[1]))
		}
	}
}

// TestTextOfGeneratedValues has each engine print edits to values of every shape.
func TestTextOfGeneratedValues(t *testing.T) {
	first := setting(t, "PLANWALK_FIRST_SEED", 0)
	for seed := first; seed < first+max(2, setting(t, "PLANWALK_SEEDS", 40)/20); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r := recording{dir: t.TempDir(), Engine: []model.Engine{model.Terraform, model.Tofu}[seed%2]}
			requireEngine(t, r.Engine)
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			var before, after strings.Builder
			for i := range 60 {
				was, now := editedValue(random, 3)
				block := "resource \"terraform_data\" \"r%d\" {\n  input = %s\n}\n"
				if i%3 == 0 {
					block = "output \"o%d\" {\n  value = %s\n}\n"
				}
				fmt.Fprintf(&before, block, i, was)
				fmt.Fprintf(&after, block, i, now)
			}
			s := scenario{Before: map[string]string{"main.tf": before.String()}, After: map[string]string{"main.tf": after.String()}}
			writeFiles(t, r.path("after"), s.After)
			must(t, run{t, r, t.TempDir()}.all(s))
			compareText(t, r)
		})
	}
}

var awkwardValues = []string{
	`"a"`, `"b"`, `"x -> y # forces replacement"`, `"say \"hi\" \\"`, `"}"`, `"(known after apply)"`, `"東京\t"`, `"a = {"`, `1`, `-2.5`, `true`, `12345678901234567890`,
	`"one\ntwo\n"`, `"one\n- two\n+ three\n"`, `"one\n\n  EOT\nEOT\n}"`, `"Plan: 1 to add, 0 to change, 0 to destroy.\n  # a.b will be destroyed\n"`,
}

// editedValue gives an expression, and another that may differ from it in some parts.
func editedValue(random *rand.Rand, depth int) (was, now string) {
	kind := random.IntN(7)
	if depth == 0 || kind < 2 {
		if was = awkwardValues[random.IntN(len(awkwardValues))]; random.IntN(3) == 0 {
			return was, awkwardValues[random.IntN(len(awkwardValues))]
		}
		return was, was
	}
	if kind == 2 && random.IntN(3) == 0 {
		was, _ = editedValue(random, depth-1)
		now, _ = editedValue(random, depth-1)
		return was, now
	}
	format := [...]string{"[%s]", "{%s}", "jsonencode({%s})", "jsonencode([%s])", "{%s}"}[kind-2]
	for i := range random.IntN(7) {
		key := ""
		if strings.Contains(format, "{") {
			key = fmt.Sprintf("%q = ", []string{"a", "name", "b c", "d = e", "#", "-", "é"}[i])
		}
		left, right := editedValue(random, depth-1)
		fate := random.IntN(10)
		if fate != 0 {
			was += key + left + ","
		}
		if fate != 1 {
			now += key + right + ","
		}
	}
	return fmt.Sprintf(format, was), fmt.Sprintf(format, now)
}
