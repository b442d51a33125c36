package cli

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/cli/report"
	"planwalk/display"
)

func runWhy(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	root := Command()
	root.SetOut(&out)
	root.SetArgs(append([]string{"why", filepath.Join(dir, "plan.json"), "--config", filepath.Join(dir, "after")}, args...))
	if err := root.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWhyFitsItsWidthAndPutsCertainCausesFirst(t *testing.T) {
	plans, _ := filepath.Glob("../explain/testdata/*/plan.json")
	if len(plans) == 0 {
		t.Fatal("no cases")
	}
	for _, plan := range plans {
		text := runWhy(t, filepath.Dir(plan), "--before", "none")
		for _, line := range strings.Split(text, "\n")[1:] {
			if display.Width(line) > report.WhyWidth {
				t.Errorf("%s: too wide: %s", plan, line)
			}
		}
		text, _, _ = strings.Cut(text, "On every plan")
		if possible := strings.Index(text, "○"); possible >= 0 && strings.Contains(text[possible:], "●") {
			t.Errorf("%s: a certain cause follows a possible one:\n%s", plan, text)
		}
	}
}

func TestWhyDrawsASharedBranchOnce(t *testing.T) {
	const dir = "../explain/testdata/list-insert"
	text := runWhy(t, dir, "--before", dir+"/before")
	if strings.Count(text, "terraform_data.whole.triggers_replace") != 1 || strings.Count(text, "and on as above") != 1 {
		t.Error(text)
	}
}

func TestWhyOfALocalKeepsWhatPassesThroughIt(t *testing.T) {
	const dir = "../explain/testdata/map-keys"
	text := runWhy(t, dir, "--before", dir+"/before", "local.zipped")
	if !strings.HasPrefix(text, "1 cause explains 1 replacement") || !strings.Contains(text, "local.zipped reaches 1 block") {
		t.Error(text)
	}
}

func TestWhyAsMarkdownFoldsAdviceAndAlternatives(t *testing.T) {
	text := runWhy(t, "../testdata/cases/variable-chain", "--before", "none", "--format", "markdown")
	for _, want := range []string{"#### `var.release` may have changed (possible)", "<summary>What you can do", "<summary>Less likely"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}
