package plantext

import (
	"strconv"
	"strings"

	"planwalk/model"
)

// item is an attribute, a nested block or an element: `~ name = first -> second`.
type item struct {
	// sign is '+', '-', '~' or a blank.
	sign    byte
	isBlock bool
	forces  bool
	// sameValue says that only its sensitivity changes, and respaced that only the blanks in its JSON do.
	sameValue, respaced bool
	// label is that of a block in a map.
	name, label   string
	first, second *term
}

type termKind uint8

const (
	// literal is a quoted string, a number, a boolean or null.
	literal termKind = iota
	unknown
	sensitive
	// skipped stands for a run of unchanged elements.
	skipped
	heredoc
	mapping
	sequence
	jsonDocument
)

// term is one value as it is written, which may hold both sides of a change.
type term struct {
	kind termKind
	// closed is false for one that the text breaks off in, and damaged says that a line within it could not be read.
	closed, damaged bool
	// guessed is set on a resource's values if a line of a text among them may or may not be removed.
	guessed bool
	// undecided is set on a mapping whose opening was masked, while it may yet turn out to be a sequence.
	undecided bool
	// hidden counts the unchanged attributes, elements and blocks.
	hidden int
	text   string
	items  []*item
	lines  []heredocLine
}

var closers = [...]byte{mapping: '}', sequence: ']', jsonDocument: ')'}

// body reads the lines between a resource's braces, or those of one output.
type body struct {
	scanner  *Scanner
	root     *term
	stack    []frame
	isOutput bool
	// column is where the content of the line at hand starts, after its sign.
	column    int
	sameValue bool
	// masked is the bare mask that the last line ended in, if it did.
	masked frame
}

// frame is a term that is still open, the item that it belongs to, and the column of that.
type frame struct {
	*term
	owner  *item
	column int
}

func newBody(scanner *Scanner) *body {
	root := &term{kind: mapping}
	return &body{scanner: scanner, root: root, stack: []frame{{term: root, owner: &item{}}}}
}

func (b *body) top() frame { return b.stack[len(b.stack)-1] }

func (b *body) isClosed() bool {
	return len(b.stack) == 0 || b.isOutput && len(b.stack) == 1 && b.masked.term == nil
}

func (b *body) damage() { b.top().damaged = true }

// read reports false for a line that it cannot place.
func (b *body) read(line string) bool {
	if b.top().kind == heredoc {
		return b.readHeredoc(line)
	}
	line = strings.TrimRight(line, " \t")
	sign, text := cutSign(strings.TrimLeft(line, " \t"))
	b.column = len(line) - len(text)
	if text == "" {
		return true
	}
	if b.settleMask(); len(b.stack) == 0 || b.isOutput && len(b.stack) == 1 && len(b.root.items) > 0 {
		return false
	}
	switch {
	case text[0] == '#':
		return b.readComment(text)
	case b.closesByMask(sign, text):
		return b.readTerms(b.close(), text[len(mask):])
	case b.top().undecided:
		b.top().decide(text)
	}
	if top := b.top(); text[0] == closers[top.kind] {
		return b.readTerms(top.owner, text)
	}
	next := &item{sign: sign, sameValue: b.sameValue}
	owner, ok := b.top().term, true
	if owner.kind == mapping {
		text, ok = next.cutName(text)
	}
	depth := len(b.stack)
	if ok = ok && b.readTerms(next, text) && next.first != nil; ok {
		owner.items, b.sameValue = append(owner.items, next), false
	} else if len(b.stack) > depth {
		b.stack = b.stack[:depth]
	}
	return ok
}

// cutSign allows any number of blanks after the sign, and "!" or "!~" for "~": a diff in a comment has its signs at the margin.
func cutSign(text string) (sign byte, rest string) {
	if strings.HasPrefix(text, "!~ ") {
		text = text[1:]
	}
	if len(text) < 2 || text[1] != ' ' || strings.IndexByte("+-~!", text[0]) < 0 {
		return ' ', text
	}
	if sign = text[0]; sign == '!' {
		sign = '~'
	}
	return sign, strings.TrimLeft(text[1:], " ")
}

func (it *item) cutName(text string) (rest string, ok bool) {
	if it.name, rest, ok = cutQuoted(text); !ok {
		it.name, rest, _ = strings.Cut(text, " ")
	}
	rest = strings.TrimLeft(rest, " ")
	if value, isAttribute := strings.CutPrefix(rest, "="); isAttribute {
		return value, true
	}
	if label, after, labelled := cutQuoted(rest); labelled {
		it.label, rest = label, strings.TrimLeft(after, " ")
	}
	it.isBlock = true
	return rest, strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, mask)
}

