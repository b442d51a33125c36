package explain_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"go.yaml.in/yaml/v3"

	"planwalk/analysis"
	"planwalk/explain/cause"
)

// adviceCase is an entry of testdata/advice.yaml, which describes the fields.
type adviceCase struct {
	Before, Module, Take, Then string
	Edit, Never, Says          []string
	Clashes                    bool
}

func adviceCases(t *testing.T) (cases map[string]adviceCase) {
	must(t, yaml.Unmarshal([]byte(readFile(t, "testdata/advice.yaml")), &cases))
	return cases
}

func (c adviceCase) files(source string) map[string]string {
	return map[string]string{"main.tf": source, "app/main.tf": c.Module}
}

func (c adviceCase) after() string { return strings.NewReplacer(c.Edit...).Replace(c.Before) }

// check holds a report to the case, and returns the advice to take.
func (c adviceCase) check(t *testing.T, report *analysis.Why) (taken []cause.Advice) {
	t.Helper()
	var said []string
	for _, group := range report.Groups {
		said = slices.Concat(said, []string{group.Sentence()}, group.Warnings, group.Notes)
		for _, advice := range group.Advice {
			if said = append(said, advice.Title); c.Take != "" && strings.Contains(advice.Title, c.Take) {
				taken = append(taken, advice)
			}
		}
	}
	text := strings.Join(said, "\n")
	has := func(words string) bool { return strings.Contains(text, words) }
	if len(report.Groups) != 1 || c.Take != "" && taken == nil || slices.ContainsFunc(c.Never, has) || slices.ContainsFunc(c.Says, func(words string) bool { return !has(words) }) {
		t.Fatalf("want one cause that says %q and %q, and none of %q. Got %d:\n%s", c.Take, c.Says, c.Never, len(report.Groups), text)
	}
	return taken
}

func TestOneEditIsOneCauseWithSoundAdvice(t *testing.T) {
	for name, c := range adviceCases(t) {
		t.Run(name, func(t *testing.T) { c.check(t, predicted(t, c.files(c.Before), c.files(c.after()))) })
	}
}

// TestAdviceWorksWhenTaken applies each case, edits it, does as the advice says, and has Terraform plan and apply the result.
// The cases with AWS resources run with PLANWALK_MOTO=1, and need moto_server and the provider.
func TestAdviceWorksWhenTaken(t *testing.T) {
	needTerraform(t)
	var mock []string
	if os.Getenv("PLANWALK_MOTO") == "1" {
		mock = startMoto(t)
	}
	for name, c := range adviceCases(t) {
		t.Run(name, func(t *testing.T) {
			if c.Take == "" || strings.Contains(c.Before+c.Module, "aws_") && mock == nil {
				t.Skip("there is nothing to take, or no mock to take it against")
			}
			t.Parallel()
			engine := terraform{t, writeFiles(t, t.TempDir(), c.files(c.Before)), mock}
			engine.must("init")
			engine.must("apply", "-auto-approve")
			writeFiles(t, engine.dir, c.files(c.after()))
			engine.must("get")
			for _, advice := range c.check(t, why(t, engine.plan(), analysis.Options{Before: writeFiles(t, t.TempDir(), c.files(c.Before))})) {
				if c.Clashes {
					if _, err := engine.run("apply", "plan.tfplan"); err == nil {
						t.Error("the apply succeeds, though the names were said to clash")
					}
				}
				take(t, engine.dir, advice)
			}
			var actions []string
			for _, change := range open(t, engine.plan(), analysis.Options{}).Plan.Changes {
				if !change.Actions.Idle() {
					actions = append(actions, change.Actions.Symbol()+" "+change.Label())
				}
			}
			if got := strings.Join(actions, ", "); got != c.Then {
				t.Errorf("Terraform plans %q, want %q:\n%s", got, c.Then, readFile(t, engine.dir+"/main.tf"))
			}
			engine.must("apply", "plan.tfplan")
		})
	}
}

// take edits a configuration as a user would who does what the advice says.
func take(t *testing.T, dir string, advice cause.Advice) {
	source, module := readFile(t, dir+"/main.tf"), readFile(t, dir+"/app/main.tf")
	dependsOn := regexp.MustCompile(`depends_on += .*`)
	switch swap := regexp.MustCompile(`^Write (\S+) in place of (\S+) at`).FindStringSubmatch(advice.Title); {
	case swap != nil:
		source = strings.Replace(source, swap[2], swap[1], 1)
	case strings.HasPrefix(advice.Title, "Drop"):
		source = dependsOn.ReplaceAllString(source, "")
	case strings.HasPrefix(advice.Title, "Narrow"):
		parts := regexp.MustCompile(`(?m)^[^#\n].*`).FindAllString(advice.HCL, -1)
		source, module = dependsOn.ReplaceAllLiteralString(source, parts[0]), parts[1]+"\n"+strings.Replace(module, "# must wait", parts[2], 1)
	case strings.Contains(advice.HCL, "moved {"):
		source = following(source, advice.HCL)
	default:
		source = merged(t, source, advice.HCL)
	}
	writeFiles(t, dir, map[string]string{"main.tf": source, "app/main.tf": module})
}

func merged(t *testing.T, source, advice string) string {
	parse := func(text string) *hclwrite.File {
		file, diagnostics := hclwrite.ParseConfig([]byte(text+"\n"), "main.tf", hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatalf("%v in:\n%s", diagnostics, text)
		}
		return file
	}
	var merge func(into, from *hclwrite.Body)
	merge = func(into, from *hclwrite.Body) {
		for name, argument := range from.Attributes() {
			into.RemoveAttribute(strings.TrimSuffix(name, "_prefix"))
			into.SetAttributeRaw(name, argument.Expr().BuildTokens(nil))
		}
		for _, block := range from.Blocks() {
			target := into.FirstMatchingBlock(block.Type(), block.Labels())
			if target == nil {
				target = into.AppendNewBlock(block.Type(), block.Labels())
			}
			merge(target.Body(), block.Body())
		}
	}
	file := parse(source)
	merge(file.Body(), parse(advice).Body())
	return string(file.Bytes())
}

func TestAnUncertainChangeBlamesOnlyWhatWasEdited(t *testing.T) {
	const source = `data "acme_bucket" "logs" { name = "logs" }
resource "acme_service" "a" {
  logging {
    bucket = data.acme_bucket.logs.name
    region = data.acme_bucket.logs.region
    path   = "/requests"
  }
  size = 1
}`
	report := predicted(t, map[string]string{"main.tf": source}, map[string]string{"main.tf": strings.Replace(source, "size = 1", "size = 2", 1)})
	checkExact(t, report, "acme_service.a", []string{"expression main.tf:8"}, nil)
}
