//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"planwalk/cli"
)

// textsOf reads the files that match some patterns, from the top of the repository.
func textsOf(t *testing.T, patterns ...string) map[string]string {
	texts := map[string]string{}
	for _, pattern := range patterns {
		names, _ := filepath.Glob(filepath.Join("..", pattern))
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			texts[name] = string(text)
		}
	}
	return texts
}

func manual(t *testing.T) map[string]string {
	return textsOf(t, "README.md", "docs/*.md", "docs/*/*.md")
}

func matches(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func TestTheManualsCommandsExist(t *testing.T) {
	checked := 0
	for page, text := range manual(t) {
		inline := matches("`(planwalk(?: [^`]*)?)`", text)
		blocks := strings.Join(matches("(?s)```(?:sh|console|yaml)\n(.*?)```", text), "")
		for _, line := range append(inline, matches(`(?m)(?:^ *|[$|:] |\$\()(planwalk(?: [^#\n]*)?)`, blocks)...) {
			words, _ := shellwords.Parse(strings.NewReplacer("|", ";", ")", ";").Replace(line))
			root := cli.Command()
			root.InitDefaultCompletionCmd()
			command, args, err := root.Find(words[1:])
			if err != nil || command == root && len(args) > 0 && regexp.MustCompile(`^[a-z]+$`).MatchString(args[0]) && args[0] != "tfplan" {
				t.Errorf("%s: %s: there is no such command", page, line)
				continue
			}
			for _, name := range matches(` --([a-z-]+)`, " "+strings.Join(args, " ")) {
				if checked++; command.Flag(name) == nil {
					t.Errorf("%s: %s: there is no --%s", page, line, name)
				}
			}
		}
	}
	if checked < 50 {
		t.Errorf("only %d flags were checked", checked)
	}
}

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	pages := textsOf(t, "docs/*.md")
	all, root := strings.Join(slices.Collect(maps.Values(pages)), ""), cli.Command()
	flags := map[string]bool{"help": true}
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		if !strings.Contains(pages["../docs/commands.md"], "`"+command.CommandPath()) {
			t.Errorf("docs/commands.md lacks %s", command.CommandPath())
		}
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) { flags[flag.Name] = true })
	}
	named := matches("[` ]--([a-z-]+)", all)
	for name := range flags {
		if !slices.Contains(named, name) {
			t.Errorf("no page has --%s", name)
		}
	}
	for _, name := range matches("(?m)^\\| `--([a-z-]+)", all) {
		if !flags[name] && name != "source" { // That one is Terragrunt's.
			t.Errorf("a table has --%s, and no command does", name)
		}
	}
}

// fieldsIn lists the names in a document. Those within users' own values are not the document's.
func fieldsIn(value any) (names []string) {
	ownValues := []string{"after", "actions", "arguments", "connection", "default", "value", "variables"}
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			names = append(names, fieldsIn(element)...)
		}
	case map[string]any:
		for name, member := range value {
			if names = append(names, name); !slices.Contains(ownValues, name) {
				names = append(names, fieldsIn(member)...)
			}
		}
	}
	return names
}

func wordsInCode(text string) []string {
	return matches(`([a-z_]+)`, strings.Join(matches("`([^`\n]+)`", text), " "))
}

func TestEachJSONDocumentIsAsTheManualSays(t *testing.T) {
	sections := map[string]string{}
	for section := range strings.SplitSeq(manual(t)["../docs/json.md"], "\n## ") {
		title, body, _ := strings.Cut(section, "\n")
		sections[title] = body
	}
	const plan = " plan.json --config after --before before"
	for _, run := range []struct{ inCase, line, alsoAs string }{
		{"moved-import-removed", "list" + plan, ""}, {"drift", "list" + plan, ""},
		{"count-shift", "why" + plan, ""}, {"count-to-for-each", "why" + plan, ""},
		{"cluster-image", "review" + plan, ""}, {"count-shift", "fix" + plan, ""},
		{"invalid-type", "check after", ""},
		{"provisioners", "simulate" + plan, ""}, {"create-before-destroy", "simulate" + plan, ""},
		{"timing", "follow plan.json --log apply.jsonl", "simulate"},
		{"variable-chain", "graph --full" + plan, ""},
		{"variable-chain", "inputs after", ""},
		{"templatefile-cloudinit", "render after data.cloudinit_config.host", ""},
		{"cluster-image", "stacks after --before none", "why"},
		{"cluster-image", "find image after", ""},
		{"cluster-image", "console after --steps", ""},
		{"cluster-image", "learn --list", ""}, {"cluster-image", "learn --from after", ""},
	} {
		l := inCase(run.inCase, run.line+" --format json")
		if l.args[0] == "console" {
			l.stdin = strings.NewReader("[for n in [1] : n + 1]\n")
		}
		var document map[string]any
		execute(t, l).decode(&document)
		described := wordsInCode(sections["Common fields"] + sections[l.args[0]] + sections[run.alsoAs])
		for _, name := range fieldsIn(document) {
			if !slices.Contains(described, name) {
				t.Errorf("%s prints %s, which its section of docs/json.md lacks", run.line, name)
			}
		}
	}
}

