package repo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"planwalk/loader"
	"planwalk/repo/stackset"
)

// network has its resources on lines 7 and 8. A stack that reads it has its own from line 11 on.
var network = backend("net") + `resource "terraform_data" "vpc" { triggers_replace = "10.0.0.0/16" }
resource "terraform_data" "tag" { input = "blue" }
output "id" { value = terraform_data.vpc.id }
output "tag" { value = terraform_data.tag.output }
output "region" { value = "west" }
`

func reader(text string) string {
	return backend("app") + reading("net", "net") + strings.ReplaceAll(text, "NET.", "data.terraform_remote_state.net.outputs.") + "\n"
}

func TestAnEditFlowsAcrossStacks(t *testing.T) {
	const (
		newVPC   = "net replace terraform_data.vpc net/main.tf:7"
		newTag   = "net update terraform_data.tag net/main.tf:8"
		replaced = `resource "terraform_data" "a" { triggers_replace = `
	)
	for name, c := range map[string]struct {
		app, old, text string
		want           []string
	}{
		"a new id":                      {replaced + "NET.id }", "10.0.", "10.1.", []string{newVPC, "app replace terraform_data.a net/main.tf:7"}},
		"another output":                {replaced + "NET.region }", "10.0.", "10.1.", []string{newVPC}},
		"a literal":                     {replaced + "NET.region }", "west", "east", []string{"app replace terraform_data.a net/main.tf:11"}},
		"known once it is applied":      {replaced + "NET.tag }", "blue", "green", []string{newTag, "app replace terraform_data.a net/main.tf:8"}},
		"unknown, and the same after":   {replaced + "NET.tag }", `{ input = "blue" }`, "{\n input = \"blue\"\n triggers_replace = 1\n}", []string{"net replace terraform_data.tag net/main.tf:10"}},
		"a count that tests a new id":   {`resource "terraform_data" "a" { count = NET.id != "" ? 1 : 0 }`, "10.0.", "10.1.", []string{newVPC}},
		"a count that an output lowers": {`resource "terraform_data" "a" { count = NET.tag == "blue" ? 1 : 0 }`, "blue", "red", []string{newTag, "app delete terraform_data.a[0] net/main.tf:8"}},
		"through a local":               {"locals { net = data.terraform_remote_state.net.outputs }\n" + replaced + "local.net.id }", "10.0.", "10.1.", []string{newVPC, "app replace terraform_data.a net/main.tf:7"}},
		"an output that is removed":     {replaced + "NET.region }", `output "region" { value = "west" }`, "", []string{"app lacks failed the plan", "app lacks provider terraform_data.a"}},
	} {
		t.Run(name, func(t *testing.T) {
			files := tree{"net/main.tf": network, "app/main.tf": reader(c.app)}
			dir := files.edited(t, "net/main.tf", c.old, c.text).write(t, files.write(t, t.TempDir()))
			expect(t, outcome(t, open(t, against(dir, files.write(t, t.TempDir())))), c.want...)
		})
	}
}

// predict gives the outcome of some edits to a repository.
func predict(t *testing.T, files, edits tree) (*stackset.Set, string) {
	t.Helper()
	set := open(t, against(edits.write(t, files.committed(t)), "HEAD"))
	return set, outcome(t, set)
}

func TestReadingAnotherStackIsAChangeEvenIfThatLooksTheSame(t *testing.T) {
	files := tree{"net/main.tf": network, "net2/main.tf": strings.Replace(network, `"net"`, `"net2"`, 1), "app/main.tf": reader(`resource "terraform_data" "a" { triggers_replace = NET.id }`)}
	_, got := predict(t, files, files.edited(t, "app/main.tf", `key = "net"`, `key = "net2"`))
	expect(t, got, "app replace terraform_data.a app/main.tf:9")
}

