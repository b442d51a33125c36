//go:build unix

// Record plays script.txt against `planwalk demo` in an emulated terminal, and prints the screens as an animated SVG:
//
//	go build . && go run ./tools/record ./planwalk > docs/demo.svg
package main

import (
	_ "embed"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const columns, rows = 110, 26

//go:embed script.txt
var script string

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: record BINARY")
	}
	frames, err := record(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(animation(frames))
}

func record(binary string) ([]frame, error) {
	command := exec.Command(binary, "demo")
	command.Env = []string{"TERM=xterm-256color"}
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: columns, Rows: rows})
	if err != nil {
		return nil, err
	}
	defer func() { _ = command.Process.Kill() }()
	screen := vt.NewSafeEmulator(columns, rows)
	go func() { _, _ = io.Copy(screen, terminal) }()
	go func() { _, _ = io.Copy(terminal, screen) }()

	var frames []frame
	for line := range strings.Lines(script) {
		fields := strings.Split(line, "|")
		if strings.HasPrefix(line, "#") || len(fields) != 3 {
			continue
		}
		seconds, err := strconv.ParseFloat(strings.TrimSpace(fields[2]), 64)
		if err != nil {
			return nil, err
		}
		if _, err := terminal.WriteString(strings.ReplaceAll(fields[0], " ", "")); err != nil {
			return nil, err
		}
		if err := await(screen, strings.TrimSpace(fields[1])); err != nil {
			return nil, err
		}
		frames = append(frames, frame{drawing(screen), seconds})
	}
	return frames, nil
}

// await returns once the screen has the text and has stopped changing.
func await(screen *vt.SafeEmulator, text string) error {
	const tries, pause = 25, 400 * time.Millisecond
	for range tries {
		before := screen.Render()
		if time.Sleep(pause); screen.Render() == before && strings.Contains(ansi.Strip(before), text) {
			return nil
		}
	}
	return fmt.Errorf("the screen never showed %q:\n%s", text, ansi.Strip(screen.Render()))
}
