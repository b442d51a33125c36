package display

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// MarkdownText makes one line of users' text read as itself in Markdown.
// A word that would become a link, or notify someone, is set as code: no escape stops that.
func MarkdownText(text string) string {
	text = strings.TrimSpace(Safe(text))
	if !strings.Contains(text, "@") && !strings.Contains(text, "://") && !strings.Contains(text, "www.") {
		return escapeMarkdown(text)
	}
	var out strings.Builder
	done := 0
	for _, at := range linkable().FindAllStringIndex(text, -1) {
		out.WriteString(escapeMarkdown(text[done:at[0]]) + "`" + text[at[0]:at[1]] + "`")
		done = at[1]
	}
	return out.String() + escapeMarkdown(text[done:])
}

var linkable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[^ |`]*(@|://|www\\.)[^ |`]*") })

func escapeMarkdown(text string) string {
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	onlyDigits := true
	for i, r := range runes {
		startsBlock := i == 0 && strings.ContainsRune("-+=", r) ||
			i > 0 && onlyDigits && (r == '.' || r == ')') && !inWord(i+1)
		emphasis := r == '_' && (!inWord(i-1) || !inWord(i+1))
		if startsBlock || emphasis || strings.ContainsRune("\\`*[]<>|~&#$", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		onlyDigits = onlyDigits && unicode.IsDigit(r)
	}
	return out.String()
}

// MarkdownCell is MarkdownText for a table cell, where it can keep line breaks.
func MarkdownCell(text string) string {
	lines := splitLines(strings.TrimSpace(text))
	for i, line := range lines {
		lines[i] = MarkdownText(safeLine(line))
	}
	return strings.Join(lines, "<br>")
}

// MarkdownCode is a code span that the text cannot end. Empty text gives nothing.
func MarkdownCode(text string) string {
	if text == "" {
		return ""
	}
	text = Safe(text)
	ticks := ticksAround(text, 1)
	if strings.Trim(text, "` ") != text && strings.TrimSpace(text) != "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// MarkdownCodeCell is MarkdownCode for a table cell.
func MarkdownCodeCell(text string) string { return strings.ReplaceAll(MarkdownCode(text), "|", `\|`) }

// MarkdownFence is a fenced block that the text cannot end, with no final line break.
func MarkdownFence(language, text string) string {
	text = strings.TrimSuffix(SafeLines(text), "\n")
	ticks := ticksAround(text, 3)
	return ticks + language + "\n" + text + "\n" + ticks
}

// ticksAround is a row of backticks longer than any in text.
func ticksAround(text string, length int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		length = max(length, len(run)+1)
	}
	return strings.Repeat("`", length)
}