// Some fields are too rare for a sample, so this goes by the printers' declarations.
func TestTheManualHasEveryJSONFieldAndNoOther(t *testing.T) {
	page := manual(t)["../docs/json.md"]
	declared := matches(`json:"([a-z_]+)`, strings.Join(slices.Collect(maps.Values(textsOf(t, "cli/report/*.go", "course/progress/*.go"))), ""))
	for _, name := range wordsInCode(strings.Join(matches("(?m)^\\| (`[^|]*)", page), " ")) {
		if !slices.Contains(declared, name) {
			t.Errorf("no document has %s", name)
		}
	}
	described := wordsInCode(page)
	for file, text := range textsOf(t, "cli/report/*.go") {
		for _, name := range matches(`json:"([a-z_]+)`, text) {
			if !slices.Contains(described, name) && !strings.HasSuffix(file, "_test.go") {
				t.Errorf("docs/json.md lacks %s, of %s", name, file)
			}
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for page, text := range pages {
		for _, link := range matches(`\]\(([^): ]+)\)`, text) {
			file, anchor, _ := strings.Cut(link, "#")
			if file = filepath.Join(filepath.Dir(page), file); strings.HasPrefix(link, "#") {
				file = page
			}
			headings := strings.NewReplacer(" ", "-", "`", "", ":", "", ",", "").Replace(strings.ToLower(pages[file]))
			if _, err := os.Stat(file); err != nil || anchor != "" && !strings.Contains(headings, "#-"+anchor+"\n") {
				t.Errorf("%s: %s leads nowhere", page, link)
			}
		}
	}
}

func pathWithPlanwalk() string {
	return fmt.Sprintf("PATH=%s:%s", filepath.Dir(binary), os.Getenv("PATH"))
}

// An example runs from the top of the repository, and must print the lines below its commands. A line of "…" stands for any lines.
func TestTheManualsExamplesPrintWhatTheySay(t *testing.T) {
	pages, examples := manual(t), 0
	delete(pages, "../docs/walkthrough.md")
	for page, text := range pages {
		for _, block := range matches("(?s)```console\n(.*?)```", text) {
			script := strings.Join(matches(`(?m)^\$ (.*)`, block), "\n")
			got := executeProgram(t, "sh", launch{dir: "..", env: []string{pathWithPlanwalk()}, args: []string{"-c", script}})
			for printed := range strings.SplitSeq(regexp.MustCompile(`(?m)^\$ .*\n`).ReplaceAllString(block, ""), "…\n") {
				if !strings.Contains(got.stdout+got.stderr, printed) {
					t.Errorf("%s: %s\ndoes not print\n%sbut\n%.2000s%.2000s", page, script, printed, got.stdout, got.stderr)
				}
			}
			examples++
		}
	}
	if examples < 15 {
		t.Errorf("only %d examples were run", examples)
	}
}

// Each block of HCL is saved as main.tf. Each command must succeed, and print the lines below it.
func TestTheWalkThroughPrintsWhatItSays(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	dir, commands := t.TempDir(), 0
	env := []string{pathWithPlanwalk()}
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env = append(env, "GIT_"+role+"_NAME=test", "GIT_"+role+"_EMAIL=test@example.com")
	}
	for _, block := range matches("(?s)```((?:hcl|console)\n.*?)```", manual(t)["../docs/walkthrough.md"]) {
		language, text, _ := strings.Cut(block, "\n")
		if language == "hcl" {
			if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
			continue
		}
		for _, exchange := range strings.Split(text, "$ ")[1:] {
			line, printed, _ := strings.Cut(exchange, "\n")
			executeProgram(t, "sh", launch{dir: dir, env: env, args: []string{"-c", line}}).says(0, printed)
			commands++
		}
	}
	if commands < 7 {
		t.Errorf("only %d commands were run", commands)
	}
}
