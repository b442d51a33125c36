package repo

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"planwalk/model"
	"planwalk/repo/stackset"
)

func gapKinds(set *stackset.Set) (kinds []model.GapKind) {
	for _, stack := range set.Stacks {
		for _, gap := range stack.Gaps() {
			kinds = append(kinds, gap.Kind)
		}
	}
	return kinds
}

func TestAnErrorThatWasThereBeforeIsNotTheChanges(t *testing.T) {
	files := tree{
		"app/main.tf":    backend("app") + "resource \"terraform_data\" \"a\" { input = 1 }\nresource \"terraform_data\" \"b\" { input = var.gone }\n",
		"syntax/main.tf": backend("syntax") + "resource {",
	}
	set, got := predict(t, files, files.edited(t, "app/main.tf", "= 1", "= 2"))
	if expect(t, got, "app update terraform_data.a app/main.tf:7"); !slices.Equal(gapKinds(set), []model.GapKind{model.GapStanding, model.GapStanding}) {
		t.Errorf("each old error is one line, and the gaps are %v", gapKinds(set))
	}
	set, _ = predict(t, files, files.edited(t, "app/main.tf", "= 1", "= var.other"))
	if !slices.Contains(gapKinds(set), model.GapFailed) {
		t.Errorf("a new error would fail, and the gaps are %v", gapKinds(set))
	}
}

func TestAFileThatGitIgnoresIsAGapAndNoFailure(t *testing.T) {
	files := tree{
		".gitignore": "*.zip\n", "app/src/main.py": "1",
		"app/main.tf": backend("app") + "resource \"terraform_data\" \"a\" { input = 1 }\nresource \"terraform_data\" \"b\" { input = filemd5(\"built.zip\") }\n",
	}
	dir := files.committed(t)
	if kinds := gapKinds(open(t, against(dir, "none"))); slices.Contains(kinds, model.GapFailed) || !slices.Contains(kinds, model.GapFile) {
		t.Errorf("the gaps are %v", kinds)
	}
	files.edited(t, "app/main.tf", "= 1", "= 2").write(t, dir)
	expect(t, outcome(t, open(t, against(dir, "HEAD"))), "app update terraform_data.a app/main.tf:7")
	tree{"app/main.tf": files["app/main.tf"], "app/src/main.py": "2"}.write(t, dir)
	expect(t, outcome(t, open(t, against(dir, "HEAD"))), "app lacks provider terraform_data.b")
}

func TestASubmoduleThatIsNotCheckedOutHidesSomethingOnlyOnceItMoves(t *testing.T) {
	files := tree{"app/main.tf": backend("app") + `resource "terraform_data" "a" { input = 1 }
resource "terraform_data" "b" { input = file("../tools/start.sh") }
module "m" { source = "../tools/module" }
`}
	dir := files.committed(t)
	pin := func(commit string) {
		runGit(t, dir, "update-index", "--add", "--cacheinfo", "160000,"+commit+"000000000000000000000000000000000000000,tools")
		runGit(t, dir, "commit", "-qm", "Pin")
	}
	if err := os.Mkdir(filepath.Join(dir, "tools"), 0o755); err != nil {
		t.Fatal(err)
	}
	pin("1")
	pin("2")
	expect(t, outcome(t, open(t, against(dir, "HEAD~1"))), "app lacks module module.m", "app lacks provider terraform_data.b")
	files.edited(t, "app/main.tf", "= 1", "= 2").write(t, dir)
	expect(t, outcome(t, open(t, against(dir, "HEAD"))), "app update terraform_data.a app/main.tf:7")
}

func TestAScriptIsNotTakenToReadAnotherStacksFiles(t *testing.T) {
	files := tree{
		"app/main.tf": backend("app") + `data "external" "x" { program = ["sh", "x.sh"] }
resource "terraform_data" "a" { input = data.external.x.result }
`,
		"app/x.sh": "cat ../named/*.json", "shared/data.json": "1",
		"other/main.tf": backend("other"), "other/data.json": "1", "named/main.tf": backend("named"), "named/list.json": "1",
	}
	for file, want := range map[string]string{"other/data.json": "", "named/list.json": "app lacks data data.external.x", "shared/data.json": "app lacks data data.external.x"} {
		dir := files.committed(t)
		tree{file: "2"}.write(t, dir)
		expect(t, outcome(t, open(t, against(dir, "HEAD"))), want)
	}
}
