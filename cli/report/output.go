// Package report writes each answer as text, JSON and Markdown. It reads no flags and loads nothing.
// Files are named for their command, and then for their format: why_text.go, why_json.go. All write through an Output.
package report

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"planwalk/display"
	"planwalk/model"
)

// formatVersion is in every JSON document.
const formatVersion = "1.0"

// Output is a command's standard output. A failed write shows when it is flushed.
type Output struct {
	*bufio.Writer
	to     io.Writer
	Format Format
	colour bool
	// Gaps are what the answer lacks. A command that knows of more, or needs fewer, sets its own.
	Gaps []model.Gap
	// HasGaps says that the answer tells of its gaps in a part of its own.
	HasGaps bool
	// Raw says that nothing may be added to what the command has written.
	Raw bool
}

func New(to io.Writer, format Format) *Output {
	return &Output{Writer: bufio.NewWriterSize(to, 64<<10), to: to, Format: format, colour: StdoutIsTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func StdoutIsTerminal() bool { return term.IsTerminal(os.Stdout.Fd()) }

// Line writes lines of text that is already safe.
func (o *Output) Line(lines ...string) {
	for _, line := range lines {
		_, _ = o.WriteString(strings.TrimRight(line, " "))
		_ = o.WriteByte('\n')
	}
}

// Command writes a line that a CI runner is meant to obey. No other line can be one.
func (o *Output) Command(line string) {
	if guard, ok := o.to.(*display.Guard); !ok || o.Flush() != nil || guard.Command(line) != nil {
		o.Line(line)
	}
}

func (o *Output) Linef(format string, args ...any) { o.Line(fmt.Sprintf(format, args...)) }

// WriteJSON streams a document by the rules of encoding/json, which would hold all of it in memory twice.
func (o *Output) WriteJSON(document any) error {
	err := json.MarshalWrite(o, document, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  "))
	o.Line("")
	return err
}

func (o *Output) styled(style ansi.Style, text string) string {
	if !o.colour || text == "" {
		return text
	}
	return style.Styled(text)
}

func (o *Output) Bold(text string) string  { return o.styled(ansi.Style{}.Bold(), text) }
func (o *Output) Faint(text string) string { return o.styled(ansi.Style{}.Faint(), text) }

var actionColours = map[string]ansi.BasicColor{
	"create": ansi.Green, "update": ansi.Yellow, "replace": ansi.Magenta, "delete": ansi.Red, "read": ansi.Cyan,
}

// tinted gives text the colour of an action.
func (o *Output) tinted(actions model.Actions, text string) string {
	if colour, ok := actionColours[actions.Verb()]; ok {
		return o.styled(ansi.Style{}.ForegroundColor(colour), text)
	}
	return text
}

// orEmpty keeps a JSON list from being null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// Format is a value of --format.
type Format string

const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	DOT      Format = "dot"
	Mermaid  Format = "mermaid"
)
