//go:build unix

package e2e

import (
	"fmt"
	"io"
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

// capped runs a command in 4 GB of address space, where the system can cap that.
func capped(t *testing.T, l launch) outcome {
	t.Helper()
	l.args = append([]string{"-c", `ulimit -v 4000000 2>/dev/null; exec "$0" "$@"`, binary}, l.args...)
	return executeProgram(t, "sh", l)
}

func repeated(times int, pattern string) string {
	var text strings.Builder
	for i := range times {
		fmt.Fprintf(&text, pattern, i)
	}
	return text.String()
}

func TestCodePastALimitIsRefusedByName(t *testing.T) {
	const slowLoop = "can([for a in range(1000) : [for b in range(%d) : a if a == -b - 1]])"
	inEach := func(count int, input string) string {
		return fmt.Sprintf("resource \"terraform_data\" \"a\" {\n  count = %d\n  input = %s\n}\n", count, input)
	}
	for name, test := range map[string]struct{ text, limit string }{
		"brackets":        {outputOf(strings.Repeat("[", 60_000) + strings.Repeat("]", 60_000)), "nesting 256 deep"},
		"operators":       {outputOf(strings.Repeat("!", 60_000) + "true"), "5,000 operators in a row"},
		"directives":      {outputOf(`"` + strings.Repeat("%{if true}", 300) + strings.Repeat("%{endif}", 300) + `"`), "nesting 256 deep"},
		"file":            {"#" + strings.Repeat("x", 9<<20), "8 MiB a file"},
		"arguments":       {"locals {\n" + repeated(760_000, "a%x=1\n") + "}\n", "1.5 million tokens a file"},
		"long list":       {outputOf("[" + strings.Repeat("1,", 4_000_000) + "]"), "1.5 million tokens a file"},
		"long string":     {outputOf(`"` + strings.Repeat("${1}", 2_000_000) + `"`), "1.5 million tokens a file"},
		"doubling text":   {localChain(`"12345678"`, `"${PREVIOUS}${PREVIOUS}"`, 40), "16 MiB a value"},
		"doubling in try": {localChain(`[format("%99999s", "")]`, `try([PREVIOUS, PREVIOUS], [])`, 40), "64 MiB and 1.5 million elements"},
		"doubling list":   {localChain(`[1]`, `concat(PREVIOUS, PREVIOUS)`, 40), "64 MiB and 1.5 million elements"},
		"deep value":      {localChain("[]", "[PREVIOUS]", 300), "nesting 256 deep"},
		"number":          {outputOf(`"n${1e100000000}"`), "16 MiB a value"},
		"steps":           {outputOf(fmt.Sprintf(slowLoop, 1000)), "5 million steps"},
		"steps in all":    {inEach(1000, strings.Replace(fmt.Sprintf(slowLoop, 20), "- 1", "- count.index", 1)), "5 million steps in all"},
		"ranges":          {inEach(100_000, "range(count.index, count.index + 1000)"), "5 million steps in all"},
		"sets of objects": {localChain("toset([for a in range(200) : { a = a }])", "[for a in range(1000) : setunion(PREVIOUS, [{ a = a }])]", 1), "5 million steps"},
		"one call":        {outputOf(`regexall(format("%50000s", ""), format("%8000000s", ""))`), "a million steps in one function call"},
		"text in all":     {localChain(`format("%8000000s", "")`, "", 0) + inEach(1000, `"${local.v0}${count.index}"`), "1 GiB of text"},
		"references":      {strings.ReplaceAll(localChain("1", "PREVIOUS", 100_001), "v100001", "a") + outputOf("local.a"), "100,000 levels"},
		"instances":       {inEach(1_000_000_000, "1"), "200,000 instances"},
	} {
		t.Run(name, func(t *testing.T) {
			capped(t, inFolder(t, map[string]string{"main.tf": test.text}, "list")).says(1, test.limit, "main.tf")
		})
	}
}

func TestFilesPastALimitAreRefusedByName(t *testing.T) {
	copies := func(count int, pattern, text string) map[string]string {
		files := map[string]string{}
		for i := range count {
			files[fmt.Sprintf(pattern, i)] = text
		}
		return files
	}
	templates := copies(10_001, "in/%d", "")
	templates["main.tf"] = "resource \"template_dir\" \"d\" {\n  source_dir = \"in\"\n  destination_dir = \"out\"\n}\n"
	for name, test := range map[string]struct {
		files       map[string]string
		line, limit string
	}{
		"JSON tokens":   {map[string]string{"main.tf.json": `{"locals":{"a":[` + strings.Repeat("1,", 4_000_000) + "1]}}"}, "list", "1.5 million tokens a file"},
		"tokens in all": {copies(5, "%d.tf", strings.Repeat("\n", 1_400_000)), "list", "6 million tokens of HCL"},
		"bytes in all":  {copies(9, "%d.tf", "#"+strings.Repeat("x", 8<<20-1)), "list", "64 MiB of HCL"},
		"templates":     {map[string]string{"main.tf": outputOf(`templatefile("t", {})`), "t": `${templatefile("t", {})}`}, "list --engine tofu", "templates 64 deep"},
		"template_dir":  {templates, "render . template_dir.d", "10,000 files a template folder"},
		"address":       {map[string]string{"main.tf": ""}, "list --replace a." + strings.Repeat("b", 65<<10), "64 KiB an address"},
	} {
		t.Run(name, func(t *testing.T) {
			capped(t, inFolder(t, test.files, test.line)).says(1, test.limit)
		})
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(buffer []byte) (int, error) {
	n := copy(buffer, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestAPipeWithNoEndIsRefusedByName(t *testing.T) {
	for name, test := range map[string]struct{ line, start, rest, limit string }{
		"plan JSON":    {"list -", `{"format_version":"1.2","planned_values":[`, `"` + strings.Repeat("x", 1000) + `",`, "1 GiB of plan JSON"},
		"wrapper text": {"list -", "", "waiting for the lock\n", "32 MiB of other text"},
		"log records":  {"list -", "", `{"level":"info"}` + "\n", "500,000 log records"},
		"schema":       {"list . --schema /dev/stdin", "", " ", "256 MiB"},
		"expression":   {"console .", "", "1", "64 KiB in one expression"},
	} {
		t.Run(name, func(t *testing.T) {
			l := inFolder(t, map[string]string{"main.tf": ""}, test.line)
			l.stdin = io.MultiReader(strings.NewReader(test.start), &endless{text: strings.Repeat(test.rest, 1+(64<<10)/len(test.rest))})
			capped(t, l).says(1, test.limit)
		})
	}
}

// Terraform 1.15.5 plans each of these.
func TestALoopMayGoThrough500By500(t *testing.T) {
	for name, loop := range map[string]string{
		"numbers": "flatten([for a in range(500) : [for b in range(500) : a * b + 1]])",
		"objects": `flatten([for a in range(500) : [for b in range(500) : { a = a, b = b, key = "${a}-${b}" } if a >= 0]])`,
	} {
		t.Run(name, func(t *testing.T) {
			text := "resource \"terraform_data\" \"a\" {\n  for_each = toset([\"found ${length(" + loop + ")}\"])\n}\n"
			capped(t, inFolder(t, map[string]string{"main.tf": text}, "list")).says(0, `terraform_data.a["found 250000"]`)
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
