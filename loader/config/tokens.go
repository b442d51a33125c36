package config

import (
	"bytes"
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// lexWindow is how much text is lexed at once. A token takes a hundred bytes, so all those of a dense file take gigabytes.
const lexWindow = 64 << 10

// tokensOf gives the tokens of a file, lexing a window at a time. It may stop once they are past the limit.
func tokensOf(text []byte, name string, window int) iter.Seq[hclsyntax.Token] {
	return func(yield func(hclsyntax.Token) bool) {
		for start, size := hcl.InitialPos, window; ; {
			end := min(len(text), start.Byte+size)
			tokens, _ := hclsyntax.LexConfig(text[start.Byte:end], name, start)
			lexed := len(tokens)
			if end < len(text) && lexed <= maxFileTokens {
				tokens = tokens[:settledTokens(tokens)]
			}
			for _, token := range tokens {
				if !yield(token) {
					return
				}
			}
			switch {
			case end == len(text) || lexed > maxFileTokens:
				return
			case len(tokens) == 0:
				size = wider(size, lexed)
			default:
				start, size = tokens[len(tokens)-1].Range.End, window
			}
		}
	}
}

// wider grows a window that held so many tokens, to no more than would pass the limit at that density.
func wider(window, tokens int) int {
	return int(float64(window) * min(8, 1.25*maxFileTokens/float64(tokens)))
}

// leadingTokens gives the tokens of text that cannot be lexed in parts: all of them, or enough to be past the limit.
func leadingTokens(lex func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics), text []byte, name string, start hcl.Pos) iter.Seq[hclsyntax.Token] {
	return func(yield func(hclsyntax.Token) bool) {
		for size := lexWindow; ; {
			tokens, _ := lex(text[:min(size, len(text))], name, start)
			if size >= len(text) || len(tokens) > maxFileTokens {
				slices.Values(tokens)(yield)
				return
			}
			size = wider(size, len(tokens))
		}
	}
}

var separators = []hclsyntax.TokenType{
	hclsyntax.TokenNewline, hclsyntax.TokenComment, hclsyntax.TokenComma, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenOBrace,
}

// settledTokens counts the leading tokens that more text cannot change, and after which the lexer can start afresh.
func settledTokens(tokens hclsyntax.Tokens) int {
	settled, openStrings := 0, 0
	for i, token := range tokens[:max(0, len(tokens)-2)] {
		next := tokens[i+1]
		switch {
		case token.Type == hclsyntax.TokenOQuote || token.Type == hclsyntax.TokenOHeredoc:
			openStrings++
		case token.Type == hclsyntax.TokenCQuote || token.Type == hclsyntax.TokenCHeredoc:
			openStrings--
		case token.Type == hclsyntax.TokenSlash && next.Type == hclsyntax.TokenStar: // A comment that ends past the window.
			return settled
		case bytes.HasPrefix(next.Bytes, []byte("\xef")): // The lexer would skip a byte order mark at its start.
		case openStrings == 0 && slices.Contains(separators, token.Type):
			settled = i + 1
		}
	}
	return settled
}
