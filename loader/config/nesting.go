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

// Parsing takes some 700 bytes of memory for each token, and keeps a fifth of that.
const (
	maxFileTokens   = 1_500_000
	maxConfigTokens = 6_000_000
)

var (
	errOperatorRun  = &model.LimitError{Limit: "5,000 operators in a row"}
	errFileTokens   = &model.LimitError{Limit: "1.5 million tokens a file"}
	errConfigTokens = &model.LimitError{Limit: "6 million tokens of HCL"}
)

// checkNesting refuses text on which the parser or the evaluator would overflow the stack, which cannot be recovered from,
// and text of so many tokens that it would take gigabytes to parse.
func checkNesting(text []byte, tokens iter.Seq[hclsyntax.Token]) hcl.Diagnostics {
	if isFarFromLimits(text) {
		return nil
	}
	var outerRuns []int
	var previous hclsyntax.TokenType
	count, run, directives, awaitsKeyword := 0, 0, 0, false
	for token := range tokens {
		if awaitsKeyword && token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			directives, awaitsKeyword = max(0, directives+directiveDepths[string(token.Bytes)]), false
		}
		if count++; count > maxFileTokens {
			return pastLimit(token.Range, errFileTokens)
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

// isFarFromLimits spares most files a pass of the lexer. They have too few brackets and operators, even if all were in one expression.
func isFarFromLimits(text []byte) bool {
	count := func(signs string) (total int) {
		for i := range len(signs) {
			total += bytes.Count(text, []byte{signs[i]})
		}
		return total
	}
	return len(text) < maxFileTokens/2 && count("{[(%") <= model.MaxNesting && count("[+-*/%!?&|=<>") <= maxOperatorRun
}

func indexable(previous hclsyntax.TokenType) bool {
	return previous == hclsyntax.TokenCBrack || previous == hclsyntax.TokenIdent || previous == hclsyntax.TokenNumberLit ||
		previous == hclsyntax.TokenNewline || previous == hclsyntax.TokenComment
}

// directiveDepths is what the keyword after `%{` does to the depth.
var directiveDepths = map[string]int{"if": 1, "for": 1, "endif": -1, "endfor": -1}

func checkJSONNesting(name string, text []byte) hcl.Diagnostics {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	depth := 0
	for count := 1; depth <= model.MaxNesting; count++ {
		token, err := decoder.Token()
		switch {
		case count > maxFileTokens:
			return pastLimit(lineAt(name, text, decoder.InputOffset()), errFileTokens)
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
