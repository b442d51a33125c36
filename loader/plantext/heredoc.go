package plantext

import "strings"

// heredocLine is a line of a text, with '+', '-' or a blank for its sign.
type heredocLine struct {
	sign byte
	text string
}

// readHeredoc goes by columns, since a text may hold anything:
//
//	~ script = <<-EOT
//	      - an item, unchanged
//	    - a line that goes
//	  EOT
func (b *body) readHeredoc(line string) bool {
	top := b.top()
	signColumn, textColumn := top.column+2, top.column+4
	text := strings.TrimLeft(line, " ")
	indent := len(line) - len(text)
	sign, afterSign := cutSign(text)
	switch {
	case strings.HasPrefix(text, "EOT") && indent < signColumn:
		b.column = indent
		return b.readTerms(b.close(), text[len("EOT"):])
	case text == "" || indent >= textColumn:
		top.lines = append(top.lines, heredocLine{' ', line[min(len(line), textColumn):]})
	case indent == signColumn && (text[0] == '+' || text[0] == '-'):
		top.lines = append(top.lines, heredocLine{text[0], line[min(len(line), textColumn):]})
	case indent == 0 && sign != ' ' && len(line)-len(afterSign) >= signColumn:
		column := len(line) - len(afterSign)
		moved := movedBack(top, line, column)
		top.lines = append(top.lines, moved)
		b.root.guessed = b.root.guessed || moved.sign == '-' && column >= textColumn+2
	default:
		return false
	}
	return true
}

// movedBack reads a line whose first sign Atlantis has moved to the margin. That may be the dash of a YAML list, and is
// taken for it where the heredoc has no diff in it.
func movedBack(top frame, line string, column int) heredocLine {
	textColumn, sign := top.column+4, strings.Replace(line[:1], "!", "~", 1)
	if column >= textColumn+2 && (top.owner.sign != '~' || top.owner.second != nil || sign == "~") {
		return heredocLine{' ', strings.Repeat(" ", column-textColumn-2) + sign + " " + line[column:]}
	}
	return heredocLine{line[0], line[min(len(line), textColumn):]}
}

func (t *term) heredocText(on side) string {
	var lines []string
	for _, line := range t.lines {
		if on.has(line.sign) {
			lines = append(lines, line.text)
		}
	}
	return strings.Join(lines, "\n")
}
