package term

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Substitute is the function replace for a plain search, in a text that may hold tokens. It reports false if a match could lie
// partly in a token.
//
//	replace("_ARN_/⟨key⟩", "_ARN_", ⟨arn⟩)     is "⟨arn⟩/" and a token for replace(⟨key⟩, "_ARN_", ⟨arn⟩)
func Substitute(text, search, replacement string) (cty.Value, bool) {
	var pieces []piece
	for text, t := range Pieces(text) {
		pieces = append(pieces, piece{text, t})
	}
	var result strings.Builder
	for i, p := range pieces {
		if i > 0 && mayStraddle(pieces[i-1], p, search) {
			return cty.NilVal, false
		}
		if p.term == nil {
			result.WriteString(strings.ReplaceAll(p.text, search, replacement))
			continue
		}
		with := cty.StringVal(replacement)
		sure := min(p.term.Sure, Assured(with))
		result.WriteString(Applied("replace", p.term.Type, sure, cty.StringVal(p.text), cty.StringVal(search), with).AsString())
	}
	if IsDocument(text) {
		return Document(result.String()), true
	}
	return cty.StringVal(result.String()), true
}

// mayStraddle reports whether a match could begin in one piece and go on in the next.
func mayStraddle(first, second piece, search string) bool {
	for cut := 1; cut < len(search); cut++ {
		head, tail := search[:cut], search[cut:]
		if (first.term != nil || strings.HasSuffix(first.text, head) || strings.HasSuffix(head, first.text)) &&
			(second.term != nil || strings.HasPrefix(second.text, tail) || strings.HasPrefix(tail, second.text)) {
			return true
		}
	}
	return false
}
