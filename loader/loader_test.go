package loader

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"planwalk/loader/config"
	"planwalk/model"
)

var cases = absolute("../testdata/cases")

func load(t *testing.T, r Request) *Input {
	t.Helper()
	in, err := Load(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func recorded(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(cases, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// write puts files in dir, and returns dir.
func write(t *testing.T, dir string, contents map[string]string) string {
	t.Helper()
	for name, text := range contents {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// remarksOn lists an input's notices and gaps.
func remarksOn(in *Input) []string {
	remarks := slices.Clone(in.Notices)
	for _, gap := range in.Gaps {
		remarks = append(remarks, gap.String())
	}
	return remarks
}

func wantNotice(t *testing.T, in *Input, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(remarksOn(in), "\n"), part) {
			t.Errorf("notices %q lack %q", remarksOn(in), part)
		}
	}
}

func TestRecordedPlansMatchTheirHCLAndState(t *testing.T) {
	plans, _ := filepath.Glob(filepath.Join(cases, "*", "plan.json"))
	if len(plans) == 0 {
		t.Fatal("no recorded plans")
	}
	for _, file := range plans {
		dir := filepath.Dir(file)
		name := filepath.Base(dir)
		request := Request{Input: file, ConfigDir: filepath.Join(dir, "after")}
		if state := filepath.Join(dir, "state.json"); isRegular(state) {
			request.StateFile = state
		}
		in, spec := load(t, request), recorded(t, name+"/case.json")
		if len(remarksOn(in)) > 0 && !in.Plan.Errored {
			t.Errorf("%s: notices %q", name, remarksOn(in))
		}
		if in.Plan.Destroy != strings.Contains(spec, `"-destroy"`) || (in.Engine == model.Tofu) != strings.Contains(spec, `"tofu"`) {
			t.Errorf("%s: destroy is %v, and the engine %s", name, in.Plan.Destroy, in.Engine)
		}
		if in.State == nil || len(in.Plan.Drift) > 0 {
			continue
		}
		for _, stored := range in.State.Objects {
			for _, prior := range in.Plan.Prior.Objects {
				sameObject := prior.Address == stored.Address && prior.Deposed == stored.Deposed && prior.Address.Type == "terraform_data"
				if sameObject && !prior.Value.Get().RawEquals(stored.Value.Get()) {
					t.Errorf("%s: %s is stored as %#v and shown as %#v", name, stored.Address, stored.Value.Get(), prior.Value.Get())
				}
			}
		}
	}
}

func TestFindingTheHCL(t *testing.T) {
	plan, source := recorded(t, "sensitive/plan.json"), recorded(t, "sensitive/after/main.tf")
	beside := write(t, t.TempDir(), map[string]string{"out.txt": plan, "main.tf": source})
	unrelated := write(t, t.TempDir(), map[string]string{"out.txt": plan, "main.tf": `resource "a" "b" {}`})

	if in := load(t, Request{Input: filepath.Join(beside, "out.txt")}); in.Dir != beside || in.Config.Sketch {
		t.Errorf("the plan's own folder was not used: %q", in.Dir)
	}
	in := load(t, Request{Input: filepath.Join(unrelated, "out.txt")})
	if in.Dir != "" || !in.Config.Sketch {
		t.Errorf("an unrelated folder was used: %q", in.Dir)
	}
	wantNotice(t, in, "--config")
	t.Chdir(beside)
	if in := load(t, Request{Input: Stdin, Stdin: strings.NewReader(plan)}); in.Dir != "." {
		t.Errorf("the current folder was not used: %q", in.Dir)
	}
}

func TestHCLThatDoesNotMatch(t *testing.T) {
	source := recorded(t, "destroy-all/after/main.tf")
	for _, c := range []struct{ old, edited, want string }{
		{"terraform_data.network.id", "terraform_data.network.output", "module.app.network (main.tf:"},
		{"= 2", "= 3", "module.app.count (main.tf:"},
		{`"dns"`, `"other"`, "terraform_data.dns is only in the plan and terraform_data.other (main.tf:"},
	} {
		dir := write(t, t.TempDir(), map[string]string{"main.tf": strings.Replace(source, c.old, c.edited, 1)})
		in := load(t, Request{Input: filepath.Join(cases, "destroy-all/plan.json"), ConfigDir: dir})
		wantNotice(t, in, c.want, "module.app: its files are not at hand")
		if app := in.Config.Root.Calls["app"]; app.Module == nil || len(app.Module.Resources) != 2 {
			t.Errorf("the missing module was not filled from the plan: %+v", app)
		}
	}
}

func TestSketch(t *testing.T) {
	sketch := load(t, Request{Input: filepath.Join(cases, "module-instances/plan.json")}).Config
	resource := func(name string) *config.Resource {
		return sketch.Root.Resources[model.ResourceName{Type: "terraform_data", Name: name}]
	}
	references := resource("one_output").Body.References()
	if len(references) != 1 || references[0].Key() != model.StringKey("east") || references[0].Member() != "network_id" {
		t.Errorf("references are %+v, want only the one that is written", references)
	}
	if got := resource("whole_module").DependsOn; len(got) != 1 || got[0].Subject() != "module.site" {
		t.Errorf("depends_on is %+v", got)
	}
	if sketch.Root.Calls["site"].ForEach == nil {
		t.Error("for_each was not restored from the keys")
	}
}

func TestStateFileOpensAsNoOps(t *testing.T) {
	in := load(t, Request{Input: filepath.Join(cases, "deposed/state.json")})
	changed := slices.ContainsFunc(in.Plan.Changes, func(c *model.Change) bool { return !c.Quiet() })
	if in.Plan.Source != model.FromState || len(in.Plan.Changes) != 3 || changed || !in.Config.Sketch || in.State != in.Plan.Prior {
		t.Errorf("got %+v", in.Plan)
	}
}

func TestLocalState(t *testing.T) {
	state := recorded(t, "sensitive/state.json")
	for name, c := range map[string]struct {
		contents map[string]string
		environ  []string
		notice   string
		none     bool
	}{
		"default":         {contents: map[string]string{"terraform.tfstate": state}},
		"workspace":       {contents: map[string]string{".terraform/environment": "dev", "terraform.tfstate.d/dev/terraform.tfstate": state}},
		"TF_WORKSPACE":    {contents: map[string]string{"terraform.tfstate.d/qa/terraform.tfstate": state}, environ: []string{"TF_WORKSPACE=qa"}},
		"other workspace": {contents: map[string]string{".terraform/environment": "dev", "terraform.tfstate": state}, none: true},
		"written path":    {contents: map[string]string{"b.tf": "terraform {\nbackend \"local\" {\npath = \"s/x\"\n}\n}", "s/x": state}},
		"path in JSON":    {contents: map[string]string{"b.tf.json": `{"terraform":{"backend":{"local":{"path":"x"}}}}`, "x": state}},
		"path from init":  {contents: map[string]string{".terraform/terraform.tfstate": `{"backend":{"type":"local","config":{"path":"y","workspace_dir":null}}}`, "y": state}},
		"remote":          {contents: map[string]string{"b.tf": "terraform {\nbackend \"s3\" {}\n}", "terraform.tfstate": state}, none: true, notice: "state pull"},
		"emptied":         {contents: map[string]string{"terraform.tfstate": ""}, none: true},
		"encrypted":       {contents: map[string]string{"terraform.tfstate": `{"encrypted_data":"AA"}`}, none: true, notice: "encrypted"},
	} {
		c.contents["main.tf"] = ""
		in := load(t, Request{Input: write(t, t.TempDir(), c.contents), Environ: c.environ})
		if (in.State == nil) != c.none || (len(remarksOn(in)) == 0) != (c.notice == "") {
			t.Errorf("%s: state %v, notices %q", name, in.State, remarksOn(in))
		}
		wantNotice(t, in, c.notice)
	}
}

func TestValuesRiseInPrecedence(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{"main.tf": "", "terraform.tfvars": "a = 1", "x.auto.tfvars": "a = 2", "env/prod.tfvars": "\xef\xbb\xbfa = 3\r\n"})
	in := load(t, Request{Input: dir, Environ: []string{"HOME=/", "TF_VAR_a=0"}, Variables: []VariableFlag{{Text: "a=x=y"}, {Text: "env/prod.tfvars", IsFile: true}}})
	var got []string
	for _, value := range in.Values {
		got = append(got, value.Origin+" "+value.Raw)
	}
	if want := []string{"TF_VAR_a 0", "terraform.tfvars ", "x.auto.tfvars ", "--var x=y", "env/prod.tfvars "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefusedRequests(t *testing.T) {
	t.Chdir(write(t, t.TempDir(), map[string]string{"main.tf": "", "empty/x": "", "cut.tfplan": recorded(t, "deposed/plan.tfplan")[:300]}))
	plan := filepath.Join(cases, "deposed/plan.json")
	for want, request := range map[string]Request{
		"nothing: file does not exist":      {Input: "nothing"},
		"empty: no .tf":                     {Input: "empty"},
		"standard input: is empty":          {Input: Stdin},
		"cut.tfplan: is a saved plan that":  {Input: "cut.tfplan"},
		"main.tf: not a folder":             {Input: plan, ConfigDir: "main.tf"},
		"is a plan, not a state":            {StateFile: plan},
		"not both":                          {Input: Stdin, StateFile: Stdin},
		"--var takes NAME=VALUE":            {Variables: []VariableFlag{{Text: "a"}}},
		"--var-file: x.tfvars":              {Variables: []VariableFlag{{Text: "x.tfvars", IsFile: true}}},
		"no-such-program cannot be run (ex": {Input: filepath.Join(cases, "deposed/plan.tfplan"), Binary: "no-such-program"},
	} {
		if _, err := Load(t.Context(), request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSilentPipeCanBeCancelled(t *testing.T) {
	silent, feed := io.Pipe()
	defer func() { _ = feed.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(time.Millisecond, cancel)
	if _, err := Load(ctx, Request{Input: Stdin, Stdin: silent}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLoadExample(t *testing.T) {
	in, err := LoadExample(t.Context(), fstest.MapFS{
		"after/main.tf": {Data: []byte(`resource "a" "b" {}`)},
		"state.json":    {Data: []byte(recorded(t, "deposed/state.json"))},
	}, "demo")
	if err != nil || in.Dir != "" || len(in.Config.Root.Resources) != 1 || len(in.State.Objects) != 3 {
		t.Errorf("got %+v, %v", in, err)
	}
}

func TestWatchAndReload(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{
		"main.tf": `module "m" { source = "./m" }`, "m/main.tf": "", "terraform.tfstate": recorded(t, "deposed/state.json"),
	})
	in := load(t, Request{Input: dir})
	changes := Watch(t.Context(), in, nil)
	reload := func() *Input {
		select {
		case <-changes:
		case <-time.After(10 * time.Second):
			t.Fatal("no change was reported")
		}
		again, err := in.Reload(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return again
	}
	for count := 1; count <= 2; count++ {
		var source string
		for i := range count {
			source += fmt.Sprintf("resource \"a\" \"b%d\" {}\n", i)
		}
		write(t, dir, map[string]string{"m/.swap": source})
		if err := os.Rename(filepath.Join(dir, "m/.swap"), filepath.Join(dir, "m/main.tf")); err != nil {
			t.Fatal(err)
		}
		if again := reload(); len(again.Config.Root.Calls["m"].Module.Resources) != count || again.State != in.State {
			t.Errorf("save %d: the module was not read again, or the state was", count)
		}
	}
	write(t, dir, map[string]string{"terraform.tfstate": recorded(t, "sensitive/state.json")})
	if again := reload(); len(again.State.Objects) != 2 {
		t.Errorf("the new state has %d objects", len(again.State.Objects))
	}
}
