package plantext

import "strings"

// GitHub masks each line of a secret by itself, so a job with a JSON secret has *** for every brace, and perhaps every bracket:
//
//	~ keepers = *** # forces replacement
//	    ~ "gen" = "one" -> "two"
//	  ***
//
// Only the columns tell such a mask from one over a number.
const mask = "***"

// settleMask is given each line after a bare mask. If that is further in, the mask was an opening brace or bracket.
func (b *body) settleMask() {
	if opened := b.masked; opened.term != nil && b.column > opened.column {
		opened.kind, opened.text, opened.undecided = mapping, "", true
		b.push(opened)
	}
	b.masked = frame{}
}

// decide tells a masked brace from a masked bracket by the first line within it that is no comment.
func (t *term) decide(text string) {
	t.undecided = false
	if _, named := new(item).cutName(text); named && !strings.HasPrefix(text, "(") || text[0] == '}' {
		return
	}
	if t.kind = sequence; t.hidden > 0 {
		t.items, t.hidden = []*item{{sign: ' ', first: &term{kind: skipped, hidden: t.hidden}}}, 0
	}
}

// closesByMask reports whether a line starts with a mask over the closer of the term that is open.
func (b *body) closesByMask(sign byte, text string) bool {
	top := b.top()
	rest, isMask := strings.CutPrefix(text, mask)
	if rest = strings.TrimLeft(rest, " "); !isMask || sign != ' ' || strings.HasPrefix(rest, "=") {
		return false
	}
	return len(b.stack) == 1 && (rest == "" || rest[0] == '#') || top.kind != jsonDocument && b.column <= top.column
}
