package differential

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/model"
)

// recording is what an engine did with a scenario. Its folder is laid out like a case under testdata/cases:
// case.json, before/, after/, state.json, plan.json, plan.txt and order.json, as far as the engine got.
type recording struct {
	dir      string
	About    string       `json:"about"`
	Engine   model.Engine `json:"engine"`
	PlanArgs []string     `json:"plan_args,omitempty"`
	// Refusal is the error that stopped the engine, if one did.
	Refusal string `json:"refusal,omitempty"`
	// PlanFails says that the engine saved a plan that it stopped, and NeedsRefresh that the plan answers drift.
	PlanFails    bool `json:"plan_fails,omitempty"`
	NeedsRefresh bool `json:"needs_refresh,omitempty"`
	// Unsure lists the changes that a prediction may doubt.
	Unsure []string `json:"unsure,omitempty"`
}

func (r recording) path(name string) string { return filepath.Join(r.dir, name) }

func (r recording) has(name string) bool {
	_, err := os.Stat(r.path(name))
	return err == nil
}

func (r recording) cycle() bool { return strings.Contains(r.Refusal, "Error: Cycle") }

func open(t *testing.T, dir string) recording {
	r := recording{dir: dir, Engine: model.Terraform}
	readJSON(t, r.path("case.json"), &r)
	return r
}

// record runs a seed, unless the cache has it. The folder's name holds a digest, so a changed generator misses.
func record(t *testing.T, seed int) recording {
	s, engine := generate(seed), []model.Engine{model.Terraform, model.Tofu}[seed%2]
	cache := os.Getenv("PLANWALK_SEED_CACHE")
	if cache == "" {
		cache = t.TempDir()
	}
	digest := sha256.Sum256(marshal(t, s))
	dir := filepath.Join(cache, fmt.Sprintf("%04d-%s-%x", seed, engine, digest[:4]))
	if r := (recording{dir: dir}); !r.has("case.json") {
		requireEngine(t, engine)
		r.About, r.Engine, r.PlanArgs = fmt.Sprintf("Generated from seed %d.", seed), engine, s.PlanArgs
		writeFiles(t, r.path("before"), s.Before)
		writeFiles(t, r.path("after"), s.After)
		if err := (run{t, r, t.TempDir()}).all(s); err != nil {
			r.Refusal = err.Error()
		}
		write(t, r.path("case.json"), marshal(t, r))
	}
	return open(t, dir)
}

func requireEngine(t *testing.T, engine model.Engine) {
	if _, err := exec.LookPath(string(engine)); err == nil {
		return
	}
	if os.Getenv("PLANWALK_REQUIRE_ENGINES") == "1" {
		t.Fatalf("%s is not on PATH", engine)
	}
	t.Skipf("%s is not on PATH", engine)
}

type run struct {
	t *testing.T
	recording
	work string
}

func (r run) all(s scenario) error {
	if s.Before != nil {
		if err := r.install(s.Before); err != nil {
			return err
		}
		if _, err := r.engine("apply", "-no-color", "-auto-approve"); err != nil {
			return err
		}
		r.damageState(s)
	}
	if err := r.install(s.After); err != nil {
		return err
	}
	// A plan whose apply graph has a cycle fails, and is saved all the same.
	text, refusal := r.engine(append([]string{"plan", "-no-color", "-out=plan.tfplan"}, s.PlanArgs...)...)
	if refusal == nil {
		write(r.t, r.path("plan.txt"), text)
	}
	plan, err := r.engine("show", "-json", "plan.tfplan")
	if err == nil {
		write(r.t, r.path("plan.json"), plan)
	}
	if refusal != nil || err != nil {
		return cmp.Or(refusal, err)
	}
	dot, err := r.engine("graph", "-plan=plan.tfplan")
	if err == nil {
		write(r.t, r.path("order.json"), marshal(r.t, engineOrder(r.t, dot, plan)))
	}
	return err
}

func (r run) install(files map[string]string) error {
	writeFiles(r.t, r.work, files)
	if !strings.Contains(files["main.tf"], `module "`) {
		return nil
	}
	_, err := r.engine("get", "-no-color")
	return err
}

func (r run) engine(args ...string) ([]byte, error) {
	command := exec.CommandContext(r.t.Context(), string(r.Engine), args...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = r.work, &stderr
	command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_CONFIG_FILE="+os.DevNull)
	stdout, err := command.Output()
	if err != nil && stderr.Len() == 0 {
		r.t.Fatalf("%s %s: %v", r.Engine, args[0], err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %s", args[0], strings.TrimSpace(stderr.String()))
	}
	return stdout, nil
}

// damageState leaves the state as an apply that failed part of the way would.
func (r run) damageState(s scenario) {
	file := filepath.Join(r.work, "terraform.tfstate")
	var state map[string]any
	readJSON(r.t, file, &state)
	resources, _ := state["resources"].([]any)
	pick := func(n int) (resource, object map[string]any) {
		resource = resources[n%len(resources)].(map[string]any)
		objects := resource["instances"].([]any)
		return resource, objects[n/len(resources)%len(objects)].(map[string]any)
	}
	if len(resources) > 0 {
		for _, n := range s.Taint {
			_, object := pick(n)
			object["status"] = "tainted"
		}
		for _, n := range s.Depose {
			resource, object := pick(n)
			deposed := map[string]any{"deposed": "0badf00d", "create_before_destroy": true}
			for name, value := range object {
				deposed[name] = value
			}
			resource["instances"] = append(resource["instances"].([]any), deposed)
		}
	}
	write(r.t, file, marshal(r.t, state))
	write(r.t, r.path("state.json"), marshal(r.t, state))
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	for name, text := range files {
		write(t, filepath.Join(dir, name), []byte(text))
	}
}

func write(t *testing.T, name string, data []byte) {
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name, data, 0o644))
}

func marshal(t *testing.T, value any) []byte {
	data, err := json.MarshalIndent(value, "", " ")
	must(t, err)
	return append(data, '\n')
}

func readJSON(t *testing.T, name string, into any) {
	data, err := os.ReadFile(name)
	must(t, err)
	must(t, json.Unmarshal(data, into))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
