package explain_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/model"
)

// TestMovesSpareTheObjects applies each kind of moved advice, and has Terraform plan the result.
func TestMovesSpareTheObjects(t *testing.T) {
	needTerraform(t)
	// What is still destroyed is what the edit really takes away.
	for name, gone := range map[string][]string{
		"rename":        nil,
		"rename-chain":  nil,
		"into-module":   nil,
		"to-for-each":   nil,
		"twin-block":    nil,
		"renamed-key":   {`terraform_data.q["db"]`},
		"shift-insert":  nil,
		"shift-objects": {"terraform_data.q[0]"},
		"shift-hashed":  {"terraform_data.q[0]"},
		"shift-module":  {"module.m[1].terraform_data.x"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, dir := recorded{dir: filepath.Join("testdata", name)}, t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS(r.path("after"))))
			source := readFile(t, r.path("after/main.tf"))
			for _, advice := range movingAdvice(why(t, r.plan(), analysis.Options{Before: analysis.NoBefore})) {
				source = following(source, advice)
			}
			writeFiles(t, dir, map[string]string{"main.tf": source, "terraform.tfstate": readFile(t, r.path("state.json"))})
			if got := destroyed(t, dir); !slices.Equal(got, gone) {
				t.Errorf("Terraform destroys %q, want %q:\n%s", got, gone, source)
			}
		})
	}
}

func readFile(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

func movingAdvice(report *analysis.Why) []string {
	var all []string
	for _, e := range report.Changes {
		for _, advice := range e.Advice {
			if strings.Contains(advice.HCL, "moved {") && !slices.Contains(all, advice.HCL) {
				all = append(all, advice.HCL)
			}
		}
	}
	return all
}

// following edits a file as a user would who does what the advice says.
func following(source, advice string) string {
	if forEach := regexp.MustCompile(`(for_each = .*) # in place of count`).FindStringSubmatch(advice); forEach != nil {
		source = regexp.MustCompile(`count +=.*`).ReplaceAllLiteralString(source, forEach[1])
	}
	for _, use := range regexp.MustCompile(`# each.value in place of (.*)`).FindAllStringSubmatch(advice, -1) {
		source = strings.ReplaceAll(source, use[1], "each.value")
	}
	// The advice leaves references by index to the user.
	source = strings.ReplaceAll(source, "terraform_data.q[0].id", `terraform_data.q["a1"].id`)
	_, blocks, _ := strings.Cut(advice, "moved {")
	return source + "\nmoved {" + blocks + "\n"
}

func destroyed(t *testing.T, dir string) (addresses []string) {
	engine := terraform{t, dir, []string{"TF_CLI_CONFIG_FILE=" + os.DevNull}}
	engine.must("get")
	for _, change := range open(t, engine.plan(), analysis.Options{}).Plan.Changes {
		if change.Actions.Has(model.Delete) {
			addresses = append(addresses, change.Address.String())
		}
	}
	return addresses
}
