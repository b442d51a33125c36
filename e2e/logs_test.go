//go:build unix

package e2e

import (
	"os"
	"strings"
	"testing"
)

const replacedText = `Terraform will perform the following actions:

  # terraform_data.app must be replaced
-/+ resource "terraform_data" "app" {
      ~ id               = "1" -> (known after apply)
      ~ triggers_replace = "net-old" -> "net-new"
    }

Plan: 1 to add, 0 to change, 1 to destroy.
`

const takesName = "variable \"name\" { default = \"net-new\" }\nresource \"terraform_data\" \"app\" { triggers_replace = var.name }\n"

func TestOneUnitsPlanFindsItsHCL(t *testing.T) {
	unit := func(name string) string {
		return "terraform { source = \"../mod\" }\ninputs = { name = \"" + name + "\" }\n"
	}
	files := map[string]string{
		"plan.log": replacedText, "new/app/plan.log": replacedText,
		"new/mod/main.tf": takesName, "new/app/terragrunt.hcl": unit("net-new"), "old/mod/main.tf": takesName, "old/app/terragrunt.hcl": unit("net-old"),
	}
	for _, input := range []string{"plan.log --config new/app", "new/app/plan.log"} {
		execute(t, inFolder(t, files, "why "+input+" --before old/app")).says(0, "terragrunt.hcl:2")
	}
}

func TestAMaskIsAGapAndNoCause(t *testing.T) {
	for _, values := range []string{`"***" -> "***"`, `"***-old" -> "***-new"`} {
		files := map[string]string{
			"plan.log": strings.Replace(replacedText, `"net-old" -> "net-new"`, values, 1),
			"main.tf":  takesName, "old/main.tf": strings.Replace(takesName, "net-new", "net-old", 1),
		}
		execute(t, inFolder(t, files, "why plan.log --before old")).says(0, "var.name changed", "has masked").neverSays("provider asks", "does not give")
		execute(t, inFolder(t, files, "why plan.log --before none")).says(0, "has masked").neverSays("provider asks", "default or upgrade")
	}
}

func TestAFolderOfPlansOpensAsStacks(t *testing.T) {
	plan, err := os.ReadFile("../testdata/cases/count-shift/plan.json")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"out/app/tfplan.json": string(plan), "out/net/tfplan.json": "", "out/report.json": `{"runs":2}`}
	execute(t, inFolder(t, files, "stacks out --fail-on forget")).says(2, "2 stacks", "net  failed")
	execute(t, inFolder(t, files, "list out")).says(1, "holds 2 plans: app and net")
	execute(t, inFolder(t, files, "list out --stack app")).says(0, "null_resource.queue")
}

func TestAPlanThatOnlyTakesAwayFitsItsHCL(t *testing.T) {
	for heading, sign := range map[string]string{"will no longer be managed by Terraform": ".", "will be destroyed": "-"} {
		text := "Terraform will perform the following actions:\n # terraform_data.gone " + heading + "\n " + sign + " resource \"terraform_data\" \"gone\" {}\n"
		execute(t, inFolder(t, map[string]string{"plan.log": text, "main.tf": takesName}, "list plan.log --config .")).says(0, "gone").neverSays("does not declare")
	}
}

func TestTheOldWordingOfADeferredReadIsHeldAgainstItsArguments(t *testing.T) {
	const text = `Terraform will perform the following actions:
  # data.x_y.z will be read during apply
  # (config refers to values not yet known)
 <= data "x_y" "z"  {
      + id   = (known after apply)
      + name = NAME
    }
  # terraform_data.first will be created
  + resource "terraform_data" "first" {
      + id = (known after apply)
    }
  # terraform_data.user must be replaced
-/+ resource "terraform_data" "user" {
      ~ triggers_replace = "1" -> (known after apply)
    }
Plan: 2 to add, 0 to change, 1 to destroy.
`
	for _, c := range []struct{ written, shown, want string }{
		{`"a"`, `"a"`, "depends_on"},
		{"terraform_data.first.id", "(known after apply)", "its arguments are not known"},
	} {
		hcl := "resource \"terraform_data\" \"first\" {}\nresource \"terraform_data\" \"user\" { triggers_replace = data.x_y.z.id }\n" +
			"data \"x_y\" \"z\" {\n  name = " + c.written + "\n  depends_on = [terraform_data.first]\n}\n"
		files := map[string]string{"plan.log": strings.Replace(text, "NAME", c.shown, 1), "main.tf": hcl}
		execute(t, inFolder(t, files, "why plan.log --before none")).says(0, c.want)
		execute(t, inFolder(t, map[string]string{"plan.log": files["plan.log"]}, "review plan.log")).neverSays("pending change")
	}
}
