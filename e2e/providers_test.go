//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"planwalk/loader/plugin/plugintest"
)

const toyProvider = `terraform {
  required_providers { toy = { source = "example/toy" } }
}
provider "toy" {
  url   = "https://toys.invalid"
  token = "token-in-the-block"
}
`

// toys is a repository with the toy provider installed in after/.
type toys struct {
	t         *testing.T
	dir, lock string
}

func newToys(t *testing.T) toys {
	dir := t.TempDir()
	return toys{t, dir, plugintest.Install(t, filepath.Join(dir, "after"), "1.0.0")}
}

func (y toys) write(name, text string) {
	name = filepath.Join(y.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
		y.t.Fatal(err)
	}
}

func (y toys) edit(before, after string) toys {
	for folder, text := range map[string]string{"before": before, "after": after} {
		y.write(folder+"/main.tf", toyProvider+text)
		y.write(folder+"/.terraform.lock.hcl", y.lock)
	}
	return y
}

func (y toys) launch(line string) launch { return launch{dir: y.dir, args: strings.Fields(line)} }

func box(name, arguments string) string {
	return fmt.Sprintf("resource \"toy_box\" %q {\n%s\n}\n", name, strings.ReplaceAll(arguments, "; ", "\n"))
}

func (y toys) actions(line string) map[string]string {
	var list struct {
		Changes []struct {
			Address string
			Actions []string
			Certain bool
		}
	}
	execute(y.t, y.launch(line+" --format json")).says(0).decode(&list)
	got := map[string]string{}
	for _, change := range list.Changes {
		if got[change.Address] = strings.Join(change.Actions, ","); !change.Certain {
			got[change.Address] = "doubt"
		}
	}
	return got
}

func TestAnInstalledProviderSettlesEdits(t *testing.T) {
	edits := []struct{ name, before, after, stored, withState, without string }{
		{"renamed", `name = "a"`, `name = "b"`, `"name": "a"`, "delete,create", "delete,create"},
		{"grown", `size = 1`, `size = 2`, `"size": 1`, "update", "update"},
		{"shrunk", `size = 2`, `size = 1`, `"size": 2`, "delete,create", "delete,create"},
		{"respelled", `label = "a"`, `label = "A"`, `"label": "a"`, "no-op", "no-op"},
		{"default_written", ``, `colour = "red"`, `"size": null`, "no-op", "no-op"},
		{"back_to_default", `colour = "green"`, ``, `"colour": "green"`, "update", "update"},
		{"shelved", ``, `shelf = "top"`, `"size": null`, "no-op", "doubt"},
		{"follower", `name = toy_box.renamed.id`, `name = toy_box.renamed.id`, `"name": "id"`, "delete,create", "delete,create"},
		{"bystander", `name = toy_box.grown.id; size = 1`, `name = toy_box.grown.id; size = 2`, `"name": "id", "size": 1`, "update", "update"},
		{"ignoring", `name = "a"`, `name = "b"; lifecycle { ignore_changes = [name] }`, `"name": "a"`, "no-op", "no-op"},
		{"calling", `size = 1`, `size = 2; mood = "call"`, `"size": 1`, "doubt", "doubt"},
		{"crashing", `size = 1`, `size = 2; mood = "crash"`, `"size": 1`, "doubt", "doubt"},
	}
	var before, after string
	var stored []string
	for _, e := range edits {
		before, after = before+box(e.name, e.before), after+box(e.name, e.after)
		if !strings.Contains(e.stored, "colour") {
			e.stored += `, "colour": "red"`
		}
		stored = append(stored, fmt.Sprintf(`{"mode": "managed", "type": "toy_box", "name": %q, "instances": [{"attributes": {"id": "id", "shelf": "top", %s}}]}`, e.name, e.stored))
	}
	y := newToys(t).edit(before, after)
	y.write("state.json", `{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "x", "resources": [`+strings.Join(stored, ",")+`]}`)
	withState, without := y.actions("list after --state state.json --ask-providers"), y.actions("list after --before before --ask-providers")
	for _, e := range edits {
		if got := [2]string{withState["toy_box."+e.name], without["toy_box."+e.name]}; got != [2]string{e.withState, e.without} {
			t.Errorf("%s: with a state and without: %v, want %s and %s", e.name, got, e.withState, e.without)
		}
	}

	y.edit(box("a", "size = 1"), box("a", "size = -1"))
	execute(t, y.launch("check after")).says(0)
	execute(t, y.launch("check after --ask-providers")).says(1, "main.tf:9", "No box is that small.")
}

