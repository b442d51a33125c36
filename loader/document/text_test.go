package document

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"planwalk/model"
)

func caseFile(t testing.TB, name string) string {
	text, err := os.ReadFile("../../testdata/cases/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestJSONOutranksTextOnlyWhereItIsAPlan(t *testing.T) {
	text, planJSON, state := caseFile(t, "drift/plan.txt"), caseFile(t, "drift/plan.json"), caseFile(t, "drift/state.json")
	for log, want := range map[string]string{
		text:            "text",
		text + planJSON: "JSON",
		planJSON + text: "JSON",
		strings.Replace(text, "db 10.0.0.5", `{"version":4,"serial":1,"lineage":"x"}`, 1):        "text",
		strings.Replace(state, "db 10.0.0.5", `\nPlan: 1 to add, 0 to change, 0 to destroy.`, 1): "state",
	} {
		found, err := Read(strings.NewReader(log))
		if err != nil {
			t.Fatal(err)
		}
		got := "text"
		if found.State != nil {
			got = "state"
		} else if found.Outline != nil {
			got = "JSON"
		}
		if got != want {
			t.Errorf("%.40q: read as %s, want %s", log, got, want)
		}
	}
}

func TestEndlessPlanTextIsRefused(t *testing.T) {
	start := strings.NewReader("  # a.b will be created\n  + resource \"a\" \"b\" {\n")
	if _, err := Read(io.MultiReader(start, endless("\n"))); err == nil || !strings.Contains(err.Error(), "limit of 4 million lines") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkReadText reads 20 MB of a real plan's text, plain and as a CI system logs it.
func BenchmarkReadText(b *testing.B) {
	coloured := caseFile(b, "cluster-image/plan.txt")
	start, end := strings.Index(coloured, "actions:\n")+len("actions:\n"), strings.LastIndex(coloured, "}\n")+len("}\n")
	for name, prefix := range map[string]string{"plain": "", "in a CI log": "2026-03-02T10:15:42.1234567Z "} {
		var log strings.Builder
		for i := 0; log.Len() < 20e6; i++ {
			piece := strings.ReplaceAll(coloured[start:end], "  # aws_instance", fmt.Sprintf("  # module.m%d.aws_instance", i))
			if prefix == "" {
				piece = strings.NewReplacer("\x1b[0m", "", "\x1b[1m", "", "\x1b[31m", "", "\x1b[32m", "", "\x1b[33m", "", "\x1b[90m", "").Replace(piece)
			}
			log.WriteString(strings.ReplaceAll(piece, "\n", "\n"+prefix))
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(log.Len()))
			for b.Loop() {
				if found, err := Read(strings.NewReader(log.String())); err != nil || len(found.Plan.Changes) < 1000 {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestSeveralPlansAsJSON(t *testing.T) {
	a, b := strings.TrimSpace(caseFile(t, "drift/plan.json"))+"\n", strings.TrimSpace(caseFile(t, "count-shift/plan.json"))+"\n"
	long := strings.Replace(a, "{", `{"padding":"`+strings.Repeat("x", 3*chunkBytes)+`",`, 1)
	const failure = "10:15:01.000 ERROR  [net] Hook failed\n"
	for _, c := range []struct{ log, want string }{
		{a + b + a, "plan-1 plan-2 plan-3"},
		{a + "::debug::stdout: " + a, "plan-1"},
		{"+ tofu -chdir=x show -json p\n" + a + "+ tofu -chdir=y show -json p\n" + b, "x y"},
		{"+ tofu -chdir=x plan\n" + caseFile(t, "count-shift/plan.txt") + "+ tofu -chdir=y show -json p\n" + a, "x y"},
		{a + b[:len(b)/2], "plan-1 plan-2?"},
		{a + b[:len(b)/2] + "\n" + a, "plan-1 plan-2? plan-3"},
		{a + b[:5], "plan-1 plan-2?"},
		{long + failure + long, "plan-1 plan-2 net?"},
		{"10:15:00.000 INFO   - Unit app\n- Unit net\n" + a, "plan-1?"},
		{"10:15:00.000 INFO   - Unit app\n- Unit net\n" + a + b, "plan-1 plan-2"},
	} {
		found, err := Read(strings.NewReader(c.log))
		plans := []*Document{found}
		if several, ok := errors.AsType[*Several](err); ok {
			plans = several.Plans
		} else if err != nil {
			t.Errorf("%s: %v", c.want, err)
			continue
		}
		var names []string
		for _, plan := range plans {
			names = append(names, plan.Name+map[bool]string{true: "?"}[model.Hidden(plan.Gaps) != 0])
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
