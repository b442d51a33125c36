package repo

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/repo/stackset"
)

// tree is a repository's files by name. Laid over another, an empty text removes the file.
type tree map[string]string

func (files tree) write(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range files {
		file := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(file), 0o755)
		if text == "" {
			err = os.Remove(file)
		} else if err == nil {
			err = os.WriteFile(file, []byte(text), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func runGit(t testing.TB, dir string, args ...string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"}, args...)...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

// committed writes the files to a new git repository.
func (files tree) committed(t testing.TB) string {
	dir := files.write(t, t.TempDir())
	runGit(t, dir, "init", "-q")
	runGit(t, dir, "add", "-A")
	runGit(t, dir, "commit", "-qm", "Start")
	return dir
}

// edited is one file with some of its text replaced.
func (files tree) edited(t testing.TB, name, old, text string) tree {
	t.Helper()
	if !strings.Contains(files[name], old) {
		t.Fatalf("%s has no %q", name, old)
	}
	return tree{name: strings.Replace(files[name], old, text, 1)}
}

func open(t testing.TB, request Request) *stackset.Set {
	t.Helper()
	set, err := Open(t.Context(), request, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	return set
}

func against(dir, before string) Request {
	request := Request{Dir: dir}
	request.Options.Before = before
	return request
}

// outcome spells each change with the line of its first cause, and each gap that hides something. A ? marks what is not certain.
func outcome(t testing.TB, set *stackset.Set) string {
	t.Helper()
	var lines []string
	for _, stack := range set.Stacks {
		why, err := stack.Why()
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range stack.Changes() {
			line := stack.Name + " " + change.Actions.Verb() + " " + change.Address.String()
			if !change.Certain() {
				line += "?"
			}
			if why != nil && why.For(change) != nil {
				at := stack.Place(why.For(change).Causes[0].Range)
				line += fmt.Sprintf(" %s:%d", at.Filename, at.Start.Line)
			}
			lines = append(lines, line)
		}
		for _, gap := range stack.Gaps() {
			if gap.Hides != 0 {
				lines = append(lines, fmt.Sprintf("%s lacks %s %s", stack.Name, gap.Kind, gap.Subject))
			}
		}
	}
	return strings.Join(lines, "\n")
}

func expect(t testing.TB, got string, want ...string) {
	t.Helper()
	if got != strings.Join(want, "\n") {
		t.Errorf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

// backend and reading spell a state at a key, and a data source that reads one.
func backend(key string) string {
	return "terraform {\n  backend \"s3\" {\n    bucket = \"state\"\n    key    = \"" + key + "\"\n  }\n}\n"
}

func reading(name, key string) string {
	return "data \"terraform_remote_state\" \"" + name + "\" {\n  backend = \"s3\"\n  config  = { bucket = \"state\", key = \"" + key + "\" }\n}\n"
}
