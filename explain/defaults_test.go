package explain_test

import (
	"path/filepath"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/loader"
)

// An argument that the earlier version left to its provider has an old value all the same.
func TestAnEarlierVersionAccountsForWhatItsProviderFilledIn(t *testing.T) {
	plan := func(was string) string {
		return `{"format_version":"1.2","resource_changes":[{"address":"aws_iam_role.r","mode":"managed","type":"aws_iam_role","name":"r",
			"change":{"actions":["update"],"before":{"max_session_duration":` + was + `},"after":{"max_session_duration":7200}}}]}`
	}
	before := writeFiles(t, t.TempDir(), map[string]string{"main.tf": `resource "aws_iam_role" "r" {}`})
	for was, isDefault := range map[string]bool{"3600": true, "5000": false} {
		dir := writeFiles(t, t.TempDir(), map[string]string{"main.tf": `resource "aws_iam_role" "r" { max_session_duration = 7200 }`, "plan.json": plan(was)})
		report := why(t, loader.Request{Input: filepath.Join(dir, "plan.json"), ConfigDir: dir}, analysis.Options{Before: before})
		all, certain := causesOf(report, "aws_iam_role.r")
		if doubted := strings.Contains(report.Basis, "do not follow"); len(all) != 1 || (len(certain) == 1) != isDefault || doubted == isDefault {
			t.Errorf("from %s: got the causes %q, of which %q are certain. %s", was, all, certain, report.Basis)
		}
	}
}
