package terragrunt

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/files"
	"planwalk/model"
)

var (
	// acts matches what makes Terragrunt run a command or ask a cloud as it reads a file.
	acts = regexp.MustCompile(`run_cmd|sops_decrypt|get_aws_|iam_role|iam_web|engine\s*\{`)
	// actsForOutputs matches what does so once it asks a dependency for its outputs.
	actsForOutputs = regexp.MustCompile(`_hook\s|backend\s*=\s*"[^l]|backend\s*=\s*[^" ]|terraform_binary|` + downloads.String())
	downloads      = regexp.MustCompile(`source\s*=\s*"?[^"\n]*(::|://|github\.com|git@|__|local\.|values\.)`)
)

// TestAgainstTerragrunt holds every unit under $PLANWALK_TERRAGRUNT_FIXTURES against `terragrunt render`. Run it on a copy that
// is a git repository, with no network. Terragrunt gets a stand-in for the engine, and is not run on a unit that would have it act.
func TestAgainstTerragrunt(t *testing.T) {
	root := os.Getenv("PLANWALK_TERRAGRUNT_FIXTURES")
	if root == "" {
		t.Skip("PLANWALK_TERRAGRUNT_FIXTURES names no folder")
	}
	top, _ := exec.Command("git", "-C", root, "rev-parse", "--show-toplevel").Output()
	tree, _ := files.Disk(root)
	site := &Site{Tree: tree, Top: strings.TrimSpace(string(top)), Environ: os.Environ()}
	units, generatedBy := map[string]*Unit{}, map[string]string{}
	_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, _ error) error {
		switch dir := path.Dir(name); entry.Name() {
		case GeneratedDir, ".terragrunt-cache":
			return fs.SkipDir
		case UnitFile, UnitFileJSON:
			units[dir] = site.Read(t.Context(), tree, dir, "")
		case StackFile:
			placed, _, _ := site.Expand(t.Context(), dir, model.MaxStacks)
			for _, p := range placed {
				if p.Err == nil && p.From != "" {
					units[p.Dir], generatedBy[p.Dir] = site.Read(t.Context(), tree, p.Dir, ""), dir
				}
			}
		}
		return nil
	})
	engine := filepath.Join(t.TempDir(), "tofu")
	if err := os.WriteFile(engine, []byte("#!/bin/sh\ncase $1 in *version) echo OpenTofu v1.11.5;; output) echo {};; esac\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	var complaints strings.Builder
	run := func(dir string, args ...string) ([]byte, error) {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		command := exec.CommandContext(ctx, "terragrunt", append(args, "--non-interactive", "--tf-path", engine)...)
		complaints.Reset()
		command.Dir, command.Stderr, command.Env = dir, &complaints, append(os.Environ(), "TG_EXPERIMENT=stack-dependencies")
		return command.Output()
	}
	counts, generated := map[string]int{}, map[string]bool{}
	for _, dir := range slices.Sorted(maps.Keys(units)) {
		stack := generatedBy[dir]
		if wouldAct(root, dir, units) || stack != "" && mentions(family(root, stack), acts, downloads) {
			counts["would act"]++
			continue
		}
		if stack != "" && !generated[stack] {
			generated[stack] = true
			_, _ = run(stack, "stack", "generate")
		}
		text, err := run(dir, "render", "--json")
		var rendered ctyjson.SimpleJSONValue
		if err != nil || rendered.UnmarshalJSON(text) != nil || strings.Contains(complaints.String(), "Error: ") { // It renders what it can, and exits 0.
			counts["Terragrunt fails"]++
			continue
		}
		verdict, detail := compareRendered(dir, units[dir], rendered.Value)
		if counts[verdict]++; verdict == "differs" {
			t.Errorf("%s: %s", files.Relative(root, dir), detail)
		}
	}
	t.Log(len(units), "units:", counts)
}

// family is the folder of the fixture that a unit is part of.
func family(root, dir string) string {
	steps := strings.Split(files.Relative(root, dir), "/")
	return path.Join(root, path.Join(steps[:min(len(steps), 2)]...))
}

func mentions(dir string, patterns ...*regexp.Regexp) (found bool) {
	_ = filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error {
		if strings.Contains(path.Base(name), ".hcl") {
			text, _ := os.ReadFile(name)
			found = found || slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.Match(text) })
		}
		return nil
	})
	return found
}

// wouldAct looks at the unit's whole fixture, and at every file that the unit and its dependencies read.
func wouldAct(root, dir string, units map[string]*Unit) bool {
	patterns := []*regexp.Regexp{acts}
	if u := units[dir]; u.Config == nil || u.Config.Diagnostics.HasErrors() || len(u.Awaits)+len(u.Reads)+len(u.Unread) > 0 || mentions(family(root, dir), regexp.MustCompile(`dependency\s+"`)) {
		patterns = append(patterns, actsForOutputs)
	}
	seen := map[string]bool{}
	var reaches func(dir string) bool
	reaches = func(dir string) bool {
		u := units[dir]
		if seen[dir] || u == nil || u.Config == nil {
			return !seen[dir] && mentions(dir, patterns...)
		}
		seen[dir] = true
		for name, text := range u.Config.Sources {
			if strings.Contains(name, ".hcl") && slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.Match(text) }) {
				return true
			}
		}
		return slices.ContainsFunc(slices.Concat(u.Awaits, u.Reads), reaches)
	}
	return mentions(family(root, dir), patterns...) || reaches(dir)
}

func compareRendered(dir string, u *Unit, rendered cty.Value) (verdict, detail string) {
	if u.Config == nil {
		return "differs", u.Err.Error()
	}
	for _, fault := range u.Config.Diagnostics {
		if strings.Contains(fault.Subject.Filename, ".hcl") && !slices.Contains([]string{"Source not found", "No root module", "Generated file exists", "Variable file cannot be read"}, fault.Summary) {
			return "differs", fault.Error()
		}
	}
	var awaits []string
	add := func(value cty.Value) {
		name, _ := model.TextOf(value)
		if !path.IsAbs(name) {
			name = path.Join(dir, name)
		}
		if strings.Contains(path.Base(name), ".hcl") {
			name = path.Dir(name)
		}
		awaits = append(awaits, path.Clean(name))
	}
	for _, block := range eval.AttributesOf(model.Attribute("dependency").In(rendered)) {
		if !model.Attribute("enabled").In(block).RawEquals(cty.False) {
			add(model.Attribute("config_path").In(block))
		}
	}
	for _, element := range model.Elements(model.Attribute("dependencies").Join(model.StringKey("paths")).In(rendered)) {
		add(element)
	}
	if slices.Sort(awaits); !slices.Equal(slices.Compact(awaits), u.Awaits) {
		return "differs", fmt.Sprintf("depends on %v, and to Terragrunt on %v", u.Awaits, awaits)
	}
	inputs := model.Attribute("inputs").In(rendered)
	if inputs.IsNull() {
		inputs = cty.EmptyObjectVal
	}
	for _, at := range model.Differences(inputs, u.Inputs) {
		if theirs, ours := at.In(inputs), at.In(u.Inputs); ours.IsKnown() && display.Value(theirs) != display.Value(ours) {
			return "differs", fmt.Sprintf("inputs%s is %s, and to Terragrunt %s", at.Suffix(), display.Short(ours, 150), display.Short(theirs, 150))
		}
	}
	switch {
	case !u.Inputs.IsWhollyKnown():
		return "agrees where known", ""
	case model.Length(inputs) == 0 && len(awaits) == 0:
		return "agrees, with no input or dependency", ""
	}
	return "agrees", ""
}
