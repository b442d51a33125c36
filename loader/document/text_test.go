package document

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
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
