package funcs

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"planwalk/model"
)

var record = flag.String("record", "", "record `new` or all cases from terraform and tofu")

type recordedCase struct {
	expr    string
	results map[model.Engine]string
}

func (c recordedCase) want(engine model.Engine) string {
	if result, ok := c.results[engine]; ok {
		return result
	}
	return c.results[model.Terraform]
}

func isError(result string) bool { return strings.HasPrefix(result, "error: ") }

func agree(a, b string) bool { return a == b || isError(a) && isError(b) }

func readCases(t testing.TB, file string) []recordedCase {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var cases []recordedCase
	for line := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n") {
		if rest, ok := strings.CutPrefix(line, "  "); ok {
			engine, result, _ := strings.Cut(rest, ": ")
			cases[len(cases)-1].results[model.Engine(engine)] = result
		} else {
			cases = append(cases, recordedCase{line, map[model.Engine]string{}})
		}
	}
	return cases
}

func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("pass -record=new or -record=all to ask the real engines")
	}
	for _, file := range []string{"testdata/functions.txt", "testdata/special.txt"} {
		cases := readCases(t, file)
		var group errgroup.Group
		group.SetLimit(4)
		for _, c := range cases {
			if *record == "all" || len(c.results) == 0 {
				group.Go(c.record)
			}
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		for _, c := range cases {
			text.WriteString(c.expr + "\n  terraform: " + c.want(model.Terraform) + "\n")
			if !agree(c.want(model.Terraform), c.want(model.Tofu)) {
				text.WriteString("  tofu: " + c.want(model.Tofu) + "\n")
			}
		}
		if err := os.WriteFile(file, []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func (c recordedCase) record() error {
	for _, engine := range []model.Engine{model.Terraform, model.Tofu} {
		// A state path of its own keeps parallel consoles from fighting over one lock.
		scratch, err := os.MkdirTemp("", "console")
		if err != nil {
			return err
		}
		console := exec.Command(string(engine), "console", "-no-color", "-state="+scratch+"/state")
		console.Dir, console.Stdin = "testdata", strings.NewReader(c.expr+"\n")
		var stderr strings.Builder
		console.Stderr = &stderr
		output, err := console.Output()
		_ = os.RemoveAll(scratch)
		if _, message, failed := strings.Cut(stderr.String(), "Error: "); failed {
			c.results[engine] = "error: " + oneLineError(message)
		} else if err != nil {
			return err
		} else {
			c.results[engine] = oneLineValue(string(output))
		}
	}
	return nil
}

// oneLineError keeps the first detail of a diagnostic, without the source snippet or a stack trace.
func oneLineError(message string) string {
	paragraphs := strings.Split(strings.TrimSpace(message), "\n\n")
	detail := paragraphs[0]
	for _, paragraph := range paragraphs[1:] {
		if !strings.HasPrefix(paragraph, " ") {
			detail, _, _ = strings.Cut(paragraph, "goroutine ")
			break
		}
	}
	return strings.Join(strings.Fields(detail), " ")
}

var (
	heredoc     = regexp.MustCompile(`(?s)<<-?EOT\n(.*?)\n( *)EOT`)
	typeComment = regexp.MustCompile(` /\* .*? \*/`)
	warning     = regexp.MustCompile(`(?s)^\s*Warning: .*\n\n\n?`)
)

// oneLineValue rewrites the console's display as one line of HCL.
func oneLineValue(display string) string {
	display = heredoc.ReplaceAllStringFunc(display, func(whole string) string {
		parts := heredoc.FindStringSubmatch(whole)
		return strconv.Quote(strings.ReplaceAll("\n"+parts[1], "\n"+parts[2], "\n")[1:])
	})
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(warning.ReplaceAllString(display, ""))) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSpace(typeComment.ReplaceAllString(line, "")), ","))
	}
	return strings.NewReplacer(
		"[\n", "[", "{\n", "{", "\n]", "]", "\n}", "}", "\n", ", ",
		"(sensitive value)", "secret", "(known after apply)", "unknown",
	).Replace(strings.Join(lines, "\n"))
}
