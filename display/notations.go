package display

import (
	"fmt"
	"strings"
	"unicode"
)

// This file keeps text as text in DOT, in Mermaid, and in a command to GitHub's runner.

var (
	inDOT      = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)
	inComment  = strings.NewReplacer("%", "%\u200b", "\n", `\n`)
	inMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	inProperty = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// DOTString is a quoted string that the text cannot end, and in which nothing reads as an escape such as \N or as an entity.
func (t Text) DOTString() Text { return Text{text: `"` + inDOT.Replace(t.text) + `"`} }

// MermaidString is a quoted string, with an entity for all that Mermaid, its Markdown or HTML could take for syntax.
func (t Text) MermaidString() Text {
	isInWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	var out strings.Builder
	for i, line := range strings.Split(t.text, "\n") {
		if i > 0 {
			out.WriteString("<br>")
		}
		characters := []rune(line)
		for at, r := range characters {
			joinsWords := at > 0 && at < len(characters)-1 && isInWord(characters[at-1]) && isInWord(characters[at+1])
			if isInWord(r) || r == ' ' || r == '×' || at > 0 && strings.ContainsRune("./?+-", r) || r == '_' && joinsWords {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
	}
	return Text{text: `"` + out.String() + `"`}
}

// DiagramComment is one line for a comment in DOT or Mermaid, which would obey %%{…}%% even there.
func (t Text) DiagramComment() Text { return Text{text: inComment.Replace(t.text)} }

// WorkflowMessage is the message of a command to GitHub's runner.
func (t Text) WorkflowMessage() Text { return Text{text: inMessage.Replace(t.text)} }

// WorkflowProperty is the value of a property of such a command.
func (t Text) WorkflowProperty() Text { return Text{text: inProperty.Replace(t.text)} }