func cutQuoted(text string) (value, rest string, ok bool) {
	end := quotedLength(text)
	value, err := strconv.Unquote(text[:end])
	return value, text[end:], err == nil
}

// quotedLength is zero unless the text starts with a whole quoted string.
func quotedLength(text string) int {
	for i := 1; i < len(text) && text[0] == '"'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return 0
}

func (b *body) readComment(text string) bool {
	top := b.top()
	if rest, ok := strings.CutPrefix(strings.TrimLeft(text, "# "), "("); ok && strings.HasSuffix(rest, " hidden)") {
		number, _, _ := strings.Cut(rest, " ")
		count, err := strconv.ParseUint(number, 10, 30)
		if top.kind == sequence {
			top.items = append(top.items, &item{sign: ' ', first: &term{kind: skipped, hidden: int(count)}})
			b.scanner.count(int(count))
		} else {
			top.hidden = min(top.hidden+int(count), maxValues)
		}
		return err == nil
	}
	switch {
	case strings.HasPrefix(text, "# At least one attribute in this block is"):
		top.text = secretBlock
	case strings.HasSuffix(text, "The value is unchanged."):
		b.sameValue = true
	}
	_, isHeading := findHeading(text)
	return !isHeading
}

// secretBlock is the text of a mapping whose contents are not shown.
const secretBlock = "secret"

var standIns = map[string]termKind{"(known after apply)": unknown, "(sensitive value)": sensitive, "(sensitive)": sensitive, "(write-only attribute)": sensitive}

// readTerms reads the rest of a line, which may close terms and open others: `] -> { # forces replacement`.
func (b *body) readTerms(it *item, text string) bool {
	for {
		switch text = strings.TrimLeft(text, " ,"); {
		case text == "" || len(b.stack) == 0:
			return true
		case text[0] == '#':
			it.forces = it.forces || strings.Contains(text, "forces replacement") || strings.Contains(text, "force replacement")
			it.respaced = it.respaced || strings.Contains(text, "whitespace changes")
			return true
		case strings.HasPrefix(text, "->"):
			text = text[len("->"):]
		case text[0] == closers[b.top().kind]:
			it, text = b.close(), text[1:]
		default:
			next, length := termAt(text)
			if length == 0 || it.second != nil {
				return false
			}
			it, text = b.place(it, next, text[length:]), text[length:]
		}
	}
}

func (b *body) close() (owner *item) {
	top := b.top()
	top.closed, b.stack = true, b.stack[:len(b.stack)-1]
	return top.owner
}

// place gives a term to an item, and returns the item that the rest of the line belongs to.
func (b *body) place(it *item, next *term, rest string) *item {
	if it.first == nil {
		it.first = next
	} else {
		it.second = next
	}
	if b.masked = (frame{}); next.text == mask && !strings.ContainsAny(strings.SplitN(rest, "#", 2)[0], ",)") {
		b.masked = frame{next, it, b.column}
	}
	if next.kind < heredoc {
		return it
	}
	b.push(frame{next, it, b.column})
	if rest = strings.TrimLeft(rest, " "); next.kind == jsonDocument && rest != "" && rest[0] != '#' { // jsonencode({})
		it = &item{sign: ' '}
		next.items = append(next.items, it)
	}
	return it
}

func (b *body) push(opened frame) {
	if b.stack = append(b.stack, opened); len(b.stack) > model.MaxNesting {
		b.scanner.fail(model.ErrNesting)
		b.stack = nil
	}
}

// termAt reads a term, or the opening of one. The length is zero if there is none.
func termAt(text string) (*term, int) {
	switch text[0] {
	case '"':
		length := quotedLength(text)
		return &term{text: text[:length]}, length
	case '{':
		return &term{kind: mapping}, 1
	case '[':
		return &term{kind: sequence}, 1
	case '(':
		length := strings.IndexByte(text, ')') + 1
		kind, known := standIns[text[:length]]
		if !known && !strings.Contains(text[:length], "sensitive") {
			length = 0
		} else if !known {
			kind = sensitive
		}
		return &term{kind: kind}, length
	}
	switch {
	case strings.HasPrefix(text, "<<-EOT"), strings.HasPrefix(text, "<<~EOT"):
		return &term{kind: heredoc}, len("<<-EOT")
	case strings.HasPrefix(text, "jsonencode("):
		return &term{kind: jsonDocument}, len("jsonencode(")
	}
	word := text
	if end := strings.IndexAny(text, " ,)"); end >= 0 {
		word = text[:end]
	}
	// A CI system writes *** over any number that is one of its secrets.
	if word != "true" && word != "false" && word != "null" && strings.Trim(word, "0123456789.eE+-*") != "" {
		return nil, 0
	}
	return &term{text: word}, len(word)
}
