package fix_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"go.yaml.in/yaml/v3"

	"planwalk/analysis"
	"planwalk/repo/fix"
)

// fixCase is an entry of testdata/cases.yaml, which describes the fields.
type fixCase struct {
	Files             map[string]string
	Edit, Adds, Never []string
	Name, Left, Then  string
	Untidy            bool
}

func eachCase(t *testing.T, test func(*testing.T, fixCase)) {
	text, err := os.ReadFile("testdata/cases.yaml")
	must(t, err)
	var cases map[string]fixCase
	must(t, yaml.Unmarshal(text, &cases))
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { t.Parallel(); test(t, c) })
	}
}

func (c fixCase) after() map[string]string {
	files := maps.Clone(c.Files)
	files["main.tf"] = strings.NewReplacer(c.Edit...).Replace(files["main.tf"])
	return files
}

// check holds a fix to the case, applies it, and holds what replan then gives to what the fix said.
func (c fixCase) check(t *testing.T, found *fix.Fix, replan func() *analysis.Analysis) {
	has := func(text string) bool { return strings.Contains(found.Patch, text) }
	if slices.ContainsFunc(c.Adds, func(text string) bool { return !has(text) }) || slices.ContainsFunc(c.Never, has) || c.Adds == nil && found.Patch != "" {
		t.Fatalf("want %q and none of %q in:\n%s\nleft out: %v", c.Adds, c.Never, found.Patch, found.Others)
	}
	if c.Left != "" && !slices.ContainsFunc(found.Others, func(e fix.Entry) bool { return strings.Contains(e.LeftOut, c.Left) }) {
		t.Errorf("nothing is left out for %q: %v", c.Left, found.Others)
	}
	if found.Patch == "" {
		return
	}
	apply(t, found)
	after := replan()
	if got, destroyed := actions(after); got != c.Then || destroyed != found.Outcome.Destroyed[1] {
		t.Errorf("the plan is %q, want %q (%s):\n%s", got, c.Then, found.Outcome, found.Patch)
	}
	for name, text := range after.Config.Sources {
		if !c.Untidy && string(hclwrite.Format(text)) != string(text) {
			t.Errorf("fmt would change %s:\n%s", name, text)
		}
	}
}

func TestAPatchDoesWhatItSays(t *testing.T) {
	eachCase(t, func(t *testing.T, c fixCase) {
		before, dir := write(t, t.TempDir(), c.Files), write(t, t.TempDir(), c.after())
		c.check(t, fixOf(t, open(t, dir, before), c.Name), func() *analysis.Analysis { return open(t, dir, before) })
	})
}

func TestTerraformPlansThePatchedCodeAsSaid(t *testing.T) {
	need(t, "terraform")
	eachCase(t, func(t *testing.T, c fixCase) {
		dir := write(t, applied(t, write(t, t.TempDir(), c.Files)), c.after())
		c.check(t, fixOf(t, planned(t, dir), c.Name), func() *analysis.Analysis { return planned(t, dir) })
	})
}

// TestRecordedPlans has Terraform plan the result too with PLANWALK_MOTO=1, which says that the providers are at hand.
func TestRecordedPlans(t *testing.T) {
	for name, want := range map[string][2]int{"count-shift": {3, 1}, "count-to-for-each": {3, 0}, "moved-into-module": {3, 1}, "deferred-read": {1, 0}} {
		t.Run(name, func(t *testing.T) {
			dir, recorded := t.TempDir(), filepath.Join("../../testdata/cases", name)
			must(t, os.CopyFS(dir, os.DirFS(filepath.Join(recorded, "after"))))
			for from, to := range map[string]string{"plan.json": "plan.json", "state.json": "terraform.tfstate"} {
				text, err := os.ReadFile(filepath.Join(recorded, from))
				must(t, err)
				write(t, dir, map[string]string{to: string(text)})
			}
			found := fixOf(t, open(t, filepath.Join(dir, "plan.json"), analysis.NoBefore), "")
			if apply(t, found); found.Outcome.Destroyed != want {
				t.Errorf("%s, want %v", found.Outcome, want)
			}
			if os.Getenv("PLANWALK_MOTO") == "1" {
				if got, destroyed := actions(planned(t, dir)); destroyed != want[1] {
					t.Errorf("Terraform plans %s", got)
				}
			}
		})
	}
}