func TestAnIDThatMayComeOutTheSameIsNoCertainChange(t *testing.T) {
	files := tree{
		"net/main.tf": backend("net") + "resource \"aws_iam_role\" \"r\" {\n name = \"app\"\n path = \"/a/\"\n assume_role_policy = \"{}\"\n}\noutput \"id\" { value = aws_iam_role.r.id }\n",
		"app/main.tf": reader(`resource "terraform_data" "a" { triggers_replace = NET.id }`),
	}
	_, got := predict(t, files, files.edited(t, "net/main.tf", "/a/", "/b/"))
	expect(t, got, "net replace aws_iam_role.r net/main.tf:9", "app lacks provider terraform_data.a")
}

func TestAnOutputThatIsNotKnownHidesNothingUntilItIsEdited(t *testing.T) {
	files := tree{
		"net/main.tf": network + "data \"aws_ami\" \"a\" { name_regex = \"one\" }\noutput \"ami\" { value = data.aws_ami.a.id }\n",
		"app/main.tf": reader(`resource "terraform_data" "a" { triggers_replace = NET.ami }`),
	}
	_, got := predict(t, files, files.edited(t, "net/main.tf", "10.0.", "10.1."))
	expect(t, got, "net replace terraform_data.vpc net/main.tf:7")
	if _, got = predict(t, files, files.edited(t, "net/main.tf", "one", "two")); !strings.Contains(got, "app replace terraform_data.a?") || !strings.Contains(got, "app lacks") {
		t.Errorf("a new image may replace it, and the outcome is\n%s", got)
	}
}

func TestOnlyWhatAnEditCanReachIsEvaluated(t *testing.T) {
	files := chains(15)
	set, _ := predict(t, files, files.edited(t, "teams/team1/layer0/main.tf", `"seed"`, `"other"`))
	for _, stack := range set.Stacks {
		if want := strings.Contains(stack.Name, "team1"); stack.Reached != want || (stack.Analysis != nil) != want {
			t.Errorf("%s: reached %v, evaluated %v", stack.Name, stack.Reached, stack.Analysis != nil)
		}
	}
	set, _ = predict(t, files, files.edited(t, "teams/team1/layer0/main.tf", "output", "# A remark.\noutput"))
	if !set.Named("teams/team1/layer0").Reached || set.Named("teams/team1/layer1").Analysis != nil {
		t.Error("an edit that changes no output reaches its own stack alone")
	}
}

