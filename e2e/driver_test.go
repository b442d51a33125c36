//go:build unix

// Package e2e drives the real binary in a pseudo-terminal, and asserts on an emulated screen.
package e2e

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	_ "planwalk/cli" // Without it, go test would keep a cached result after the program has changed.
	"planwalk/loader/plugin/plugintest"
)

const patience = 20 * time.Second

var binary string

func TestMain(m *testing.M) {
	plugintest.Main()
	dir, err := os.MkdirTemp("", "planwalk-e2e")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "planwalk")
	code := 1
	if out, err := exec.Command("go", "build", "-o", binary, "..").CombinedOutput(); err != nil {
		fmt.Printf("building planwalk: %v\n%s", err, out)
	} else {
		code = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

// launch says how planwalk is started. The size is 80×24 unless it is given.
type launch struct {
	dir           string
	args, env     []string
	stdin         io.Reader
	width, height int
}

// planOf opens a recorded case's plan with its configuration.
func planOf(name string, flags ...string) launch {
	l := inCase(name, "plan.json --config after --before none")
	l.args = append(l.args, flags...)
	return l
}

// atBothSizes runs a test in a small and in a large terminal.
func atBothSizes(t *testing.T, l launch, steps func(*user)) {
	for _, size := range [][2]int{{80, 24}, {160, 48}} {
		t.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(t *testing.T) {
			l.width, l.height = size[0], size[1]
			steps(start(t, l))
		})
	}
}

// user is someone at a terminal with planwalk running in it. Each step that looks waits until it is true.
type user struct {
	t        *testing.T
	cmd      *exec.Cmd
	pty, tty *os.File
	modes    *term.State
	exited   chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	raw    bytes.Buffer
}

func start(t *testing.T, l launch) *user {
	t.Helper()
	if l.width == 0 {
		l.width, l.height = 80, 24
	}
	u := &user{t: t, screen: vt.NewEmulator(l.width, l.height), exited: make(chan struct{})}
	var err error
	u.pty, u.tty, err = pty.Open()
	u.check(err)
	u.resize(l.width, l.height)
	u.modes, err = term.GetState(u.pty.Fd())
	u.check(err)
	u.cmd = exec.Command(binary, l.args...)
	u.cmd.Dir, u.cmd.Stdin, u.cmd.Stdout, u.cmd.Stderr = l.dir, u.tty, u.tty, u.tty
	if l.stdin != nil {
		u.cmd.Stdin = l.stdin
	}
	u.cmd.Env = append([]string{"TERM=xterm-256color", "PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}, l.env...)
	u.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	u.cmd.WaitDelay = 100 * time.Millisecond
	u.check(u.cmd.Start())
	go func() { _, _ = io.Copy(u, u.pty) }()
	go func() { _, _ = io.Copy(u.pty, u.screen) }() // The terminal's replies to queries.
	go func() {
		_ = u.cmd.Wait()
		close(u.exited)
	}()
	t.Cleanup(func() {
		_ = u.cmd.Process.Kill()
		_, _ = u.tty.Close(), u.pty.Close()
	})
	return u
}

// Write takes the program's output.
func (u *user) Write(data []byte) (int, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.raw.Write(data)
	return u.screen.Write(data)
}

func (u *user) check(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) text() string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.screen.String()
}

// settledText is the screen once it has stopped changing. A frame arrives in pieces, so text alone may give half of one.
func (u *user) settledText() string {
	const quiet = 150 * time.Millisecond
	for {
		before := u.text()
		if time.Sleep(quiet); u.text() == before {
			return before
		}
	}
}

// waitUntil calls done with the emulator locked.
func (u *user) waitUntil(what string, done func() bool) *user {
	u.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		u.mu.Lock()
		met := done()
		u.mu.Unlock()
		if met {
			return u
		}
	}
	u.t.Fatalf("gave up waiting for %s. The screen:\n%s", what, u.text())
	return u
}

func (u *user) sees(texts ...string) *user {
	u.t.Helper()
	for _, text := range texts {
		u.waitUntil(fmt.Sprintf("%q", text), func() bool { return strings.Contains(u.screen.String(), text) })
	}
	return u
}

func (u *user) seesNo(text string) *user {
	u.t.Helper()
	return u.waitUntil(fmt.Sprintf("%q to go", text), func() bool { return !strings.Contains(u.screen.String(), text) })
}

// wasNeverSent looks at every byte that the terminal has had.
func (u *user) wasNeverSent(texts ...string) *user {
	u.t.Helper()
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, text := range texts {
		if raw := u.raw.String(); strings.Contains(raw, text) || strings.Contains(ansi.Strip(raw), text) {
			u.t.Errorf("the terminal was sent %q", text)
		}
	}
	return u
}

// Escape is sent in its unambiguous form, so that it cannot be read as alt with the next key.
var keyCodes = map[string]string{"enter": "\r", "tab": "\t", "esc": "\x1b[27u", "ctrl+c": "\x03", "down": "\x1b[B", "up": "\x1b[A"}

// presses sends keys by name. Anything else is typed as it is.
func (u *user) presses(keys ...string) *user {
	u.t.Helper()
	for _, key := range keys {
		if code, named := keyCodes[key]; named {
			key = code
		}
		_, err := u.pty.WriteString(key)
		u.check(err)
	}
	return u
}

func (u *user) clicks(text string) *user  { u.t.Helper(); return u.mouse(0, text) }
func (u *user) scrolls(over string) *user { u.t.Helper(); return u.mouse(65, over) }

func (u *user) mouse(button int, text string) *user {
	u.t.Helper()
	above, _, _ := strings.Cut(u.sees(text).text(), text)
	x, y := ansi.StringWidth(above[strings.LastIndex(above, "\n")+1:]), strings.Count(above, "\n")
	return u.presses(fmt.Sprintf("\x1b[<%d;%d;%dM", button, x+1, y+1))
}

func (u *user) resize(width, height int) *user {
	u.t.Helper()
	u.mu.Lock()
	defer u.mu.Unlock()
	u.screen.Resize(width, height)
	u.check(pty.Setsize(u.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
	return u
}

// getsTerminalBack waits for the program to end, checks that the terminal is as it was, and returns the exit code.
func (u *user) getsTerminalBack() int {
	u.t.Helper()
	u.waitUntil("the exit, the main screen and the cursor", func() bool {
		select {
		case <-u.exited:
			return !u.screen.IsAltScreen() && !u.screen.CursorHidden()
		default:
			return false
		}
	})
	modes, err := term.GetState(u.pty.Fd())
	u.check(err)
	if !reflect.DeepEqual(modes, u.modes) {
		u.t.Error("the terminal was left in raw mode")
	}
	return u.cmd.ProcessState.ExitCode()
}
