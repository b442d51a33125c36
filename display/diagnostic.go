package display

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/hashicorp/hcl/v2"
)

const (
	excerptLines = 3
	excerptWidth = 120
)

// Diagnostic spells an error or warning, with no final line break. Given the text of its file, it quotes
// and underlines the subject. It goes by lines and columns, so the source may have been scrubbed of secrets.
func Diagnostic(d *hcl.Diagnostic, source []byte) string {
	severity := "Error"
	if d.Severity == hcl.DiagWarning {
		severity = "Warning"
	}
	lines := []string{severity + ": " + Safe(d.Summary)}
	if d.Subject != nil && d.Subject.Filename != "" {
		lines = append(lines, "  on "+Location(*d.Subject))
		lines = append(lines, excerpt(*d.Subject, string(source))...)
	}
	for _, line := range documentLines(d.Detail) {
		lines = append(lines, strings.TrimRight("  "+safeLine(line), " "))
	}
	return strings.Join(lines, "\n")
}

// Diagnostic masks each part before it is laid out: behind its line number, a block's label no longer reads as a name.
// The source must have been scrubbed as a whole already, since an encoded secret may span lines that are not quoted.
func (m Masker) Diagnostic(d *hcl.Diagnostic, source []string) Text {
	masked, lines := *d, slices.Clone(source)
	masked.Summary, masked.Detail = m.Verbatim(d.Summary).text, m.Verbatim(d.Detail).text
	if at := d.Subject; at != nil {
		for i := max(0, at.Start.Line-1); i < min(len(lines), at.Start.Line-1+excerptLines); i++ {
			lines[i] = m.set().Scrub(lines[i])
		}
	}
	return withHidden(Diagnostic(&masked, []byte(strings.Join(lines, "\n"))))
}

func excerpt(at hcl.Range, source string) []string {
	last := min(max(at.End.Line, at.Start.Line), at.Start.Line+excerptLines-1)
	gutter := len(fmt.Sprint(last))
	var lines []string
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(source, "\uFEFF")) {
		number++
		if number < at.Start.Line {
			continue
		}
		if number > last || number > at.Start.Line && number == at.End.Line && at.End.Column <= 1 {
			break
		}
		text, marks := underline(strings.TrimRight(line, "\r\n"), number, at)
		lines = append(lines, fmt.Sprintf("  %*d │ %s", gutter, number, text), fmt.Sprintf("  %*s │ %s", gutter, "", marks))
	}
	return lines
}

// underline returns the part of a source line that is around the range, and the marks to go below it.
func underline(line string, number int, at hcl.Range) (text, marks string) {
	text = safeLine(line)
	from, to := len(text)-len(strings.TrimLeft(text, " ")), Width(text)
	if number == at.Start.Line {
		from = cellOf(line, at.Start.Column)
	}
	if number == at.End.Line {
		to = cellOf(line, at.End.Column)
	}
	if from > excerptWidth*2/3 {
		whole := Width(text)
		text = ansi.TruncateLeft(text, from-excerptWidth/3, ellipsis)
		lost := whole - Width(text)
		from, to = from-lost, to-lost
	}
	return Truncate(text, excerptWidth), strings.Repeat(" ", from) + strings.Repeat("^", max(1, min(to, excerptWidth)-from))
}

// cellOf converts one of HCL's columns, which count characters from one, to a terminal cell.
func cellOf(line string, column int) int {
	end := 0
	for ; column > 1 && end < len(line); column-- {
		cluster, _ := ansi.FirstGraphemeCluster(line[end:], ansi.GraphemeWidth)
		end += max(1, len(cluster))
	}
	return Width(safeLine(line[:end]))
}