func TestAReloadKeepsWhatASaveCannotReach(t *testing.T) {
	files := chains(10)
	dir := files.edited(t, "modules/layer/main.tf", "node-", "host-").write(t, files.committed(t))
	time.Sleep(60 * time.Millisecond)
	first := open(t, against(dir, "HEAD"))
	files.edited(t, "teams/team1/layer0/main.tf", `"seed"`, `"other"`).write(t, dir)
	tree{"extra/main.tf": network}.write(t, dir)
	second, err := first.Origin.Reload(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, stack := range first.Stacks {
		if kept := second.Named(stack.Name).Analysis == stack.Analysis; kept != strings.Contains(stack.Name, "team0") {
			t.Errorf("%s: kept %v", stack.Name, kept)
		}
	}
	expect(t, outcome(t, second), outcome(t, open(t, against(dir, "HEAD"))))
}

func TestFilesThatExpressionsReadReachAStack(t *testing.T) {
	files := tree{
		"a/main.tf": backend("a") + `resource "terraform_data" "a" { input = file("../scripts/a.sh") }`, "scripts/a.sh": "one",
		"b/main.tf": backend("b") + "resource \"terraform_data\" \"b\" { for_each = fileset(\"conf\", \"*\") }", "b/conf/x": "x",
		"shared.txt": `resource "terraform_data" "c" { input = 1 }`, "c/main.tf": backend("c"),
	}
	dir := files.write(t, t.TempDir())
	if err := os.Symlink("../shared.txt", filepath.Join(dir, "c/linked.tf")); err != nil {
		t.Skip(err)
	}
	runGit(t, dir, "init", "-q")
	runGit(t, dir, "add", "-A")
	runGit(t, dir, "commit", "-qm", "Start")
	set := open(t, against(tree{"scripts/a.sh": "two"}.write(t, dir), "HEAD"))
	if expect(t, outcome(t, set), "a update terraform_data.a scripts/a.sh:1"); set.Named("b").Reached {
		t.Error("b reads no edited file")
	}
	tree{"scripts/a.sh": "one", "b/conf/x": "", "b/conf/y": "y", "shared.txt": `resource "terraform_data" "c" { input = 2 }`}.write(t, dir)
	expect(t, outcome(t, open(t, against(dir, "HEAD"))), `b delete terraform_data.b["x"] :0`, `b create terraform_data.b["y"]`, "c update terraform_data.c c/linked.tf:1")
}

func TestWhatCannotBeFollowedIsAGap(t *testing.T) {
	app := reader(`resource "terraform_data" "a" { triggers_replace = NET.id }` + "\noutput \"x\" { value = 1 }")
	edit := func(files tree) tree { return files.edited(t, "net/main.tf", "10.0.", "10.1.") }
	const newVPC = "net replace terraform_data.vpc net/main.tf:7"

	files := tree{"net/main.tf": network + reading("app", "app"), "app/main.tf": app}
	set, got := predict(t, files, edit(files))
	if expect(t, got, "app lacks stack net", newVPC); len(set.Cycles) != 1 {
		t.Errorf("the cycles are %v", set.Cycles)
	}
	files = tree{"net/main.tf": network, "app/main.tf": strings.Replace(app, `key = "net"`, `key = "n${var.rest}"`, 1) + `variable "rest" { type = string }`}
	_, got = predict(t, files, edit(files))
	expect(t, got, "app lacks stack data.terraform_remote_state.net", newVPC)

	files = tree{"net/main.tf": network, "app/main.tf": app, "other/main.tf": backend("other") + `resource "terraform_data" "o" { input = 1 }`}
	set, got = predict(t, files, tree{"net/main.tf": network + "resource {", "other/main.tf": strings.Replace(files["other/main.tf"], "= 1", "= 2", 1)})
	if set.Named("net").Status() != stackset.Broken || !strings.Contains(got, "app lacks") || !strings.Contains(got, "other update terraform_data.o other/main.tf:7") {
		t.Errorf("with a broken stack:\n%s", got)
	}
	_, got = predict(t, files, tree{"other/main.tf": ""})
	expect(t, got, "other lacks stack other")
	_, got = predict(t, files, files.edited(t, "other/main.tf", `"other"`, `"elsewhere"`))
	expect(t, got, "other lacks stack the state")
	_, got = predict(t, files, tree{"net/main.tf": "", "moved/main.tf": network})
	expect(t, got)
}

func TestAVariableFileThatNoStackReadsIsAGapOnceItChanges(t *testing.T) {
	files := tree{"deep/app/main.tf": backend("app") + "variable \"n\" { default = 2 }\nresource \"terraform_data\" \"a\" { count = var.n }\n", "ci/values/x/live.tfvars": "n = 2\n"}
	_, got := predict(t, files, tree{"ci/values/x/live.tfvars": "n = 1\n"})
	expect(t, got, "deep/app lacks variable_file ../../ci/values/x/live.tfvars")
}

func TestAValueThatIsNoLongerSetIsTracedToTheFileThatSetIt(t *testing.T) {
	files := tree{"app/main.tf": "variable \"n\" { default = 1 }\nresource \"terraform_data\" \"a\" { input = var.n }\n", "app/prod.tfvars": "n = 2\n", "app/dev.tfvars": "n = 3\n"}
	_, got := predict(t, files, tree{"app/prod.tfvars": "\n"})
	expect(t, got, "app:prod update terraform_data.a app/prod.tfvars:1")
}

func TestTheDefaultIsWhereTheBranchLeftMain(t *testing.T) {
	files := tree{"net/main.tf": network}
	dir := files.committed(t)
	if set := open(t, against(dir, "")); set.Against != "" || len(set.Stacks[0].Changes()) != 2 {
		t.Errorf("with nothing edited it shows what is there, and not %v", set.Facts())
	}
	runGit(t, dir, "checkout", "-qb", "work")
	files.edited(t, "net/main.tf", "10.0.", "10.1.").write(t, dir)
	runGit(t, dir, "commit", "-qam", "Edit")
	set := open(t, against(dir, ""))
	if expect(t, outcome(t, set), "net replace terraform_data.vpc net/main.tf:7"); set.Against != "main" {
		t.Errorf("it is against %q", set.Against)
	}
}

func TestAStackBelowTheFolderIsJoinedWithOneOutsideIt(t *testing.T) {
	files := tree{"net/main.tf": network, "apps/app/main.tf": reader(`resource "terraform_data" "a" { triggers_replace = NET.id }`)}
	dir := files.edited(t, "net/main.tf", "10.0.", "10.1.").write(t, files.committed(t))
	expect(t, outcome(t, open(t, against(filepath.Join(dir, "apps"), "HEAD"))), "app replace terraform_data.a ../net/main.tf:7")
}

func TestAVariableIsForTheStacksThatDeclareIt(t *testing.T) {
	files := tree{"net/main.tf": strings.Replace(network, `"west"`, "var.region", 1) + `variable "region" { default = "west" }`, "app/main.tf": reader(`resource "terraform_data" "a" { input = NET.region }`)}
	request := against(files.committed(t), "HEAD")
	request.Loader.Variables = []loader.VariableFlag{{Text: "region=east"}}
	expect(t, outcome(t, open(t, request)), "app update terraform_data.a net/main.tf:12")
	request.Loader.Variables[0].Text = "regoin=east"
	if _, err := Open(t.Context(), request, nil); err == nil || !strings.Contains(err.Error(), "--var regoin: no stack has that") {
		t.Errorf("a mistyped variable gives %v", err)
	}
}

func TestWorkspacesOfHCPTerraformAreJoined(t *testing.T) {
	cloud := func(workspaces string) string {
		return "terraform {\n cloud {\n organization = \"acme\"\n workspaces { " + workspaces + " }\n }\n}\nvariable \"env\" {}\n"
	}
	files := tree{
		"deploy/vpc/main.tf": cloud(`tags = ["vpc"]`) + "variable \"cidr\" {}\noutput \"cidr\" { value = var.cidr }\n",
		"deploy/app/main.tf": cloud(`name = "app"`) + "data \"tfe_outputs\" \"vpc\" {\n organization = \"acme\"\n workspace = \"vpc-${var.env}\"\n}\n" +
			`resource "terraform_data" "a" { input = data.tfe_outputs.vpc.nonsensitive_values.cidr }`,
		"vars/prod/common.tfvars": `env = "prod"`, "vars/prod/vpc.tfvars": `cidr = "a"`, "vars/prod/app.tfvars": "\n", "vars/dev/common.tfvars": `env = "dev"`, "vars/dev/vpc.tfvars": `cidr = "b"`,
	}
	_, got := predict(t, files, tree{"vars/prod/vpc.tfvars": `cidr = "c"`, "vars/dev/vpc.tfvars": `cidr = "d"`})
	expect(t, got, "deploy/app update terraform_data.a vars/prod/vpc.tfvars:1")
}

func TestAReloadFollowsALinkToItsNewTarget(t *testing.T) {
	dir := tree{"one.txt": thing, "two.txt": thing, "a/main.tf": backend("a"), "b/main.tf": backend("b")}.write(t, t.TempDir())
	link := func(target string) {
		_ = os.Remove(filepath.Join(dir, "a/linked.tf"))
		if err := os.Symlink(target, filepath.Join(dir, "a/linked.tf")); err != nil {
			t.Skip(err)
		}
	}
	link("../one.txt")
	runGit(t, dir, "init", "-q")
	runGit(t, dir, "add", "-A")
	runGit(t, dir, "commit", "-qm", "Start")
	set := open(t, against(tree{"b/main.tf": backend("b") + "\n"}.write(t, dir), "HEAD"))
	link("../two.txt")
	tree{"two.txt": `resource "terraform_data" "a" { input = 2 }`}.write(t, dir)
	set, err := set.Origin.Reload(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, outcome(t, set), "a update terraform_data.a a/linked.tf:1")
}
