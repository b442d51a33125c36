package differential

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"planwalk/cli"
	"planwalk/model"
)

// editsPerEstate share one apply.
const editsPerEstate = 20

// TestNoRealChangePassesTheGate gives planwalk only git, and the engine its states, workspaces and variables.
func TestNoRealChangePassesTheGate(t *testing.T) {
	first := setting(t, "PLANWALK_FIRST_SEED", 0)
	for i := range (setting(t, "PLANWALK_EDITS", 80) + editsPerEstate - 1) / editsPerEstate {
		t.Run(strconv.Itoa(first+i), func(t *testing.T) {
			t.Parallel()
			tryEdits(t, first+i)
		})
	}
}

func tryEdits(t *testing.T, seed int) {
	e, engine := generateEstate(seed), []model.Engine{model.Terraform, model.Tofu}[seed%2]
	requireEngine(t, engine)
	clone, applied := t.TempDir(), t.TempDir()
	writeFiles(t, clone, e.files)
	for _, args := range [][]string{{"init", "-q", "-b", "main"}, {"add", "-A"}, {"commit", "-q", "-m", "Applied"}} {
		git := exec.CommandContext(t.Context(), "git", append([]string{"-C", clone, "-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false"}, args...)...)
		must(t, git.Run())
	}
	writeFiles(t, applied, e.files)
	for _, d := range e.runs {
		setup := run{t, recording{Engine: engine}, filepath.Join(applied, d.dir)}
		_, err := setup.engine("init", "-no-color")
		if must(t, err); d.workspace != "" {
			_, err = setup.engine("workspace", "new", d.workspace)
			must(t, err)
		}
	}
	_, err := e.apply(t, engine, applied)
	must(t, err)
	gates := [][]string{{"create", "update", "replace", "delete"}, {"replace", "delete"}}
	passing, refused := 0, 0
	for range editsPerEstate {
		files, about := e.edit()
		switchFiles(t, clone, e.files, files)
		passed := slices.DeleteFunc(slices.Clone(gates), func(verbs []string) bool { return !passes(t, clone, verbs) })
		switchFiles(t, clone, files, e.files)
		if len(passed) == 0 { // No plan could prove that wrong.
			continue
		}
		passing++
		work := t.TempDir()
		must(t, os.CopyFS(work, os.DirFS(applied)))
		switchFiles(t, work, e.files, files)
		done, err := e.apply(t, engine, work)
		if err != nil {
			refused++
		}
		for _, verbs := range passed {
			if at := slices.IndexFunc(verbs, func(verb string) bool { return done[verb] != "" }); at >= 0 {
				t.Errorf("seed %d: %s, and --fail-on %s passes, but %s would %s %s", seed, about, strings.Join(verbs, ","), engine, verbs[at], done[verbs[at]])
			}
		}
	}
	t.Logf("%d of %d edits passed a gate; %s refused %d of those", passing, editsPerEstate, engine, refused)
	if t.Failed() {
		for _, name := range slices.Sorted(maps.Keys(e.files)) {
			t.Logf("%s:\n%s", name, e.files[name])
		}
	}
}

func switchFiles(t *testing.T, dir string, from, to map[string]string) {
	for name := range from {
		if _, stays := to[name]; !stays {
			must(t, os.Remove(filepath.Join(dir, name)))
		}
	}
	for name, text := range to {
		if from[name] != text {
			write(t, filepath.Join(dir, name), []byte(text))
		}
	}
}

func passes(t *testing.T, dir string, verbs []string) bool {
	var report bytes.Buffer
	command := cli.Command()
	command.SetArgs([]string{"review", dir, "--before", "main", "--format", "json", "--fail-on", strings.Join(verbs, ",")})
	command.SetOut(&report)
	command.SetErr(io.Discard)
	err := command.ExecuteContext(t.Context())
	if !json.Valid(report.Bytes()) {
		t.Fatalf("review gives no report: %v", err)
	}
	return err == nil
}

// apply runs every deployment, so that each meets the new outputs of those before it. It gives an address for each action that was planned.
func (e *estate) apply(t *testing.T, engine model.Engine, dir string) (map[string]string, error) {
	done := map[string]string{}
	for _, d := range e.runs {
		command := exec.CommandContext(t.Context(), string(engine), append([]string{"apply", "-auto-approve", "-json"}, d.args...)...)
		command.Dir = filepath.Join(dir, d.dir)
		command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1", "TF_INPUT=0", "TF_CLI_CONFIG_FILE="+os.DevNull, "TF_WORKSPACE="+d.workspace)
		log, err := command.Output()
		if err != nil {
			return done, fmt.Errorf("%s: %w\n%s", d.dir, err, log)
		}
		for line := range bytes.Lines(log) {
			var message struct {
				Change struct {
					Action   string
					Resource struct{ Addr string }
				}
			}
			must(t, json.Unmarshal(line, &message))
			done[message.Change.Action] = fmt.Sprintf("%s in %v", message.Change.Resource.Addr, d)
		}
	}
	return done, nil
}
