//go:build unix

package loader

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/loader/engine"
	"planwalk/model"
)

// fakeEngine is a script that stands in for terraform.
func fakeEngine(t *testing.T, script string) string {
	return filepath.Join(write(t, t.TempDir(), map[string]string{"engine": "#!/bin/sh\n" + script}), "engine")
}

func needEngine(t *testing.T, name model.Engine) {
	t.Helper()
	switch {
	case engine.Installed(string(name)):
	case os.Getenv("PLANWALK_REQUIRE_ENGINES") == "1":
		t.Fatalf("%s is not installed", name)
	default:
		t.Skipf("%s is not installed", name)
	}
}

// watchTemp gives the test a temporary folder of its own, which must end up empty.
func watchTemp(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Cleanup(func() {
		if left, _ := filepath.Glob(filepath.Join(temp, "planwalk-*")); len(left) > 0 {
			t.Errorf("left behind: %q", left)
		}
	})
}

func TestSavedPlanBringsItsHCLAndState(t *testing.T) {
	binary := fakeEngine(t, "cat '"+filepath.Join(cases, "destroy-all/plan.json")+"'")
	saved := recorded(t, "destroy-all/plan.tfplan")
	watchTemp(t)
	in := load(t, Request{Input: Stdin, Stdin: strings.NewReader(saved), Binary: binary})
	if in.Dir != "" || in.Config.Sketch || len(remarksOn(in)) > 0 || !in.State.Raw || in.Config.Sources["app/main.tf"] == nil {
		t.Errorf("got %+v", in)
	}

	source := recorded(t, "destroy-all/after/main.tf")
	dir := write(t, t.TempDir(), map[string]string{
		"plan": saved, "main.tf": source + "# edited", "later.tf": `resource "a" "b" {}`, "terraform.tfvars": "a = 1", "app/start.tpl": "hi",
	})
	in = load(t, Request{Input: filepath.Join(dir, "plan"), Binary: binary})
	if string(in.Config.Sources["main.tf"]) != source || in.Config.Sources["later.tf"] != nil {
		t.Error("HCL came from the disk, not from the plan")
	}
	if template, err := in.Config.Files.ReadFile("app/start.tpl"); string(template) != "hi" || len(in.Values) != 1 || in.Dir != dir {
		t.Errorf("other files did not come from the disk: %v, %v", in.Values, err)
	}
}

func TestSavedPlanThatCannotBeShown(t *testing.T) {
	binary := fakeEngine(t, `printf '\033[31mError: Failed to load plugin schemas\n' >&2; exit 1`)
	_, err := Load(t.Context(), Request{Input: filepath.Join(cases, "deposed/plan.tfplan"), Binary: binary})
	if err == nil || !strings.Contains(err.Error(), "\n  Error: Failed to load plugin schemas") || !strings.Contains(err.Error(), "show -json") {
		t.Errorf("got %v", err)
	}
}

func TestZipPastTheLimit(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "tfplan", UncompressedSize64: model.MaxUnzipBytes + 1})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err = Load(t.Context(), Request{Input: Stdin, Stdin: &data}); err == nil || !strings.Contains(err.Error(), "256 MiB unzipped") {
		t.Errorf("got %v", err)
	}
}

func TestInterruptedPlanReleasesItsLock(t *testing.T) {
	dir := write(t, t.TempDir(), map[string]string{"main.tf": ""})
	binary := fakeEngine(t, `trap 'sleep 0.05; rm lock; exit 1' INT
touch lock "${4#-out=}"
echo 'a.b["x"]: Refreshing state... [id=secret]'
while true; do sleep 0.02; done`)
	watchTemp(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var steps []string
	_, err := RunPlan(ctx, Request{Input: dir, Binary: binary, Progress: func(step string) {
		if steps = append(steps, step); len(steps) == 2 {
			cancel()
		}
	}}, nil)
	if want := []string{"Running engine plan", `a.b["x"]: Refreshing state`}; !errors.Is(err, context.Canceled) || !slices.Equal(steps, want) {
		t.Errorf("got %v after %q", err, steps)
	}
	if isRegular(filepath.Join(dir, "lock")) {
		t.Error("the engine was not given time to release its lock")
	}
}

func TestRunPlanWithRealEngines(t *testing.T) {
	for _, name := range []model.Engine{model.Terraform, model.Tofu} {
		t.Run(string(name), func(t *testing.T) {
			needEngine(t, name)
			dir := write(t, t.TempDir(), map[string]string{"main.tf": "variable \"n\" {}\nresource \"terraform_data\" \"a\" { count = var.n }\n"})
			watchTemp(t)
			request := Request{Input: dir, Engine: name}
			if _, err := RunPlan(t.Context(), request, nil); err == nil || !strings.Contains(err.Error(), "No value for required variable") {
				t.Errorf("got %v, want the engine's error and no prompt", err)
			}
			in, err := RunPlan(t.Context(), request, []string{"-var", "n=2", "-detailed-exitcode"})
			if err != nil || len(in.Plan.Changes) != 2 || len(remarksOn(in)) > 0 || in.Dir != dir || in.Values[0].Raw != "2" {
				t.Fatalf("got %+v, %v", in, err)
			}
			if left, _ := os.ReadDir(dir); len(left) != 1 {
				t.Errorf("the folder now holds %v", left)
			}
		})
	}
}
