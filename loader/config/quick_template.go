package config

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// piece is an interpolation or, if it has no value, text that ends with its line at the latest.
type piece struct {
	value      Expression
	text       string
	start, end hcl.Pos
}

func (q *quick) quoted() Expression {
	start := q.expect(`"`).Start
	pieces := make([]piece, 0, 8)
	for !strings.HasPrefix(q.rest(), `"`) {
		pieces = append(pieces, q.piece(q.quotedText))
	}
	q.take(1)
	return q.template(pieces, start)
}

func (q *quick) heredoc() Expression {
	start := q.at
	rest, isHeredoc := strings.CutPrefix(q.rest(), "<<")
	rest, isIndented := strings.CutPrefix(rest, "-")
	marker := leadingWord(rest)
	q.require(isHeredoc && marker != "" && strings.HasPrefix(rest[len(marker):], "\n"))
	q.pass(strings.IndexByte(q.rest(), '\n') + 1)
	var pieces []piece
	for {
		if q.text[q.at.Byte-1] == '\n' {
			if line, _, isWhole := strings.Cut(q.rest(), "\n"); isWhole && strings.TrimSpace(line) == marker {
				q.require(strings.Trim(line, " \t") == marker)
				q.take(len(line))
				break
			}
		}
		pieces = append(pieces, q.piece(q.lineText))
	}
	if isIndented {
		q.unindent(pieces)
	}
	return q.template(pieces, start)
}

// templateFile reads a text that is all one template.
func (q *quick) templateFile() Expression {
	q.require(q.rest() != "" && !strings.HasPrefix(q.rest(), "\uFEFF"))
	start := q.at
	var pieces []piece
	for q.rest() != "" {
		pieces = append(pieces, q.piece(q.lineText))
	}
	q.take(0)
	return q.template(pieces, start)
}

func (q *quick) piece(text func() string) piece {
	next := piece{start: q.at}
	if strings.HasPrefix(q.rest(), "${") {
		_, outer := q.open("${", true)
		next.value = q.expression()
		q.close("}", outer)
	} else {
		next.text = text()
		q.require(next.text != "")
	}
	next.end = q.at
	return next
}

// quotedText reads up to a quote or an interpolation.
func (q *quick) quotedText() string {
	return q.textUpTo(func(rest string) (length int, meaning string) {
		switch {
		case rest[0] == '"':
			return 0, ""
		case rest[0] == '\\' && len(rest) > 1:
			escape := strings.IndexByte(`nrt"\`, rest[1])
			q.require(escape >= 0)
			return 2, "\n\r\t\"\\"[escape : escape+1]
		}
		return q.sign(rest)
	}, "\"\\$%\r\n")
}

// lineText reads up to an interpolation, or to the end of the line, which it includes.
func (q *quick) lineText() string {
	text := q.textUpTo(func(rest string) (length int, meaning string) {
		if rest[0] == '\n' {
			return 0, ""
		}
		return q.sign(rest)
	}, "$%\r\n")
	if strings.HasPrefix(q.rest(), "\n") {
		q.pass(1)
		return text + "\n"
	}
	return text
}

// textUpTo asks special about each of some characters, and ends where that takes nothing.
func (q *quick) textUpTo(special func(rest string) (length int, meaning string), characters string) string {
	var text strings.Builder
	for {
		rest := q.rest()
		plain := strings.IndexAny(rest, characters)
		length, meaning := 0, ""
		if plain < 0 {
			plain = len(rest)
		} else {
			length, meaning = special(rest[plain:])
		}
		if plain > 0 {
			q.pass(plain)
		}
		if length == 0 && text.Len() == 0 {
			return rest[:plain]
		}
		if text.WriteString(rest[:plain]); length == 0 {
			return text.String()
		}
		text.WriteString(meaning)
		q.take(length)
		q.require(rest[plain] != '\\' || !mayJoin(rest[:plain], q.rest()))
	}
}

// mayJoin reports whether the text on either side of some ASCII may form one character with it, as an accent does.
func mayJoin(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	const firstAccent = '\u0300'
	return before != "" && last >= firstAccent || after != "" && first >= firstAccent
}

// sign reads a $ or a % that starts no interpolation. It declines a directive such as %{ if }, and anything else.
func (q *quick) sign(rest string) (length int, meaning string) {
	switch q.require(len(rest) > 1 && (rest[0] == '$' || rest[0] == '%')); {
	case strings.HasPrefix(rest, "${"):
		return 0, ""
	case strings.HasPrefix(rest, "$${"), strings.HasPrefix(rest, "%%{"):
		return 3, rest[1:3]
	}
	q.require(rest[1] != '{')
	return 1, rest[:1]
}

// unindent takes from each line that is not blank the indentation that all of those have.
func (q *quick) unindent(pieces []piece) {
	least := math.MaxInt
	var indented []*piece
	for i := range pieces {
		line := &pieces[i]
		if i > 0 && !strings.HasSuffix(pieces[i-1].text, "\n") {
			continue
		}
		content := strings.TrimLeft(line.text, " \t")
		if content != "\n" {
			q.require(content == strings.TrimLeftFunc(content, unicode.IsSpace) && (content == line.text || !mayJoin("", content)))
			least, indented = min(least, len(line.text)-len(content)), append(indented, line)
		}
	}
	for _, line := range indented {
		line.text = line.text[least:]
		line.start.Byte += least
		line.start.Column += least
	}
}

// template joins neighbouring texts. Its last token has been taken.
func (q *quick) template(pieces []piece, start hcl.Pos) Expression {
	if len(pieces) == 1 && pieces[0].value != nil {
		return &hclsyntax.TemplateWrapExpr{Wrapped: pieces[0].value, SrcRange: q.from(start)}
	} else if len(pieces) == 0 {
		pieces = []piece{{start: q.last, end: q.last}}
	}
	var parts []Expression
	for len(pieces) > 0 {
		part, count := pieces[0].value, 1
		if part == nil {
			texts := append(make([]string, 0, 1), pieces[0].text)
			for ; count < len(pieces) && pieces[count].value == nil; count++ {
				texts = append(texts, pieces[count].text)
			}
			at := hcl.Range{Filename: q.name, Start: pieces[0].start, End: pieces[count-1].end}
			part = &hclsyntax.LiteralValueExpr{Val: cty.StringVal(strings.Join(texts, "")), SrcRange: at}
		}
		parts, pieces = append(parts, part), pieces[count:]
	}
	return &hclsyntax.TemplateExpr{Parts: parts, SrcRange: q.from(start)}
}
