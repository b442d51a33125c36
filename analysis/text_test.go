package analysis_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/display"
	"planwalk/loader"
	"planwalk/model"
)

const sizedQueue = `
variable "env" { default = "dev" }
variable "size" { default = 1 }
resource "null_resource" "queue" {
  triggers = { name = "q-${var.env}", size = var.size, team = "core" }
}
resource "terraform_data" "tag" { input = var.env }
resource "terraform_data" "other" { input = "for ${var.size}" }
`

func queueText(newSize, more string, updates int) string {
	return fmt.Sprintf(`Terraform will perform the following actions:
  # null_resource.queue must be replaced
-/+ resource "null_resource" "queue" {
      ~ id       = "1" -> (known after apply)
      ~ triggers = { # forces replacement
          ~ "size" = "0" -> "%s"
            # (2 unchanged elements hidden)
        }
    }
%s
Plan: 1 to add, %d to change, 1 to destroy.
`, newSize, more, updates)
}

func TestATextIsFilledInOnlyWhereTheHCLAgreesWithIt(t *testing.T) {
	const tag = "  # terraform_data.tag will be updated in-place\n  ~ resource \"terraform_data\" \"tag\" {\n      ~ input = \"x\" -> \"prod\"\n    }"
	for _, c := range []struct{ name, text, varFile, triggers, other, gaps string }{
		{"it agrees", queueText("1", "", 0), "", `{ name = "q-dev", size = "1", team = "core" }`, `"for 1"`, "text"},
		{"a variable was passed", queueText("7", "", 0), "", `{ size = "7", team = "core" }`, "null", "text variable"},
		{"the text shows a variable", queueText("1", tag, 1), "", `{ name = "q-prod", size = "1", team = "core" }`, `"for 1"`, "text"},
		{"that points to a file", queueText("7", tag, 1), "env = \"prod\"\nsize = 7\n", `{ name = "q-prod", size = "7", team = "core" }`, `"for 7"`, "text"},
	} {
		dir := t.TempDir()
		for name, text := range map[string]string{"main.tf": sizedQueue, "plan.log": c.text, "prod.tfvars": c.varFile} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		a := analysistest.OpenRequest(t, loader.Request{Input: filepath.Join(dir, "plan.log")}, analysis.Options{})
		kinds := map[model.GapKind]bool{}
		for _, gap := range a.Gaps {
			kinds[gap.Kind] = true
		}
		gaps := strings.NewReplacer("map[", "", ":true", "", "]", "").Replace(fmt.Sprint(kinds))
		triggers := display.Value(model.Attribute("triggers").In(a.Plan.Changes[0].After.Get()))
		other := display.Value(model.Attribute("input").In(a.Plan.Changes[1].After.Get()))
		if triggers != c.triggers || other != c.other || gaps != c.gaps {
			t.Errorf("%s: got %s, %s and gaps %q", c.name, triggers, other, gaps)
		}
		whatIf, err := a.WhatIf(analysis.Edit{Destroy: true})
		if err != nil || whatIf.Hidden() != model.AnyVerb {
			t.Errorf("%s: a what-if takes the text for a whole state: %v", c.name, err)
		}
	}
}
