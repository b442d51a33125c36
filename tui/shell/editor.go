package shell

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
)

// openEditor hands the terminal to the user's editor.
func openEditor(s *Shell, at hcl.Range) {
	file, onDisk := diskPath(s, at.Filename)
	if !onDisk {
		s.Complain(display.Format("%s is not on disk. Pass --config with its folder to edit it.", s.Mask().Location(at)))
		return
	}
	words := EditorCommand(cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), os.Getenv("EDITOR")), file, max(1, at.Start.Line))
	if words == nil {
		s.Complain(display.Format("Set $VISUAL or $EDITOR to open %s.", s.Mask().Location(at)))
		return
	}
	s.do(tea.ExecProcess(exec.Command(words[0], words[1:]...), func(err error) tea.Msg {
		if err != nil {
			return editorFailed{err}
		}
		return redraw{}
	}))
}

// diskPath is absolute, so that an editor cannot take it for an option.
func diskPath(s *Shell, name string) (string, bool) {
	if !filepath.IsAbs(name) {
		var dir string
		if s.Stacks.onTop() {
			dir = s.Stacks.set.Dir
		} else {
			dir = s.analysis.Dir
		}
		if dir == "" {
			return "", false
		}
		name = filepath.Join(dir, name)
	}
	file, err := filepath.Abs(name)
	if err != nil {
		return "", false
	}
	info, err := os.Stat(file)
	return file, err == nil && info.Mode().IsRegular()
}

// EditorCommand splits the setting into words, which may be quoted, and adds the place. No shell sees any of it.
func EditorCommand(setting, file string, line int) []string {
	quoted := regexp.MustCompile(`"([^"]*)"|'([^']*)'|\\( )`)
	words := regexp.MustCompile(`(?:`+quoted.String()+`|\S)+`).FindAllString(setting, -1)
	if words == nil {
		return nil
	}
	for i, word := range words {
		words[i] = quoted.ReplaceAllString(word, "$1$2$3")
	}
	number := strconv.Itoa(line)
	switch strings.TrimSuffix(strings.ToLower(filepath.Base(words[0])), filepath.Ext(words[0])) {
	case "code", "code-insiders", "codium", "cursor", "windsurf":
		return append(words, "--goto", file+":"+number)
	case "subl", "zed", "hx", "helix":
		return append(words, file+":"+number)
	case "idea", "goland", "pycharm", "mate", "kate":
		return append(words, "--line", number, file)
	case "notepad", "open":
		return append(words, file)
	}
	return append(words, "+"+number, file)
}

// copyText asks the terminal to set the clipboard, which works over SSH too. Whether it did cannot be known.
func copyText(s *Shell, subject Subject) {
	text := cmp.Or(subject.Document.String(), subject.Text.String())
	s.do(tea.SetClipboard(text))
	sent := s.Mask().Text(text)
	if lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1; lines > 1 {
		sent = display.Quantity(lines, "line")
	}
	s.Say(display.Format("Sent to the clipboard: %s", sent))
}
