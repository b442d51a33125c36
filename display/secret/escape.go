package secret

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// escapeStyle is a way to spell single characters within otherwise plain text.
type escapeStyle struct {
	// signs are the characters that can start an escape.
	signs string
	// declaration, if any, must be in a text for the style to apply.
	declaration string
	// read returns what the escape at the start of text means and its length, which is zero if there is none.
	read func(text string) (string, int)
}

var escapeStyles = []escapeStyle{
	{signs: "%", read: readHexPair},
	{signs: `\$%`, read: readLiteral},
	{signs: "=", declaration: "quoted-printable", read: readQuotedPrintable},
}

// unescape resolves every escape. Given origins, it records there the offset in text of each byte of the result.
func (e escapeStyle) unescape(text string, origins *[]int) (string, bool) {
	if !e.hasSign(text) || !strings.Contains(text, e.declaration) {
		return text, false
	}
	var out strings.Builder
	out.Grow(len(text))
	for i := 0; i < len(text); {
		meaning, length := text[i:i+1], 1
		if strings.IndexByte(e.signs, text[i]) >= 0 {
			if read, size := e.read(text[i:]); size > 0 {
				meaning, length = read, size
			}
		}
		out.WriteString(meaning)
		for origins != nil && len(*origins) < out.Len() {
			*origins = append(*origins, i)
		}
		i += length
	}
	return out.String(), out.Len() < len(text)
}

// locate moves spans of the unescaped text back to where they lie in text.
func (e escapeStyle) locate(text string, spans []span) []span {
	if len(spans) == 0 {
		return nil
	}
	var origins []int
	e.unescape(text, &origins)
	origins = append(origins, len(text))
	for i, found := range spans {
		spans[i] = span{origins[found.start], origins[found.end]}
	}
	return spans
}

func readHexPair(text string) (string, int) {
	if len(text) >= 3 {
		if decoded, err := hex.DecodeString(text[1:3]); err == nil {
			return string(decoded), 3
		}
	}
	return "", 0
}

func readQuotedPrintable(text string) (string, int) {
	for _, softBreak := range []string{"=\r\n", "=\n"} {
		if strings.HasPrefix(text, softBreak) {
			return "", len(softBreak)
		}
	}
	return readHexPair(text)
}

// readLiteral reads the escapes of JSON, HCL and Go strings.
func readLiteral(text string) (string, int) {
	switch {
	case strings.HasPrefix(text, "$${"), strings.HasPrefix(text, "%%{"):
		return text[:1], 2
	case text[0] != '\\' || len(text) < 2:
		return "", 0
	case text[1] == '/':
		return "/", 2
	}
	if len(text) >= 12 && text[1] == 'u' && text[6:8] == `\u` {
		high, _ := strconv.ParseUint(text[2:6], 16, 16)
		low, _ := strconv.ParseUint(text[8:12], 16, 16)
		if r := utf16.DecodeRune(rune(high), rune(low)); r != unicode.ReplacementChar {
			return string(r), 12
		}
	}
	r, multibyte, rest, err := strconv.UnquoteChar(text, '"')
	switch {
	case err != nil:
		return "", 0
	case multibyte:
		return string(r), len(text) - len(rest)
	}
	return string([]byte{byte(r)}), len(text) - len(rest)
}

// hasSign is strings.ContainsAny without its decoding of runes, which is slow on the noise that trial decodings give.
func (e escapeStyle) hasSign(text string) bool {
	for i := range len(e.signs) {
		if strings.IndexByte(text, e.signs[i]) >= 0 {
			return true
		}
	}
	return false
}
