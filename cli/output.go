package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/spf13/cobra"

	"planwalk/model"
)

// formatVersion is in every JSON document.
const formatVersion = "1.0"

// output is a command's standard output. A failed write shows when it is flushed.
type output struct {
	*bufio.Writer
	colour bool
	// gaps are what the answer lacks. A command that knows of more, or needs fewer, sets its own.
	gaps []model.Gap
	// raw says that nothing may be added to what the command has written.
	raw bool
}

func newOutput(cmd *cobra.Command) *output {
	return &output{Writer: bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10), colour: stdoutIsTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func stdoutIsTerminal() bool { return term.IsTerminal(os.Stdout.Fd()) }

// line writes lines of text that is already safe.
func (o *output) line(lines ...string) {
	for _, line := range lines {
		_, _ = o.WriteString(strings.TrimRight(line, " "))
		_ = o.WriteByte('\n')
	}
}

func (o *output) linef(format string, args ...any) { o.line(fmt.Sprintf(format, args...)) }

// json streams a document by the rules of encoding/json, which would hold all of it in memory twice.
func (o *output) json(document any) error {
	err := json.MarshalWrite(o, document, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  "))
	o.line("")
	return err
}

func (o *output) styled(style ansi.Style, text string) string {
	if !o.colour || text == "" {
		return text
	}
	return style.Styled(text)
}

func (o *output) bold(text string) string  { return o.styled(ansi.Style{}.Bold(), text) }
func (o *output) faint(text string) string { return o.styled(ansi.Style{}.Faint(), text) }

var actionColours = map[string]ansi.BasicColor{
	"create": ansi.Green, "update": ansi.Yellow, "replace": ansi.Magenta, "delete": ansi.Red, "read": ansi.Cyan,
}

// tinted gives text the colour of an action.
func (o *output) tinted(actions model.Actions, text string) string {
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
