package rewrite

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/explain/cure"
	"planwalk/loader/files"
)

// Checkout is where a patch is applied.
type Checkout struct {
	// Top is the folder that the patch names files from, and Dir that of the root module. Both are absolute.
	Top, Dir string
	// IsAssumed says that the files were not read from a folder, as in a saved plan, so that they need not be in this one.
	IsAssumed bool
}

// CheckoutOf names files as `git apply` reads them: from the top of the repository or, outside one, from the current folder.
func CheckoutOf(dir string) Checkout {
	absolute := func(name string) string {
		name, _ = filepath.Abs(name)
		if real, err := filepath.EvalSymlinks(name); err == nil {
			return real
		}
		return name
	}
	at := Checkout{files.Top(absolute(dir)), absolute(dir), dir == ""}
	if at.Top == "" {
		if at.Top = absolute("."); !filepath.IsLocal(files.Relative(at.Top, at.Dir)) {
			at.Top = at.Dir
		}
	}
	return at
}

// FileDiff is the part of a patch that is about one file.
type FileDiff struct{ Name, Text string }

// Diff spells a patch for `git apply`. It fails where that would show a secret, or would not apply to the files on disk.
func Diff(s *stack.Stack, patch cure.Patch, at Checkout) (diffs []FileDiff, err error) {
	texts, err := patch.Texts(s.Config.Sources)
	if err != nil {
		return nil, err
	}
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		old, exists := s.Config.Sources[file]
		name, mark, err := at.locate(file, old, exists)
		if err != nil {
			return nil, err
		}
		text := string(texts[file])
		if slices.ContainsFunc(patch.Splices, func(s cure.Splice) bool { return s.File == file }) { // Whole blocks come laid out.
			text = formatted(old, texts[file])
		}
		lines := lineDiff(mark+string(old), mark+text)
		markHidden(lines, s, file, mark)
		body, isClean := hunks(lines)
		if !isClean {
			return nil, fmt.Errorf("its patch would show a line of %s that planwalk hides. --show-sensitive prints it", name)
		}
		from, to := gitName("a/"+name), gitName("b/"+name)
		header := "diff --git " + from + " " + to + "\n"
		if !exists {
			header, from = header+"new file mode 100644\n", "/dev/null"
		}
		diffs = append(diffs, FileDiff{name, header + "--- " + from + "\n+++ " + to + "\n" + body})
	}
	return diffs, nil
}

// locate gives a file's name in the patch, and the byte order mark that it has on disk.
func (at Checkout) locate(file string, text []byte, exists bool) (name, mark string, err error) {
	disk, err := files.Disk(at.Dir)
	if err != nil {
		return "", "", err
	}
	name = files.Relative(at.Top, disk.Abs(file))
	if real := disk.OnDisk(file); real != "" { // git does not patch through a link.
		name = files.Relative(at.Top, real)
	}
	installed := slices.ContainsFunc(strings.Split(path.Clean(file), "/"), func(folder string) bool { return slices.Contains(files.ToolFolders, folder) })
	if installed || !filepath.IsLocal(name) {
		return "", "", fmt.Errorf("it edits %s, which is not part of this repository", file)
	}
	raw, err := disk.ReadFile(file)
	switch before, same := bytes.CutSuffix(raw, text); {
	case (!exists || at.IsAssumed) && errors.Is(err, fs.ErrNotExist):
		return name, "", nil
	case err == nil && exists && same && (len(before) == 0 || string(before) == "\ufeff"):
		return name, string(before), nil
	}
	return "", "", fmt.Errorf("%s on disk is not the UTF-8 text that was planned. Plan again, or name its folder with --config", name)
}

// formatted lays text out as `terraform fmt` would, apart from the lines that its author had laid out otherwise.
func formatted(old, text []byte) string {
	split := func(text []byte) []string { return strings.SplitAfter(string(text), "\n") }
	own, tidy := map[string]bool{}, split(hclwrite.Format(old))
	for i, line := range split(old) {
		if i < len(tidy) && tidy[i] != line {
			own[line] = true
		}
	}
	lines, tidy := split(text), split(hclwrite.Format(text))
	for i, line := range lines {
		if len(tidy) == len(lines) && !own[line] {
			lines[i] = tidy[i]
		}
	}
	return strings.Join(lines, "")
}

// line is one line of a diff, with its line break. Its sign is ' ', '-' or '+'.
type line struct {
	sign   byte
	text   string
	hidden bool
}

// lineDiff lists every line of both versions.
func lineDiff(old, text string) (lines []line) {
	add := func(sign byte, part string) {
		for one := range strings.Lines(part) {
			lines = append(lines, line{sign: sign, text: one})
		}
	}
	done := 0
	for _, edit := range udiff.Lines(old, text) {
		add(' ', old[done:edit.Start])
		add('-', old[edit.Start:edit.End])
		add('+', edit.New)
		done = edit.End
	}
	add(' ', old[done:])
	return lines
}

// markHidden finds the lines that would not be printed as they are: for a secret, or because a CI runner would obey them.
func markHidden(lines []line, s *stack.Stack, file, mark string) {
	shown, next := s.Source(file), 0
	for i, one := range lines {
		var guarded strings.Builder
		guard := display.NewGuard(&guarded)
		_, _ = guard.Write([]byte(string(one.sign) + one.text))
		_ = guard.Flush()
		lines[i].hidden = guarded.String()[1:] != one.text || s.Secrets.Scrub(one.text) != one.text
		if one.sign != '+' {
			lines[i].hidden = lines[i].hidden || next >= len(shown) || shown[next] != strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(one.text, "\n"), "\r"), mark)
			next++
		}
	}
}

// hunks spells the changed lines with their context, which stops short of a hidden line. It reports false if one cannot be left out:
// git takes a hunk with no line after it to be at the end of the file.
func hunks(lines []line) (string, bool) {
	const context = 3
	printed := make([]bool, len(lines))
	for i, one := range lines {
		if one.sign == ' ' {
			continue
		} else if one.hidden || i+1 < len(lines) && lines[i+1].hidden {
			return "", false
		}
		for j := i; j >= max(0, i-context) && !lines[j].hidden; j-- {
			printed[j] = true
		}
		for j := i; j < min(len(lines), i+context+1) && !lines[j].hidden; j++ {
			printed[j] = true
		}
	}
	var out, body strings.Builder
	var start, next [2]int // The lines of each version that come before the hunk, and before this line.
	for i, one := range lines {
		if one.sign != '+' {
			next[0]++
		}
		if one.sign != '-' {
			next[1]++
		}
		if !printed[i] {
			start = next
			continue
		}
		body.WriteString(string(one.sign) + one.text)
		if !strings.HasSuffix(one.text, "\n") {
			body.WriteString("\n\\ No newline at end of file\n")
		}
		if i+1 == len(lines) || !printed[i+1] {
			fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n%s", min(start[0]+1, next[0]), next[0]-start[0], min(start[1]+1, next[1]), next[1]-start[1], &body)
			body.Reset()
		}
	}
	return out.String(), true
}

// gitName quotes a path as git does, where it has to.
func gitName(name string) string {
	var quoted strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	if quoted.String() == name && !strings.Contains(name, " ") {
		return name
	}
	return `"` + quoted.String() + `"`
}
