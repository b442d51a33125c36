package config

import (
	"bytes"
	"encoding/json"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/model"
)

// A run of operators nests as deep as brackets do, but `a || b || …` with hundreds of terms is fair.
const maxOperatorRun = 5000

var errOperatorRun = &model.LimitError{Limit: "5,000 operators in a row"}

// checkNesting refuses text on which the parser or the evaluator would overflow the stack, which cannot be recovered from.
func checkNesting(tokens hclsyntax.Tokens) hcl.Diagnostics {
	var outerRuns []int
	run, directives := 0, 0
	for i, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			if token.Type == hclsyntax.TokenOBrack && i > 0 && indexable(tokens[i-1].Type) {
				run++
			}
			if token.Type == hclsyntax.TokenTemplateControl {
				directives = max(0, directives+directiveDepth(tokens[i+1:]))
			}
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
			return tooDeep(token.Range, model.ErrNesting)
		}
		if run > maxOperatorRun {
			return tooDeep(token.Range, errOperatorRun)
		}
	}
	return nil
}

func indexable(previous hclsyntax.TokenType) bool {
	return previous == hclsyntax.TokenCBrack || previous == hclsyntax.TokenIdent || previous == hclsyntax.TokenNumberLit ||
		previous == hclsyntax.TokenNewline || previous == hclsyntax.TokenComment
}

// directiveDepth is what the keyword after `%{` does to the depth.
func directiveDepth(following hclsyntax.Tokens) int {
	for _, token := range following {
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			return map[string]int{"if": 1, "for": 1, "endif": -1, "endfor": -1}[string(token.Bytes)]
		}
	}
	return 0
}

func checkJSONNesting(name string, text []byte) hcl.Diagnostics {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	depth := 0
	for depth <= model.MaxNesting {
		token, err := decoder.Token()
		switch {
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
	return tooDeep(lineAt(name, text, decoder.InputOffset()), model.ErrNesting)
}

func lineAt(name string, text []byte, offset int64) hcl.Range {
	at := hcl.Pos{Line: 1 + bytes.Count(text[:offset], []byte("\n")), Column: 1, Byte: int(offset)}
	return hcl.Range{Filename: name, Start: at, End: at}
}

func tooDeep(at hcl.Range, limit *model.LimitError) hcl.Diagnostics {
	diagnostic := model.Error(at, "Nested too deeply", "This is %s.", limit)
	diagnostic.Extra = limit
	return hcl.Diagnostics{diagnostic}
}
