// Package analysistest opens inputs for the tests of the packages that answer questions about them.
package analysistest

import (
	"testing"
	"testing/fstest"

	"planwalk/analysis"
	"planwalk/loader"
)

func OpenRequest(t *testing.T, request loader.Request, options analysis.Options) *analysis.Analysis {
	t.Helper()
	input, err := loader.Load(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	options.Before = analysis.NoBefore
	a, err := analysis.Open(t.Context(), input, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

// Applying predicts a configuration, from an imagined apply of an earlier one if there is one.
func Applying(t *testing.T, before, after string, options analysis.Options) *analysis.Analysis {
	t.Helper()
	example := fstest.MapFS{"after/main.tf": {Data: []byte(after)}}
	if before != "" {
		example["before/main.tf"] = &fstest.MapFile{Data: []byte(before)}
	}
	input, err := loader.LoadExample(t.Context(), example, "test")
	if err != nil {
		t.Fatal(err)
	}
	a, err := analysis.Open(t.Context(), input, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}
