package analysis_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/loader"
)

// repository is a git repository whose root module is the folder "env".
type repository struct {
	*testing.T
	top string
}

const releasing = `variable "image" {}
module "app" {
  source = "../modules/app"
  image  = var.image
}
`

const application = `variable "image" {}
locals {
  parts = [
    var.image,
    "small",
    "extra",
    trimspace(file("${path.module}/../../scripts/start.sh")),
  ]
}
resource "terraform_data" "node" {
  triggers_replace = join("-", local.parts)
}
`

const appliedState = `{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "x", "resources": [{"module": "module.app",
"mode": "managed", "type": "terraform_data", "name": "node", "provider": "provider[\"terraform.io/builtin/terraform\"]",
"instances": [{"attributes": {"id": "x", "input": null, "output": null, "triggers_replace": {"type": "string", "value": "v1-small-extra-start"}}}]}]}`

// applied makes a repository whose newest commit is what the state came from.
func applied(t *testing.T) repository {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	r := repository{t, t.TempDir()}
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(r.top))
	r.git("init", "-q")
	for name, text := range map[string]string{
		".gitignore": "*.tfstate\n", "env/main.tf": releasing, "env/terraform.tfvars": `image = "v0"`, "env/terraform.tfstate": appliedState,
		"modules/app/main.tf": application, "scripts/start.sh": "start",
	} {
		r.write(name, text)
	}
	r.commit("Start")
	r.edit("env/terraform.tfvars", "v0", "v1")
	r.commit("Release v1")
	return r
}

func (r repository) check(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r repository) git(args ...string) string {
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir = r.top
	out, err := command.CombinedOutput()
	if err != nil {
		r.Fatalf("git %s: %v\n%s", args[0], err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r repository) write(name, text string) {
	r.check(os.MkdirAll(filepath.Dir(filepath.Join(r.top, name)), 0o700))
	r.check(os.WriteFile(filepath.Join(r.top, name), []byte(text), 0o600))
}

func (r repository) edit(name, old, replacement string) {
	text, err := os.ReadFile(filepath.Join(r.top, name))
	r.check(err)
	r.write(name, strings.Replace(string(text), old, replacement, 1))
}

// commit returns the commit as a report names it.
func (r repository) commit(subject string) string {
	r.git("add", "-A")
	r.git("commit", "-qm", subject)
	return fmt.Sprintf("%s %q", r.git("rev-parse", "HEAD")[:7], subject)
}

func (r repository) why(before string) (*analysis.Why, error) {
	input, err := loader.Load(r.Context(), loader.Request{Input: filepath.Join(r.top, "env")})
	r.check(err)
	a, err := analysis.Open(r.Context(), input, analysis.Options{Before: before})
	r.check(err)
	defer a.Close()
	return a.Why()
}

// expect checks the basis, and the commit behind each certain cause.
func (r repository) expect(before, basis string, want map[string]string) {
	r.Helper()
	why, err := r.why(before)
	r.check(err)
	got := map[string]string{}
	for _, group := range why.Groups {
		if group.Certain {
			got[group.Subject] = group.Commit
		}
	}
	if !maps.Equal(got, want) || !strings.Contains(why.Basis, basis) || len(why.Groups) == 0 {
		r.Errorf("certain causes %q, want %q\nbasis %q, want %q in it", got, want, why.Basis, basis)
	}
}

func TestHistoryTellsUncommittedEdits(t *testing.T) {
	r := applied(t)
	r.edit("env/terraform.tfvars", "v1", "v2")
	r.edit("modules/app/main.tf", "small", "large")
	r.expect("", `"Release v1", the newest`, map[string]string{"var.image": "not committed", "../modules/app/main.tf:5": "not committed"})
}

func TestHistoryNamesTheCommitOfEachCause(t *testing.T) {
	r := applied(t)
	want := map[string]string{}
	r.edit("env/terraform.tfvars", "v1", "v2")
	want["var.image"] = r.commit("Bump the image")
	r.edit("modules/app/main.tf", "small", "large")
	want["../modules/app/main.tf:6"] = r.commit("Grow the node")
	r.edit("modules/app/main.tf", `    "extra",`+"\n", "")
	want["../modules/app/main.tf:4"] = r.commit("Drop a part")
	r.edit("modules/app/main.tf", "locals", "# A comment.\nlocals")
	r.commit("Move every line down")
	r.write("env/README.md", "Words.")
	r.commit("Write the docs")
	r.write("scripts/start.sh", "restart")
	want["../scripts/start.sh"] = r.commit("Change the script")
	r.expect("", `"Release v1", the newest`, want)
}

func TestHistoryNamesTheCommitThatRemovedABlock(t *testing.T) {
	r := applied(t)
	r.write("env/main.tf", `variable "image" {}`)
	commit := r.commit("Retire the application")
	r.write("env/outputs.tf", `output "image" { value = var.image }`)
	r.commit("Add an output")
	r.expect("", `"Release v1"`, map[string]string{"main.tf:2": commit})
}

func TestHistoryPassesOverABrokenCommit(t *testing.T) {
	r := applied(t)
	r.write("env/main.tf", "module {")
	r.commit("Break it")
	r.write("env/main.tf", releasing)
	r.edit("env/terraform.tfvars", "v1", "v2")
	r.expect("", `"Release v1"`, map[string]string{"var.image": r.commit("Mend it")})
}

func TestAShallowCloneGivesOnlyGuesses(t *testing.T) {
	r := applied(t)
	r.edit("env/terraform.tfvars", "v1", "v2")
	r.commit("Bump the image")
	clone := repository{t, t.TempDir()}
	clone.git("clone", "-q", "--depth=1", "file://"+filepath.ToSlash(r.top), ".")
	clone.write("env/terraform.tfstate", appliedState)
	clone.expect("", "1 commit searched", nil)
}

func TestHistoryIsLeftAloneWhenThereIsNoneOrItIsTurnedOff(t *testing.T) {
	r := applied(t)
	r.edit("env/terraform.tfvars", "v1", "v2")
	r.expect(analysis.NoBefore, "is not at hand", nil)
	r.check(os.RemoveAll(filepath.Join(r.top, ".git")))
	r.expect("", "is not at hand", nil)
}

func TestBeforeTakesARef(t *testing.T) {
	r := applied(t)
	r.edit("env/terraform.tfvars", "v1", "v2")
	r.commit("Bump the image")
	r.expect("HEAD~1", "Compared with --before HEAD~1.", map[string]string{"var.image": ""})
	// This one is not what was applied, so it proves nothing.
	r.expect("HEAD~2", "old values do not follow from it", nil)
	if _, err := r.why("nowhere"); err == nil || !strings.Contains(err.Error(), `git knows no commit "nowhere"`) {
		t.Errorf("a bad ref gives %v", err)
	}
}

func TestHistoryIsNotSearchedBeforeAFirstApply(t *testing.T) {
	r := applied(t)
	r.check(os.Remove(filepath.Join(r.top, "env/terraform.tfstate")))
	why, err := r.why("")
	if r.check(err); strings.Contains(why.Basis, "commit") {
		t.Errorf("the basis is %q", why.Basis)
	}
}
