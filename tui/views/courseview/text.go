package courseview

import (
	"strings"

	"planwalk/course/lesson"
	"planwalk/display"
	"planwalk/tui/widget"
)

var callouts = map[lesson.Callout]struct {
	sign  display.Text
	style widget.Style
}{
	lesson.Gotcha: {display.Lit("▲"), widget.Warning}, lesson.Fact: {display.Lit("●"), widget.Read},
	lesson.Decision: {display.Lit("◆"), widget.Keyword}, lesson.Try: {display.Lit("»"), widget.Create},
}

func PageLines(page lesson.Page, width int) []widget.Line {
	// A wide panel lies above the views, where no row can be spared for blank lines.
	const tightFrom = 60
	var lines []widget.Line
	for i, paragraph := range page.Paragraphs {
		if i > 0 && width < tightFrom {
			lines = append(lines, nil)
		}
		look, isCallout := callouts[paragraph.Callout]
		if !isCallout {
			lines = append(lines, WrapStyled(WithCode(widget.Plain, ownWords.Text(paragraph.Text)), width)...)
			continue
		}
		margin := look.style.Line(display.Format("%s ", look.sign))
		text := (look.style | widget.Bold).Line(display.Format("%s: ", ownWords.Text(string(paragraph.Callout)))).Join(WithCode(widget.Plain, ownWords.Text(paragraph.Text)))
		for _, line := range WrapStyled(text, width-2) {
			lines, margin = append(lines, margin.Join(line)), look.style.Line(display.Lit("│ "))
		}
	}
	return lines
}

// WithCode sets what stands between backticks apart.
func WithCode(style widget.Style, text display.Text) widget.Line {
	var line widget.Line
	for other, more := widget.Literal|widget.Bold, true; more; style, other = other, style {
		var part display.Text
		part, text, more = text.Cut("`")
		line = line.Add(style, part)
	}
	return line
}

// WrapStyled breaks a line as plain text is broken, and gives each piece its styles back.
func WrapStyled(line widget.Line, width int) []widget.Line {
	text := line.String()
	var lines []widget.Line
	done := 0
	for _, piece := range display.Wrap(text, max(1, width)) {
		start := done + max(0, strings.Index(text[done:], piece))
		done = min(len(text), start+len(piece))
		lines = append(lines, cutLine(line, start, done))
	}
	return lines
}

// cutLine is the part of a line between two byte offsets.
func cutLine(line widget.Line, start, end int) (part widget.Line) {
	for _, span := range line {
		if from, to := max(0, start), min(len(span.Text.String()), end); from < to {
			part = part.Add(span.Style, span.Text.Slice(from, to))
		}
		start, end = start-len(span.Text.String()), end-len(span.Text.String())
	}
	return part
}

// hang wraps a line after a prefix, and indents the lines that continue it.
func hang(prefix, text widget.Line, width int) (lines []widget.Line) {
	for _, line := range WrapStyled(text, width-prefix.Width()) {
		lines, prefix = append(lines, prefix.Join(line)), widget.Plain.Line(display.Repeat(" ", prefix.Width()))
	}
	return lines
}
