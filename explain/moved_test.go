package explain_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"planwalk/analysis"
	"planwalk/explain/cause"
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
			a := open(t, r.plan(), analysis.Options{Before: analysis.NoBefore})
			report, err := a.Why()
			must(t, err)
			var free []cause.Advice
			for _, group := range report.Groups {
				free = append(free, slices.DeleteFunc(slices.Clone(group.Advice), func(one cause.Advice) bool { return one.Cure == nil || !one.Cure.Free })...)
			}
			take(t, a, dir, free)
			writeFiles(t, dir, map[string]string{"terraform.tfstate": readFile(t, r.path("state.json"))})
			if got := destroyed(t, dir); !slices.Equal(got, gone) {
				t.Errorf("Terraform destroys %q, want %q:\n%s", got, gone, readFile(t, dir+"/main.tf"))
			}
		})
	}
}

func readFile(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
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
