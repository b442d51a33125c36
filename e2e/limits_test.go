//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func outputOf(expression string) string { return "output \"o\" {\n  value = " + expression + "\n}\n" }

// localChain defines locals v0 to vN, each from the one before by a pattern in which PREVIOUS stands for that.
func localChain(first, pattern string, length int) string {
	text := "locals {\n  v0 = " + first + "\n"
	for i := range length {
		text += fmt.Sprintf("  v%d = %s\n", i+1, strings.ReplaceAll(pattern, "PREVIOUS", fmt.Sprintf("local.v%d", i)))
	}
	return text + "}\n"
}

func TestInputPastALimitIsRefusedByName(t *testing.T) {
	for name, test := range map[string]struct{ text, limit string }{
		"brackets":        {outputOf(strings.Repeat("[", 60_000) + strings.Repeat("]", 60_000)), "nesting 256 deep"},
		"operators":       {outputOf(strings.Repeat("!", 60_000) + "true"), "5,000 operators in a row"},
		"directives":      {outputOf(`"` + strings.Repeat("%{if true}", 300) + strings.Repeat("%{endif}", 300) + `"`), "nesting 256 deep"},
		"file":            {"#" + strings.Repeat("x", 9<<20), "8 MiB a file"},
		"doubling text":   {localChain(`"12345678"`, `"${PREVIOUS}${PREVIOUS}"`, 40), "16 MiB a value"},
		"doubling in try": {localChain(`[format("%99999s", "")]`, `try([PREVIOUS, PREVIOUS], [])`, 40), "16 MiB a value"},
		"deep value":      {localChain("[]", "[PREVIOUS]", 300), "nesting 256 deep"},
		"number":          {outputOf(`"n${1e100000000}"`), "16 MiB a value"},
		"steps":           {outputOf("can([for a in range(1000) : [for b in range(1000) : a if a == -b - 1]])"), "a million steps"},
		"long list":       {outputOf("[" + strings.Repeat("1,", 1<<20+1) + "]"), "16 MiB a value"},
		"sets in a loop":  {localChain("toset(range(1000))", "[for a in range(1000) : length(setunion(PREVIOUS, [a]))]", 1), "a million steps"},
		"instances":       {"resource \"terraform_data\" \"a\" {\n  count = 1000000000\n}\n", "200,000 instances"},
	} {
		t.Run(name, func(t *testing.T) {
			execute(t, inFolder(t, map[string]string{"main.tf": test.text}, "list")).says(1, test.limit, "main.tf")
		})
	}
}

func TestALoopMaySearchALargeSet(t *testing.T) {
	text := localChain("toset(range(1000))", "[for a in range(0, 2000, 2) : a if contains(PREVIOUS, a)]", 1) +
		"resource \"terraform_data\" \"a\" {\n  for_each = toset([\"found ${length(local.v1)}\"])\n}\n"
	execute(t, inFolder(t, map[string]string{"main.tf": text}, "list")).says(0, `terraform_data.a["found 500"]`)
}

func TestModulesCannotGrowWithoutEnd(t *testing.T) {
	tower := func(height int, names ...string) map[string]string {
		files := map[string]string{"main.tf": `module "m" { source = "./m0" }`, fmt.Sprintf("m%d/main.tf", height): ""}
		for i := range height {
			for _, name := range names {
				files[fmt.Sprintf("m%d/main.tf", i)] += fmt.Sprintf("module %q { source = \"../m%d\" }\n", name, i+1)
			}
		}
		return files
	}
	execute(t, inFolder(t, tower(70, "a"), "list")).says(1, "modules 64 deep")
	execute(t, inFolder(t, tower(40, "a", "b"), "list")).says(1, "200,000 blocks")
	execute(t, inFolder(t, map[string]string{"main.tf": `module "m" { source = "./" }`}, "list")).says(1, "Module calls itself")

	linked := inFolder(t, map[string]string{"main.tf": `module "m" { source = "./link" }`}, "list")
	if err := os.Symlink(".", filepath.Join(linked.dir, "link")); err != nil {
		t.Fatal(err)
	}
	execute(t, linked).says(1, "Module calls itself")
}

func TestAPipeIsNotReadAsAFile(t *testing.T) {
	l := inFolder(t, map[string]string{"main.tf": outputOf(`file("pipe")`)}, "check")
	if err := syscall.Mkfifo(filepath.Join(l.dir, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	execute(t, l).says(0, "pipe: it cannot be read (not a regular file)", "1 gap")
}
