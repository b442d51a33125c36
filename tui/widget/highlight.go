package widget

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/display"
)

// Highlight colours HCL, and returns a line for each of its lines. Text that is not valid is still shown whole.
func Highlight(text display.Text) []Line {
	tokens, _ := hclsyntax.LexConfig([]byte(text.String()), "", hcl.InitialPos)
	lines, done := []Line{nil}, 0
	emit := func(end int, style Style) {
		for rest, goesOn := text.Slice(done, end), true; goesOn; {
			var piece display.Text
			piece, rest, goesOn = rest.Cut("\n")
			if last := len(lines) - 1; !piece.IsZero() {
				lines[last] = append(lines[last], Span{piece, style})
			}
			if goesOn {
				lines = append(lines, nil)
			}
		}
		done = end
	}
	for i, token := range tokens {
		emit(token.Range.Start.Byte, Plain)
		emit(token.Range.End.Byte, tokenStyle(tokens, i))
	}
	return lines
}

func tokenStyle(tokens hclsyntax.Tokens, i int) Style {
	switch tokens[i].Type {
	case hclsyntax.TokenComment:
		return Muted
	case hclsyntax.TokenOQuote, hclsyntax.TokenCQuote, hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit,
		hclsyntax.TokenOHeredoc, hclsyntax.TokenCHeredoc:
		return Quoted
	case hclsyntax.TokenNumberLit:
		return Literal
	case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl, hclsyntax.TokenTemplateSeqEnd:
		return Keyword
	case hclsyntax.TokenIdent:
		return wordStyle(tokens, i)
	}
	return Plain
}

// wordStyle looks at a word's neighbours. There is always one after it, since the last token is the end of the file.
func wordStyle(tokens hclsyntax.Tokens, i int) Style {
	next := tokens[i+1].Type
	if i > 0 && tokens[i-1].Type == hclsyntax.TokenDot || next == hclsyntax.TokenEqual {
		return Plain
	}
	switch string(tokens[i].Bytes) {
	case "true", "false", "null":
		return Literal
	case "for", "in", "if", "else", "endif", "endfor":
		return Keyword
	}
	switch next {
	case hclsyntax.TokenOQuote, hclsyntax.TokenOBrace:
		return Keyword
	case hclsyntax.TokenOParen:
		return Accent
	}
	return Plain
}
