//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is what a command that ran with no terminal left behind.
type outcome struct {
	t              *testing.T
	stdout, stderr string
	code           int
}

func execute(t *testing.T, l launch) outcome {
	t.Helper()
	return executeProgram(t, binary, l)
}

func executeProgram(t *testing.T, program string, l launch) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, l.args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = l.dir, l.stdin, &stdout, &stderr
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}, l.env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{t, stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// inCase runs a command line, split at spaces, in the folder of a recorded case.
func inCase(name, line string) launch {
	return launch{dir: filepath.Join("..", "testdata", "cases", name), args: strings.Fields(line)}
}

// inFolder runs a command line in a new folder with the given files.
func inFolder(t *testing.T, files map[string]string, line string) launch {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return launch{dir: dir, args: strings.Fields(line)}
}

// says checks the exit code, and that each text is in one of the two streams.
func (o outcome) says(code int, texts ...string) outcome {
	o.t.Helper()
	if o.code != code {
		o.t.Errorf("exit %d, want %d\n%.2000s%.2000s", o.code, code, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			o.t.Errorf("no %q in\n%.2000s%.2000s", text, o.stdout, o.stderr)
		}
	}
	return o
}

func (o outcome) neverSays(texts ...string) outcome {
	o.t.Helper()
	for _, text := range texts {
		if strings.Contains(o.stdout+o.stderr, text) {
			o.t.Errorf("%q in\n%.2000s%.2000s", text, o.stdout, o.stderr)
		}
	}
	return o
}

func (o outcome) decode(document any) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), document); err != nil {
		o.t.Fatalf("%v\n%s%s", err, o.stdout, o.stderr)
	}
}
