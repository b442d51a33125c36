package differential

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/model"
)

// verdict is a configuration, and the engines whose `init` or `plan` refuses it.
type verdict struct {
	name, refusedBy string
	files           map[string]string
}

func readVerdicts(t *testing.T) (verdicts []verdict) {
	text, err := os.ReadFile("testdata/verdicts.txt")
	must(t, err)
	for _, section := range strings.Split("\n"+string(text), "\n== ")[1:] {
		header, body, _ := strings.Cut(section, "\n")
		v := verdict{files: map[string]string{}}
		v.name, v.refusedBy, _ = strings.Cut(header, " refused by:")
		for _, file := range strings.Split("\n-- main.tf --\n"+body, "\n-- ")[1:] {
			if name, content, _ := strings.Cut(file, " --\n"); content != "" {
				v.files[name] = content + "\n"
			}
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

func TestCheckErrsWhereTheEnginesDo(t *testing.T) {
	for _, v := range readVerdicts(t) {
		for _, engine := range []model.Engine{model.Terraform, model.Tofu} {
			r := recording{dir: t.TempDir(), Engine: engine}
			writeFiles(t, r.path("after"), v.files)
			diagnostics := r.predict(t, r.loadStateless(t), analysis.Options{Before: analysis.NoBefore}).Diagnostics
			if refused := strings.Contains(v.refusedBy, string(engine)); diagnostics.HasErrors() != refused {
				t.Errorf("%s: %s refuses it: %v; planwalk says: %v", v.name, engine, refused, diagnostics.Errs())
			}
		}
	}
}

// TestVerdictsAreTheEngines records nothing: it fails where the file is wrong.
func TestVerdictsAreTheEngines(t *testing.T) {
	if setting(t, "PLANWALK_VERDICTS", 0) == 0 {
		t.Skip("set PLANWALK_VERDICTS=1, with both engines and their providers at hand")
	}
	for _, v := range readVerdicts(t) {
		for _, engine := range []string{"terraform", "tofu"} {
			dir := t.TempDir()
			writeFiles(t, dir, v.files)
			refused := exec.Command(engine, "-chdir="+dir, "init").Run() != nil || exec.Command(engine, "-chdir="+dir, "plan", "-input=false").Run() != nil
			if refused != strings.Contains(v.refusedBy, engine) {
				t.Errorf("%s: %s refuses it: %v", v.name, engine, refused)
			}
		}
	}
}
