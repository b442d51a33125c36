package display

import (
	"bytes"
	"io"
	"regexp"
	"sync"
	"unicode"
)

// Guard keeps a CI runner from taking a line of users' text for a command. GitHub obeys a line that starts with ::name, after any blanks.
// It also obeys ##[name] anywhere in a line, as Azure Pipelines does ##vso[ and TeamCity ##teamcity[. One character of each becomes an escape
// that JSON and HCL both read. It has to be the last step, since wrapping decides where a line starts.
type Guard struct {
	to    io.Writer
	mutex sync.Mutex
	// held is the start of a line, which may yet turn out to be a command.
	held []byte
}

// NewGuard guards a stream. Flush it after the last write.
func NewGuard(to io.Writer) *Guard { return &Guard{to: to} }

var (
	leadingCommand = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^([\s\v\p{Z}\x{85}]*):(:[A-Za-z][\w-]*(?: |::))`)
	})
	inlineCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#(#(?:vso\[|teamcity\[|\[[A-Za-z][\w-]{3,}[\] ]))`) })
)

func (g *Guard) Write(text []byte) (int, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	whole := bytes.LastIndexByte(text, '\n') + 1
	if bytes.HasPrefix(text, []byte("\r")) { // A progress bar draws over its line, and never ends it.
		whole = len(text)
	}
	var err error
	if g.held = append(g.held, text[:whole]...); whole > 0 {
		err = g.release()
	}
	g.held = append(g.held, text[whole:]...)
	return len(text), err
}

func (g *Guard) release() error {
	text := g.held
	g.held = g.held[:0]
	if startsALine(text, []byte("::")) || bytes.Contains(text, []byte("##")) {
		text = defused(text)
	}
	_, err := g.to.Write(text)
	return err
}

// startsALine reports whether a sign stands first on a line, but for blanks.
func startsALine(text, sign []byte) bool {
	for from := 0; ; from += len(sign) {
		next := bytes.Index(text[from:], sign)
		if from += next; next < 0 {
			return false
		}
		before := bytes.TrimRightFunc(text[:from], func(r rune) bool { return r != '\n' && unicode.IsSpace(r) })
		if len(before) == 0 || before[len(before)-1] == '\n' {
			return true
		}
	}
}

func defused(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("::")) {
			line = leadingCommand().ReplaceAll(line, []byte(`${1}\u003a$2`))
		}
		if bytes.Contains(line, []byte("##")) {
			line = inlineCommand().ReplaceAll(line, []byte(`\u0023$1`))
		}
		out = append(out, line...)
	}
	return out
}

// Command writes a line that is meant as a command.
func (g *Guard) Command(line string) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	_, err := io.WriteString(g.to, line+"\n")
	return err
}

// Flush writes a last line that has no end.
func (g *Guard) Flush() error {
	if !g.mutex.TryLock() { // A write is stuck on a reader that has stopped, and this one would be too.
		return nil
	}
	defer g.mutex.Unlock()
	if len(g.held) == 0 {
		return nil
	}
	return g.release()
}
