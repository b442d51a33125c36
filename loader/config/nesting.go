package config

import (
	"bytes"
	"encoding/json"
	"iter"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/model"
)

// A run of operators nests as deep as brackets do, but `a || b || …` with hundreds of terms is fair.
const maxOperatorRun = 5000

var errOperatorRun = &model.LimitError{Limit: "5,000 operators in a row"}

// checkNesting refuses text on which the parser or the evaluator would overflow the stack, which cannot be recovered from,
// and a list too long to be a value, which would take gigabytes to parse.
func checkNesting(tokens iter.Seq[hclsyntax.Token]) hcl.Diagnostics {
	var outerRuns []int
	var previous hclsyntax.TokenType
	var list listLength
	run, directives, awaitsKeyword := 0, 0, false
	for token := range tokens {
		if awaitsKeyword && token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			directives, awaitsKeyword = max(0, directives+directiveDepths[string(token.Bytes)]), false
		}
		if !list.add(token.Type == hclsyntax.TokenOBrack, token.Type == hclsyntax.TokenCBrack, token.Type == hclsyntax.TokenComma) {
			return pastLimit(token.Range, model.ErrValueSize)
		}
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			if token.Type == hclsyntax.TokenOBrack && indexable(previous) {
				run++
			}
			awaitsKeyword = token.Type == hclsyntax.TokenTemplateControl
			outerRuns = append(outerRuns, run)
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			if last := len(outerRuns) - 1; last >= 0 {
				run, outerRuns = outerRuns[last], outerRuns[:last]
			}
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			run = 0
			if last := len(outerRuns) - 1; last >= 0 {
				run = outerRuns[last]
			}
		case hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
			hclsyntax.TokenBang, hclsyntax.TokenQuestion, hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual,
			hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq, hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq:
			run++
		}
		if len(outerRuns)+directives > model.MaxNesting {
			return pastLimit(token.Range, model.ErrNesting)
		}
		if run > maxOperatorRun {
			return pastLimit(token.Range, errOperatorRun)
		}
		previous = token.Type
	}
	return nil
}

func indexable(previous hclsyntax.TokenType) bool {
	return previous == hclsyntax.TokenCBrack || previous == hclsyntax.TokenIdent || previous == hclsyntax.TokenNumberLit ||
		previous == hclsyntax.TokenNewline || previous == hclsyntax.TokenComment
}

// directiveDepths is what the keyword after `%{` does to the depth.
var directiveDepths = map[string]int{"if": 1, "for": 1, "endif": -1, "endfor": -1}

// listLength counts the elements of the outermost list that is open, with those of the lists inside it.
type listLength struct{ depth, elements int }

// add takes one token, and reports whether the list still fits in a value.
func (l *listLength) add(opens, closes, isElement bool) bool {
	switch {
	case opens:
		l.depth++
	case closes:
		l.depth = max(0, l.depth-1)
	case isElement:
		l.elements++
	}
	if l.depth == 0 {
		l.elements = 0
	}
	return l.elements <= model.MaxValueParts
}

func checkJSONNesting(name string, text []byte) hcl.Diagnostics {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	depth := 0
	var list listLength
	for depth <= model.MaxNesting {
		token, err := decoder.Token()
		switch {
		case !list.add(token == json.Delim('['), token == json.Delim(']'), true):
			return pastLimit(lineAt(name, text, decoder.InputOffset()), model.ErrValueSize)
		case err != nil:
			// The HCL parser words the fault better, but it reads on past it, into text that was not measured.
			rest := text[decoder.InputOffset():]
			if bytes.Count(rest, []byte("["))+bytes.Count(rest, []byte("{")) <= maxOperatorRun {
				return nil
			}
			return hcl.Diagnostics{model.Error(lineAt(name, text, decoder.InputOffset()), "Invalid JSON", "%s.", err)}
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
	}
	return pastLimit(lineAt(name, text, decoder.InputOffset()), model.ErrNesting)
}

func lineAt(name string, text []byte, offset int64) hcl.Range {
	at := hcl.Pos{Line: 1 + bytes.Count(text[:offset], []byte("\n")), Column: 1, Byte: int(offset)}
	return hcl.Range{Filename: name, Start: at, End: at}
}

func pastLimit(at hcl.Range, limit *model.LimitError) hcl.Diagnostics {
	diagnostic := model.Error(at, "Too large to read", "This is %s.", limit)
	diagnostic.Extra = limit
	return hcl.Diagnostics{diagnostic}
}
