package differential

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/model"
)

// TestInvalidConfigurations compares the lines of planwalk's errors with those that `terraform validate` 1.15.5 gave.
// A case has a "planwalk:" line, and the reason, where the two differ on purpose.
func TestInvalidConfigurations(t *testing.T) {
	text, err := os.ReadFile("testdata/invalid.txt")
	must(t, err)
	for _, section := range strings.Split("\n"+string(text), "\n=== ")[1:] {
		parts := strings.Split(section, "\n--- ")
		header := strings.Split(parts[0], "\n")
		t.Run(header[0], func(t *testing.T) {
			r := recording{dir: t.TempDir(), Engine: model.Terraform}
			for _, file := range parts[1:] {
				name, content, _ := strings.Cut(file, "\n")
				write(t, r.path("after/"+name), []byte(content+"\n"))
			}
			expected, _, _ := strings.Cut(header[len(header)-1], "#")
			diagnostics := r.predict(t, r.loadStateless(t), analysis.Options{Before: analysis.NoBefore}).Diagnostics
			if got, want := errorLines(diagnostics), strings.Fields(expected)[1:]; !slices.Equal(got, want) {
				t.Errorf("errors at %v, want %v: %v", got, want, diagnostics.Errs())
			}
		})
	}
}

func errorLines(diagnostics hcl.Diagnostics) []string {
	var lines []string
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == hcl.DiagError {
			lines = append(lines, fmt.Sprintf("%s:%d", diagnostic.Subject.Filename, diagnostic.Subject.Start.Line))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