func TestAHandEditIsWrittenIntoItsLine(t *testing.T) {
	const object = `{"id": "t", "name": "alerts", "display_name": %q, "tags": %s}`
	written, real := fmt.Sprintf(object, "old", `{"team": "a", "env": "prod"}`), fmt.Sprintf(object, "new", `{"team": "b", "env": "prod", "cost:centre": "7"}`)
	const change = `[{"address": "acme_topic.a", "mode": "managed", "type": "acme_topic", "name": "a", "change": {"actions": ["update"], "before": %s, "after": %s}}]`
	dir := write(t, t.TempDir(), map[string]string{
		"main.tf": "locals { env = \"prod\" }\nresource \"acme_topic\" \"a\" {\n  name         = \"alerts\"\n  display_name = \"old\" # shown\n  tags = {\n    team = \"a\"\n    env  = local.env\n  }\n}\n",
		"plan.json": `{"format_version": "1.2", "planned_values": {}, "resource_drift": ` + fmt.Sprintf(change, written, real) + `, "resource_changes": ` + fmt.Sprintf(change, real, written) +
			`, "prior_state": {"values": {"root_module": {"resources": [{"address": "acme_topic.a", "mode": "managed", "type": "acme_topic", "name": "a", "values": ` + real + `}]}}}}`,
	})
	found := fixOf(t, open(t, filepath.Join(dir, "plan.json"), analysis.NoBefore), "acme_topic.a")
	for _, line := range []string{`+  display_name = "new" # shown`, `+    team          = "b"`, `+    env           = local.env`, `+    "cost:centre" = "7"`} {
		if !strings.Contains(found.Patch, line) || found.Outcome.String() != "1 updated → 0" {
			t.Errorf("%s, with no %s in:\n%s%v", found.Outcome, line, found.Patch, found.Others)
		}
	}
}

// BenchmarkFix reports how many times as long as `why` it takes to fix 2,000 renamed instances.
func BenchmarkFix(b *testing.B) {
	version := func(prefix string) string {
		var items strings.Builder
		for i := range 2000 {
			fmt.Fprintf(&items, "    %s%d = \"v%[2]d\"\n", prefix, i)
		}
		return write(b, b.TempDir(), map[string]string{"main.tf": "resource \"terraform_data\" \"r\" {\n  for_each = {\n" + items.String() + "  }\n  triggers_replace = each.value\n}\n"})
	}
	before, after := version("old"), version("new")
	var why, whole time.Duration
	for b.Loop() {
		start := time.Now()
		a := open(b, after, before)
		_, err := a.Why()
		must(b, err)
		why += time.Since(start)
		found := fixOf(b, a, "")
		if whole += time.Since(start); found.Outcome.Destroyed != [2]int{2000, 0} {
			b.Fatal(found.Outcome)
		}
	}
	b.ReportMetric(float64(whole)/float64(why), "fix/why")
}

func TestAReadWhoseAnswerIsNotOnRecordLeavesItsReaderInDoubt(t *testing.T) {
	const object = `{"mode": "managed", "type": "terraform_data", "name": %q, "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": %s}]}`
	dir := write(t, t.TempDir(), map[string]string{
		"main.tf": `resource "terraform_data" "network" { input = "two" }
data "aws_region" "here" {
  depends_on = [terraform_data.network]
}
resource "terraform_data" "server" { triggers_replace = data.aws_region.here.region }
`,
		"terraform.tfstate": `{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "l", "resources": [` + fmt.Sprintf(object, "network", `{"id": "n", "input": {"value": "one", "type": "string"}}`) + "," +
			fmt.Sprintf(object, "server", `{"id": "s", "triggers_replace": {"value": "us-east-1", "type": "string"}}`) + "]}",
	})
	found := fixOf(t, open(t, dir, analysis.NoBefore), "")
	if !strings.Contains(found.Patch, "-  depends_on") || found.Outcome.String() != "1 destroyed → 0, with 1 object in doubt" {
		t.Errorf("%s:\n%s%v", found.Outcome, found.Patch, found.Others)
	}
}
