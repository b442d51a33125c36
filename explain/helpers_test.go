package explain_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"planwalk/analysis"
	"planwalk/loader"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func open(t testing.TB, request loader.Request, options analysis.Options) *analysis.Analysis {
	t.Helper()
	input, err := loader.Load(t.Context(), request)
	must(t, err)
	a, err := analysis.Open(t.Context(), input, options)
	must(t, err)
	t.Cleanup(a.Close)
	return a
}

func why(t testing.TB, request loader.Request, options analysis.Options) *analysis.Why {
	t.Helper()
	report, err := open(t, request, options).Why()
	must(t, err)
	return report
}

// predicted explains the step from one configuration to another, with no state and no engine.
func predicted(t testing.TB, before, after map[string]string) *analysis.Why {
	t.Helper()
	return why(t, loader.Request{Input: writeFiles(t, t.TempDir(), after)}, analysis.Options{Before: writeFiles(t, t.TempDir(), before)})
}

// causesOf names the causes of an address as the labels do, the likeliest first.
func causesOf(report *analysis.Why, address string) (all, certain []string) {
	for _, e := range report.Changes {
		if e.Change.Label() != address {
			continue
		}
		for _, cause := range e.Causes {
			name := string(cause.Kind) + " " + cause.Subject
			if all = append(all, name); cause.Certain {
				certain = append(certain, name)
			}
		}
	}
	return all, certain
}

func besides(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// checkExact wants every expected cause to be certain, and no other to be named unless it is fair.
func checkExact(t *testing.T, report *analysis.Why, address string, want, fair []string) {
	t.Helper()
	if all, certain := causesOf(report, address); len(besides(want, certain))+len(besides(besides(all, want), fair)) > 0 {
		t.Errorf("%s: causes %q, of which %q are certain; want %q", address, all, certain, want)
	}
}

// checkHonest wants nothing wrong to be called certain.
func checkHonest(t *testing.T, report *analysis.Why, address string, want, fair []string) {
	t.Helper()
	if _, certain := causesOf(report, address); len(besides(besides(certain, want), fair)) > 0 {
		t.Errorf("%s: %q are called certain; the causes are %q", address, certain, want)
	}
}

// leads reports whether the expected causes head the list, with two places to spare.
func leads(report *analysis.Why, address string, want, fair []string) bool {
	all, _ := causesOf(report, address)
	all = besides(all, besides(fair, want))
	return len(besides(want, all[:min(len(all), len(want)+2)])) == 0
}
