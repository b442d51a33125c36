//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const clearLine = "\x15"

var inputsFixture = filepath.Join("..", "inspect", "inputs", "testdata", "inputs")

func TestInputsAreSearchedAndOpened(t *testing.T) {
	atBothSizes(t, launch{dir: inputsFixture}, func(u *user) {
		u.sees("prediction").presses("6").sees("Inputs of the root module", "count = local.on ? var.size : 0")
		u.presses("/", "labels", "enter").sees("with tags, and both are set", "terraform.tfvars:3")
		u.presses("esc", "f").sees("only required", "表示名").presses("esc", "G", "kk", "enter").sees(`Inputs of module.queue["orders"]`, "shards")
		u.presses("esc").sees("Inputs of the root module")
	})
}

func TestAValueIsTriedRefusedAndUndone(t *testing.T) {
	atBothSizes(t, launch{dir: inputsFixture}, func(u *user) {
		u.sees("prediction").presses("6").sees("var.create").presses("/", "size", "enter", "enter").sees("var.size = 2")
		u.presses(clearLine, "12", "enter").sees("Not taken", "ten.", "var.size = 12").seesNo("what-if")
		u.presses(clearLine, "3", "enter").sees("what-if", "var.size = 3", "adds 2 to create").seesNo("Not taken")
		u.presses("w").sees("adds    +   terraform_data.node[2]").presses("u").sees("Nothing is supposed")
	})
}

func TestATypedSecretIsNeverShown(t *testing.T) {
	u := start(t, launch{dir: inputsFixture})
	u.sees("prediction").presses("6").sees("var.create").presses("/", "password", "enter", "enter", "correct-horse").sees("•••••••••••••")
	u.presses("enter").sees("var.password = (sensitive)", "2 to replace").presses("w", "j", "j").sees("triggers_replace")
	u.wasNeverSent("correct", "horse", "hunter2")
}

func TestReplaceAndDestroyAreSupposedOnAPlan(t *testing.T) {
	atBothSizes(t, planOf("cluster-grow"), func(u *user) {
		u.sees("· plan").presses("D").sees("destroy prediction", "what-if", "to delete").presses("u").sees("· plan").seesNo("what-if")
		u.presses("/", "node[0]", "enter", "G", "r").sees("· prediction", "replace aws_instance.node[0]", "adds 1 to replace")
	})
}

func saveOver(t *testing.T, file, old, replacement string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestSavingPredictsAgain(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "testdata", "cases", "template-file", "after"))); err != nil {
		t.Fatal(err)
	}
	u := start(t, launch{dir: dir, width: 160, height: 48})
	u.sees("prediction").presses("7").sees("part 2").presses("G").sees("╭ data.template_file.start", "--port 8080 --workers 8")
	saveOver(t, filepath.Join(dir, "main.tf"), "port = 8080 }", "port = ")
	u.sees("Showing the last good version. main.tf:", "--port 8080")
	saveOver(t, filepath.Join(dir, "main.tf"), "port = ", "port = 9090 }")
	u.sees("files as saved", "adds 1 to replace", "╭ data.template_file.start", "--port 9090").seesNo("last good")
	saveOver(t, filepath.Join(dir, "scripts", "start.sh.tpl"), "workers 8", "workers ${workers}")
	u.sees("Not rendered", "scripts/start.sh.tpl:3: Missing template variable")
}

func TestTemplateIsShownBesideItsSource(t *testing.T) {
	atBothSizes(t, planOf("templatefile-cloudinit"), func(u *user) {
		u.sees("· plan").presses("7").sees("base64 · gzip · MIME", `packages = ["nginx", "jq"]`, "- ${p}", "- jq")
	})
}

func TestInputsAndRenderCommands(t *testing.T) {
	const render = "render ../inspect/templates/testdata/render "
	for line, want := range map[string]struct {
		code int
		text string
	}{
		"inputs":                             {0, "10 inputs, 1 required, 1 unused"},
		"inputs --only switch --format json": {0, `"switches": [` + "\n" + `        "module.queue"`},
		"inputs --format markdown":           {0, "| `writeConnectionSecretToRef.name` | | `string` | **required** |"},
		"inputs --module nope":               {1, "The modules are module.queue"},
		render + "output.script --raw":       {0, "Hello, bob!"},
		render + "local.partial":             {0, "password (sensitive) ${kept}"},
		render + "local.missing":             {1, "planwalk: host.tftpl:2: Missing template variable"},
		render + "terraform_data.db":         {1, "renders no template. These do:\n  local.encoded"},
	} {
		l := launch{args: strings.Fields(line), stdin: strings.NewReader("a pipe that is not read")}
		if l.args[0] == "inputs" {
			l.dir = inputsFixture
		}
		execute(t, l).says(want.code, want.text).neverSays("hunter2")
	}
}

func TestAFileAddedToAListedFolderIsNoticed(t *testing.T) {
	for name, block := range map[string]string{
		"fileset":      `resource "terraform_data" "page" { input = fileset("${path.module}/pages", "*") }`,
		"template_dir": "resource \"template_dir\" \"pages\" {\n  source_dir = \"pages\"\n  destination_dir = \"out\"\n}",
	} {
		t.Run(name, func(t *testing.T) {
			l := inFolder(t, map[string]string{"main.tf": block, "pages/first.txt": "one"}, "")
			u, added := start(t, l).sees("prediction"), 0
			// Nothing on the screen says when the watch begins, so files are added until one is seen.
			u.waitUntil("a new prediction", func() bool {
				if added++; added%60 == 1 {
					u.check(os.WriteFile(filepath.Join(l.dir, "pages", strconv.Itoa(added)), nil, 0o600))
				}
				return strings.Contains(u.screen.String(), "files as saved")
			})
		})
	}
}