func TestAProviderBumpListsWhatDiffers(t *testing.T) {
	y := newToys(t).edit(box("a", `label = "a"`), box("a", `label = "a"`))
	y.write("after/.terraform.lock.hcl", plugintest.Install(t, filepath.Join(y.dir, "after"), "2.0.0"))
	execute(t, y.launch("list after --before before")).says(0, "--ask-providers")
	execute(t, y.launch("list after --before before --ask-providers --format json")).says(0, "it drops toy_box.label", `toy_box.colour (\"red\" → \"blue\")`, "would fail")
}

func TestAProviderGetsNoCredentialAndStartsOnlyWhenAllowed(t *testing.T) {
	y := newToys(t)
	log := filepath.Join(y.dir, "log")
	y.edit(box("a", "size = 1"), box("a", fmt.Sprintf(`size = 2; mood = "tell"; log = %q`, log)))
	execute(t, y.launch("list after --before before")).says(0, "--ask-providers")
	l := y.launch("after --before before")
	l.env = []string{"TOY_TOKEN=token-in-the-environment"}
	u := start(t, l).sees("toy_box.a").presses("P").sees("Start the installed providers").presses("n", "enter").seesNo("Start the installed providers")
	if _, err := os.Stat(log); err == nil {
		t.Fatal("the provider ran without leave")
	}
	u.presses("P", "y", "enter").seesNo("P ask providers")
	ids := processesIn(t, log)
	if told, _ := os.ReadFile(log); !strings.Contains(string(told), "HTTPS_PROXY=http://127.0.0.1:") || strings.Contains(string(told), "token-in-the") || strings.Contains(string(told), "toys.invalid") {
		t.Errorf("the provider was given %s", told)
	}
	u.presses("q").getsTerminalBack()
	awaitEnd(t, ids)
}

func TestNoProviderOutlivesPlanwalk(t *testing.T) {
	y := newToys(t)
	for name, signal := range map[string]os.Signal{"crash": nil, "interrupt": os.Interrupt, "terminate": syscall.SIGTERM, "kill": os.Kill} {
		t.Run(name, func(t *testing.T) {
			log, mood := filepath.Join(t.TempDir(), "log"), "hang"
			if signal == nil {
				mood = "crash"
			}
			y.edit(box("a", "size = 1"), box("a", fmt.Sprintf("size = 2; mood = %q; log = %q", mood, log)))
			cmd := exec.Command(binary, strings.Fields("list after --before before --ask-providers")...)
			cmd.Dir, cmd.Env = y.dir, []string{"HOME=" + t.TempDir()}
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			ids := processesIn(t, log)
			if signal != nil {
				_ = cmd.Process.Signal(signal)
			}
			if err := cmd.Wait(); (err == nil) != (signal == nil) {
				t.Errorf("planwalk ended with %v", err)
			}
			awaitEnd(t, ids)
		})
	}
}

func processesIn(t *testing.T, log string) (ids [2]int) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		text, _ := os.ReadFile(log)
		if _, err := fmt.Sscanf(string(text), "%d %d\n", &ids[0], &ids[1]); err == nil {
			return ids
		}
	}
	t.Fatal("the provider was not asked")
	return ids
}

func awaitEnd(t *testing.T, ids [2]int) {
	// An orphan that has ended stays a zombie where nothing reaps it, as in many containers.
	isRunning := func(id int) bool {
		stat, _ := os.ReadFile("/proc/" + strconv.Itoa(id) + "/stat")
		return syscall.Kill(id, 0) == nil && !strings.Contains(string(stat), ") Z ")
	}
	for deadline := time.Now().Add(patience); isRunning(ids[0]) || isRunning(ids[1]); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the provider or its child is still running: %v", ids)
		}
	}
}

func TestTheStacksOfARepositoryAreAskedAbout(t *testing.T) {
	y := newToys(t)
	for _, stack := range []string{"a", "b"} {
		for version, name := range map[string]string{"was": "old", "now": "new"} {
			y.write(version+"/"+stack+"/main.tf", toyProvider+box(stack, fmt.Sprintf("name = %q", name)))
			y.write(version+"/"+stack+"/.terraform.lock.hcl", y.lock)
		}
	}
	l := y.launch("stacks now --before was --ask-providers")
	l.env = []string{"TF_PLUGIN_CACHE_DIR=" + filepath.Join(y.dir, "after", ".terraform", "providers")}
	execute(t, l).says(0, "a  1 to replace", "b  1 to replace").neverSays("gap")
	l.args = strings.Fields("now --before was")
	start(t, l).sees("gap").presses("P", "y", "enter").seesNo("gap").presses("q").getsTerminalBack()
}
