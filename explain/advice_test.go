package explain_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"planwalk/analysis"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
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
			a := open(t, engine.plan(), analysis.Options{Before: writeFiles(t, t.TempDir(), c.files(c.Before))})
			report, err := a.Why()
			must(t, err)
			if c.Clashes {
				if _, err := engine.run("apply", "plan.tfplan"); err == nil {
					t.Error("the apply succeeds, though the names were said to clash")
				}
			}
			take(t, a, engine.dir, c.check(t, report))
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

// take makes the edits of some advice in a folder.
func take(t *testing.T, a *analysis.Analysis, dir string, advice []cause.Advice) {
	var cures []*cure.Cure
	for _, one := range advice {
		cures = append(cures, one.Cure)
	}
	texts, err := cure.Together(cures).Texts(a.Config.Sources)
	must(t, err)
	for name, text := range texts {
		writeFiles(t, dir, map[string]string{name: string(text)})
	}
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
