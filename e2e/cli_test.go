//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/assets"
)

func TestCommandLines(t *testing.T) {
	for _, test := range []struct {
		name, line string
		code       int
		want       []string
	}{
		{"cluster-image", "plan.json --config after", 0, []string{"plan · 4 to replace", "-/+ aws_instance.node[0]"}},
		{"cluster-image", "list after", 0, []string{"prediction · 4 to create"}},
		{"cluster-image", "list state.json", 0, []string{"state · 4 objects"}},
		{"cluster-image", "list plan.json", 0, []string{"--config DIR"}},
		{"cluster-image", "list plan.json --format markdown", 0, []string{"| `-/+` replace | `null_resource.join` |"}},
		{"cluster-image", "list plan.json --fail-on delete", 0, nil},
		{"cluster-image", "list plan.json --fail-on replace,delete", 2, []string{"replace aws_instance.node[0]"}},
		{"cluster-image", "list plan.json --fail-on explode", 1, []string{"the choices are"}},
		{"cluster-image", "-chdir=before list -state=../state.json -replace=null_resource.join", 0, []string{"1 to replace"}},
		{"cluster-image", "list before -destroy", 0, []string{"4 to delete", "imagined apply"}},
		{"cluster-image", "list before -replace=null_resource.jion", 1, []string{`Did you mean "null_resource.join"?`}},
		{"count-shift", `list after -var=queues=["a"]`, 0, []string{"1 to create"}},
		{"count-shift", "list after --var queus=1", 0, []string{`Did you mean "queues"?`}},
		{"count-shift", "lsit", 1, []string{`Did you mean "list"?`}},
		{"count-shift", "list missing.json", 1, []string{"missing.json"}},
		{"count-shift", "list apply.jsonl", 1, []string{"show -json"}},
		{"invalid-cycle", "list after", 1, []string{"Cycle", "main.tf:"}},
		{"invalid-syntax", "list after", 1, []string{"Unclosed configuration block", "main.tf:1"}},
		{"invalid-reference", "list after", 0, []string{"Reference to undeclared resource"}},
		{"invalid-reference", "check after", 1, []string{"main.tf:4", "1 error"}},
		{"no-changes", "check after", 0, []string{"0 errors"}},
	} {
		t.Run(test.line, func(t *testing.T) { execute(t, inCase(test.name, test.line)).says(test.code, test.want...) })
	}
}

func TestListAgreesWithEveryRecordedPlan(t *testing.T) {
	plans, _ := filepath.Glob("../testdata/cases/*/plan.json")
	if len(plans) == 0 {
		t.Fatal("no recorded plans")
	}
	for _, name := range plans {
		var real struct {
			Changes []struct {
				Address, Deposed string
				Change           struct{ Actions []string }
			} `json:"resource_changes"`
		}
		text, _ := os.ReadFile(name)
		if err := json.Unmarshal(text, &real); err != nil {
			t.Fatal(err)
		}
		var listed struct {
			Changes []struct {
				Address, Deposed string
				Actions          []string
			}
		}
		execute(t, inCase(filepath.Base(filepath.Dir(name)), "list plan.json --config after --format json")).says(0).decode(&listed)
		var got, want []string
		for _, change := range listed.Changes {
			got = append(got, change.Address+change.Deposed+strings.Join(change.Actions, ","))
		}
		for _, change := range real.Changes {
			want = append(want, change.Address+change.Deposed+strings.Join(change.Change.Actions, ","))
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s: listed %q, want %q", name, got, want)
		}
	}
}

func TestPipedInputIsTheDefault(t *testing.T) {
	plan, _ := os.ReadFile("../testdata/cases/count-shift/plan.json")
	l := launch{dir: t.TempDir(), args: []string{"list"}, stdin: strings.NewReader(string(plan))}
	execute(t, l).says(0, "2 to replace")
	l.stdin = strings.NewReader("")
	execute(t, l).says(1, "empty")
	l.dir, l.stdin = "../testdata/cases/count-shift/after", strings.NewReader("")
	execute(t, l).says(0, "Standard input is empty", "3 to create")
}

func TestEveryDemoOpensCleanly(t *testing.T) {
	for _, demo := range assets.Demos {
		if done := execute(t, launch{dir: t.TempDir(), args: []string{"demo", demo.Name}}).says(0, "demo "+demo.Name+" · plan"); done.stderr != "" {
			t.Errorf("%s: %s", demo.Name, done.stderr)
		}
	}
}

func TestASecretIsHiddenInTheLineThatAnErrorQuotes(t *testing.T) {
	done := execute(t, inFolder(t, map[string]string{
		"main.tf":          "variable \"pin\" {\n  type = number\n  sensitive = true\n}\n",
		"terraform.tfvars": `pin = "x\u0037"`,
	}, "check")).says(1, "terraform.tfvars:1", "pin = (sensitive)")
	if strings.Contains(done.stdout, "u0037") {
		t.Error(done.stdout)
	}
}

func TestACommonWordAsASecretHidesNoMoreThanItMust(t *testing.T) {
	execute(t, inFolder(t, map[string]string{"main.tf": `
provider "aws" { secret_key = "test" }
variable "user" {
  default   = "root"
  sensitive = true
}
resource "aws_instance" "a" {
  ami  = "ami-test"
  tags = { User = "root" }
  root_block_device { volume_size = 40 }
}`}, "list --format json")).says(0, `"ami": "ami-test"`, `"volume_size": 40`, `"User": "(sensitive)"`)
}

func TestAModuleSourceTakesAVariableFromAnywhere(t *testing.T) {
	files := map[string]string{
		"main.tofu":   "variable \"kind\" { default = \"a\" }\nmodule \"m\" { source = \"./${var.kind}\" }\n",
		"a/main.tf":   `resource "terraform_data" "from_a" {}`,
		"b/main.tf":   `resource "terraform_data" "from_b" {}`,
		"pick.tfvars": `kind = "b"`,
	}
	execute(t, inFolder(t, files, "list")).says(0, "from_a")
	execute(t, inFolder(t, files, "list --var kind=b")).says(0, "from_b")
	execute(t, inFolder(t, files, "list --var-file pick.tfvars")).says(0, "from_b")
	fromEnvironment := inFolder(t, files, "list")
	fromEnvironment.env = []string{"TF_VAR_kind=b"}
	execute(t, fromEnvironment).says(0, "from_b")
}
