// Package payload opens and builds the documents that travel inside strings: base64, gzip and multipart MIME.
package payload

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"planwalk/model"
)

// MaxDepth is how many encodings are opened, one inside another.
const MaxDepth = 8

// GzipMagic starts every gzip stream.
const GzipMagic = "\x1f\x8b\x08"

// ErrTooLarge says that a stream holds more than the limit it was opened with.
var ErrTooLarge = errors.New("the decoded document is too large")

// Opened is the text inside a payload.
type Opened struct {
	Text string
	// Layers are the encodings that were peeled, outermost first: "base64", "gzip" or "MIME".
	Layers []string
}

// Open peels every encoding from text. It reports false unless what lies inside is a readable
// document of at most model.MaxDecodedBytes.
func Open(text string) (Opened, bool) {
	o := opener{inflatable: model.MaxDecodedBytes}
	opened, ok := o.open(text, 0)
	if !ok || len(opened.Text) > model.MaxDecodedBytes {
		return Opened{}, false
	}
	return opened, true
}

// SameDocument reports whether two strings differ at most in how they were compressed,
// which varies with the Go version that a provider was built with.
func SameDocument(a, b string) bool {
	if a == b {
		return true
	}
	left, leftOK := uncompressed(a)
	right, rightOK := uncompressed(b)
	return leftOK && rightOK && left == right
}

func uncompressed(text string) (string, bool) {
	data, ok := fromBase64(text)
	if !ok {
		return "", false
	}
	document, err := Gunzip(data, model.MaxDecodedBytes)
	return document, err == nil
}

// Gunzip inflates up to limit bytes. With an error, it still returns all that could be read.
func Gunzip(data string, limit int) (string, error) {
	reader, err := gzip.NewReader(strings.NewReader(data))
	if err != nil {
		return "", err
	}
	var out strings.Builder
	_, err = io.Copy(&out, io.LimitReader(reader, int64(limit)+1))
	if out.Len() > limit {
		return out.String()[:limit], ErrTooLarge
	}
	return out.String(), err
}

// opener shares one allowance among all the gzip streams of a payload.
type opener struct{ inflatable int }

func (o *opener) open(data string, depth int) (Opened, bool) {
	if depth >= MaxDepth || len(data) > 2*model.MaxDecodedBytes {
		return Opened{}, false
	}
	if strings.HasPrefix(data, GzipMagic) {
		inner, err := Gunzip(data, o.inflatable)
		o.inflatable -= len(inner)
		if err != nil {
			return Opened{}, false
		}
		return o.under("gzip", inner, depth, isText)
	}
	if text, ok := o.openMIME(data, depth); ok {
		return Opened{text, []string{"MIME"}}, true
	}
	if inner, ok := fromBase64(data); ok {
		return o.under("base64", inner, depth, isDocument)
	}
	return Opened{}, false
}

// under goes on with what one layer held, which must open further or be readable as it is.
func (o *opener) under(layer, inner string, depth int, readable func(string) bool) (Opened, bool) {
	if opened, ok := o.open(inner, depth+1); ok {
		opened.Layers = slices.Insert(opened.Layers, 0, layer)
		return opened, true
	}
	return Opened{inner, []string{layer}}, readable(inner)
}

func fromBase64(text string) (string, bool) {
	if strings.Contains(text, " ") { // Most long texts end here, before room is made for them.
		return "", false
	}
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(text, "-_") {
		encoding = base64.RawURLEncoding
	}
	data, err := encoding.Strict().DecodeString(strings.TrimRight(text, "=\r\n"))
	return string(data), err == nil && len(data) > 0
}

func isText(data string) bool {
	return utf8.ValidString(data) && !strings.ContainsFunc(data, func(r rune) bool {
		return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r\x1b", r)
	})
}

// isDocument asks more than isText, because a short name may decode to letters by chance,
// and some ids are the base64 of a single word.
func isDocument(data string) bool {
	const shortest = 8
	if len(data) < shortest || !isText(data) {
		return false
	}
	return strings.ContainsAny(data, " \n") || strings.ContainsAny(data[:1], "{[") && json.Valid([]byte(data))
}
