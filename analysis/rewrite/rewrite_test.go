package rewrite_test

import (
	"fmt"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/analysis/rewrite"
	"planwalk/inspect/changes"
	"planwalk/model"
)

func edit(t *testing.T, edits ...string) (e analysis.Edit) {
	t.Helper()
	for _, text := range edits {
		parts := strings.SplitN(text, " ", 3)
		block, err := model.ParseTarget(parts[0])
		if err != nil {
			t.Fatal(err)
		}
		e = e.Rewriting(rewrite.Rewrite{Block: rewrite.BlockOf(block), Name: parts[1], Text: parts[2]})
	}
	return e
}

func actions(a *analysis.Analysis) (text string) {
	for _, change := range a.Plan.Changes {
		text += fmt.Sprintln(change.Actions.Symbol(), change.Address, change.Certain())
	}
	return text
}

func TestARewriteGivesWhatSavingTheSameEditWould(t *testing.T) {
	const (
		a = "resource \"terraform_data\" \"a\" {\r\n  count = %s # how many\r\n  triggers_replace = %s\r\n}\n"
		b = "resource \"terraform_data\" \"b\" {%s}\n"
		c = "resource \"aws_instance\" \"c\" {\n  ami = \"é\"\n  instance_type = \"t3.micro\"\n  root_block_device { encrypted = %s }\n}\n"
	)
	source := func(count, triggers, inB, encrypted string) string {
		return fmt.Sprintf(a+b+c, count, triggers, inB, encrypted)
	}
	const heredoc, input = "<<E\r\nx\r\nE", " input = length(terraform_data.a) "
	before := source("(1 + 1)", heredoc, input, "false")
	for after, edits := range map[string][]string{
		source("3", heredoc, input, "false"):      {"terraform_data.a[0] count 9", "terraform_data.a count 3"},
		source("1", `"y"`, input, "false"):        {"terraform_data.a count 1", `terraform_data.a triggers_replace "y"`},
		source("(1 + 1)", heredoc, input, "true"): {"aws_instance.c root_block_device[0].encrypted true"},
		source("(1 + 1)", heredoc, "\ncount = 2\ntriggers_replace = 1\ninput = 7\n", "false"): {
			"terraform_data.b count 2", "terraform_data.b triggers_replace 1", "terraform_data.b input 7",
		},
	} {
		opened := analysistest.Applying(t, "", before, analysis.Options{})
		supposed, err := opened.WhatIf(edit(t, edits...))
		if err != nil {
			t.Fatal(err)
		}
		got, want := actions(supposed), actions(analysistest.Applying(t, before, after, analysis.Options{}))
		if got != want || supposed.Diagnostics.HasErrors() || len(changes.Differences(supposed, opened)) == 0 {
			t.Errorf("%q gives\n%s%v\nwant\n%s", edits, got, supposed.Diagnostics, want)
		}
		if undone, err := supposed.WhatIf(analysis.Edit{}); err != nil || actions(undone) != actions(opened) {
			t.Errorf("%q is not undone: %v", edits, err)
		}
	}
}

func TestOnlyOneExpressionIsTaken(t *testing.T) {
	opened := analysistest.Applying(t, "", `resource "terraform_data" "a" {}`, analysis.Options{})
	for _, text := range []string{"two words", "1\n}\nresource \"terraform_data\" \"b\" {", `"open`, ""} {
		if _, err := opened.WhatIf(edit(t, "terraform_data.a input "+text)); err == nil || !strings.Contains(err.Error(), "Type one expression") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestASecretIsNeitherOfferedNorSpelled(t *testing.T) {
	opened := analysistest.Applying(t, "", "resource \"aws_db_instance\" \"a\" {\n  instance_class = \"small\"\n  password = \"old-walrus\"\n}\n", analysis.Options{})
	e := edit(t, `aws_db_instance.a password "pw"`, `aws_db_instance.a instance_class "large"`)
	block := e.Rewrites[0].Block
	supposed, err := opened.WhatIf(e)
	if err != nil {
		t.Fatal(err)
	}
	text := fmt.Sprint(rewrite.Arguments(opened.Stack, block, opened.Schema(block.Resource)), supposed.Suppositions(), supposed.Source("main.tf"))
	if strings.Contains(text, "walrus") || strings.Contains(text, `"pw"`) || !strings.Contains(text, `aws_db_instance.a.instance_class = "large"`) {
		t.Error(text)
	}
}
