package config

import (
	"strings"
	"unicode/utf8"

	"github.com/apparentlymart/go-textseg/v15/textseg"
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/memo"
)

// quick reads ordinary, well-formed HCL into the very trees that hcl's parser gives, in one pass and with no list of tokens.
// That takes a tenth of the time and of the memory. It judges nothing: it declines any text that has a fault, is near a limit,
// or uses a rare form, and hcl then reads all of that text. quick_test.go holds the two together.
type quick struct {
	name, text string
	// at is the next character, and last the end of the last token that was taken.
	at, last hcl.Pos
	// joinsLines says that a line's end means nothing here, as within brackets.
	joinsLines bool
	// tokens is never less than the count of hcl's. depth counts open brackets, and operators those that the next operand is under.
	tokens, depth, operators int
	numbers                  memo.Cache[string, cty.Value]
}

// These are far below the limits, so that checkNesting alone says what is past one.
const quickDepth, quickOperators = 64, 1000

// declined is what a quick panics with to give up.
type declined struct{}

func readQuickly[T any](name string, text []byte, start hcl.Pos, read func(*quick) T) (result T, isRead bool) {
	defer func() {
		if fault := recover(); fault != nil && fault != (declined{}) {
			panic(fault)
		}
	}()
	q := &quick{name: name, text: string(text), at: start}
	q.require(start.Byte == 0 && utf8.Valid(text))
	return read(q), true
}

func (q *quick) require(holds bool) {
	if !holds {
		panic(declined{})
	}
}

func (q *quick) file() *Body {
	start, body := q.here(), q.items()
	q.require(q.rest() == "")
	q.take(0)
	body.Range = q.from(start)
	return body
}

// items reads arguments and blocks up to a closing brace or the end of the text.
func (q *quick) items() *Body {
	body := &Body{}
	for q.skipLines(); q.rest() != "" && q.peek() != '}'; q.skipLines() {
		start := q.at
		if name := q.word(); q.peek() == '=' {
			body.Attributes = append(body.Attributes, q.attribute(name, start))
		} else {
			body.Blocks = append(body.Blocks, q.block(name, start))
		}
		q.require(q.peek() == '\n' || q.rest() == "")
	}
	names := make(map[string]struct{}, len(body.Attributes))
	for _, attribute := range body.Attributes {
		names[attribute.Name] = struct{}{}
	}
	q.require(len(names) == len(body.Attributes))
	return body
}

func (q *quick) attribute(name string, start hcl.Pos) *Attribute {
	q.expect("=")
	value := q.expression()
	return &Attribute{name, value, q.from(start)}
}

func (q *quick) block(kind string, start hcl.Pos) *Block {
	block := &Block{Type: kind}
	for next := q.peek(); next != '{'; next = q.peek() {
		if next != '"' {
			block.Labels = append(block.Labels, q.word())
			continue
		}
		q.take(1)
		block.Labels = append(block.Labels, q.quotedText())
		q.expect(`"`)
	}
	block.Range = q.from(start)
	opening, outer := q.open("{", false)
	if next := q.peek(); next == '\n' || next == '}' {
		block.Body = q.items()
		q.close("}", outer)
		block.Body.Range = q.from(opening.Start)
		return block
	}
	start = q.at
	only := q.attribute(q.word(), start)
	q.close("}", outer)
	block.Body = &Body{Attributes: []*Attribute{only}, Range: only.Range}
	return block
}

func (q *quick) rest() string { return q.text[q.at.Byte:] }

func (q *quick) from(start hcl.Pos) hcl.Range {
	return hcl.Range{Filename: q.name, Start: start, End: q.last}
}

// peek passes what means nothing, and gives the first byte of the next token. That is '\n' for whatever ends a line, and 0 at the end.
func (q *quick) peek() byte {
	for q.at.Byte < len(q.text) {
		switch next := q.text[q.at.Byte]; next {
		case ' ', '\t':
			q.at.Byte++
			q.at.Column++
		case '\n', '\r', '#', '/':
			length, endsLine := q.blank()
			if length == 0 {
				return next
			} else if endsLine && !q.joinsLines {
				return '\n'
			}
			q.pass(length)
		default:
			return next
		}
	}
	return 0
}

// here is where the next token starts.
func (q *quick) here() hcl.Pos {
	q.peek()
	return q.at
}

// blank measures the comment or the line's end that is next.
func (q *quick) blank() (length int, endsLine bool) {
	switch rest := q.rest(); {
	case strings.HasPrefix(rest, "/*"):
		end := strings.Index(rest[2:], "*/")
		q.require(end >= 0)
		return end + len("/**/"), false
	case rest[0] == '\n', rest[0] == '#', strings.HasPrefix(rest, "\r\n"), strings.HasPrefix(rest, "//"):
		if end := strings.IndexByte(rest, '\n'); end >= 0 {
			return end + 1, true
		}
		return len(rest), false
	}
	return 0, false
}

func (q *quick) skipLines() {
	for q.peek() == '\n' {
		length, _ := q.blank()
		q.pass(length)
	}
}

// pass moves over one token of any text. A column is one character as it is shown.
func (q *quick) pass(length int) {
	q.count()
	text := q.rest()[:length]
	if end := strings.LastIndexByte(text, '\n'); end >= 0 {
		q.at.Line, q.at.Column, text = q.at.Line+strings.Count(text, "\n"), 1, text[end+1:]
	}
	if q.at.Byte += length; utf8.RuneCountInString(text) == len(text) {
		q.at.Column += len(text)
		return
	}
	for rest := []byte(text); len(rest) > 0; q.at.Column++ {
		width, _, _ := textseg.ScanGraphemeClusters(rest, true)
		rest = rest[width:]
	}
}

// take moves over one token of ASCII within a line.
func (q *quick) take(length int) {
	q.count()
	q.at.Byte += length
	q.at.Column += length
	q.last = q.at
}

func (q *quick) count() {
	q.tokens++
	q.require(q.tokens <= maxFileTokens)
}

func (q *quick) sees(symbol string) bool {
	return q.peek() == symbol[0] && strings.HasPrefix(q.rest(), symbol)
}

func (q *quick) accept(symbol string) bool {
	isNext := q.sees(symbol)
	if isNext {
		q.take(len(symbol))
	}
	return isNext
}

func (q *quick) expect(symbol string) hcl.Range {
	q.require(q.sees(symbol))
	start := q.at
	q.take(len(symbol))
	return q.from(start)
}

// open takes a bracket. It also gives what close needs to put back.
func (q *quick) open(bracket string, joinsLines bool) (at hcl.Range, outer bool) {
	at, outer = q.expect(bracket), q.joinsLines
	q.joinsLines = joinsLines
	q.depth++
	q.require(q.depth <= quickDepth)
	return at, outer
}

func (q *quick) close(bracket string, outer bool) hcl.Range {
	at := q.expect(bracket)
	q.joinsLines = outer
	q.depth--
	return at
}

// leadingWord gives the name that a text starts with, or "".
func leadingWord(text string) string {
	for i := range len(text) {
		if c := text[i]; (c|0x20 < 'a' || c|0x20 > 'z') && c != '_' && (i == 0 || c != '-' && !isDigit(c)) {
			return text[:i]
		}
	}
	return text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (q *quick) word() string {
	q.peek()
	word := leadingWord(q.rest())
	q.require(word != "")
	q.take(len(word))
	return word
}

func (q *quick) acceptKeyword(keyword string) bool {
	return q.sees(keyword) && leadingWord(q.rest()) == keyword && q.accept(keyword)
}
