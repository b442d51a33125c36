package payload

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"strings"
)

// openMIME lays out a multipart document: each part's text under a line that holds its headers.
func (o *opener) openMIME(data string, depth int) (string, bool) {
	if first, _, _ := strings.Cut(data, "\n"); !strings.Contains(first, ": ") || !strings.Contains(data, "\n--") {
		return "", false
	}
	message, err := mail.ReadMessage(strings.NewReader(data))
	if err != nil {
		return "", false
	}
	return o.openParts(message.Header.Get("Content-Type"), message.Body, depth)
}

func (o *opener) openParts(contentType string, body io.Reader, depth int) (string, bool) {
	kind, parameters, err := mime.ParseMediaType(contentType)
	if err != nil || !strings.HasPrefix(kind, "multipart/") || depth >= MaxDepth {
		return "", false
	}
	var out strings.Builder
	parts := multipart.NewReader(body, parameters["boundary"])
	for {
		part, err := parts.NextPart()
		if err != nil {
			// A truncated document ends in a wrapped EOF, a whole one in the bare EOF.
			whole := errors.Is(err, io.EOF) && errors.Unwrap(err) == nil
			return out.String(), whole && out.Len() > 0
		}
		text, ok := o.openPart(part, depth+1)
		if !ok {
			return "", false
		}
		out.WriteString(heading(part) + "\n" + text)
		if text != "" && !strings.HasSuffix(text, "\n") {
			out.WriteByte('\n')
		}
	}
}

// openPart leaves a binary part in base64, so that a change to it still shows.
func (o *opener) openPart(part *multipart.Part, depth int) (string, bool) {
	raw, err := io.ReadAll(part)
	if err != nil {
		return "", false
	}
	body := string(raw)
	if text, ok := o.openParts(part.Header.Get("Content-Type"), strings.NewReader(body), depth); ok {
		return text, true
	}
	if opened, ok := o.open(body, depth); ok {
		return opened.Text, true
	}
	if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
		if text, ok := fromBase64(body); ok && isText(text) {
			return text, true
		}
	}
	return body, isText(body)
}

func heading(part *multipart.Part) string {
	words := []string{"──", defaultContentType}
	if contentType := part.Header.Get("Content-Type"); contentType != "" {
		words[1] = contentType
	}
	// The providers do not escape the name, so it is not always one that package mime can parse.
	if _, name, ok := strings.Cut(part.Header.Get("Content-Disposition"), "filename="); ok {
		words = append(words, "·", strings.Trim(name, `"`))
	}
	if merge := part.Header.Get("X-Merge-Type"); merge != "" {
		words = append(words, "· merge", merge)
	}
	return strings.ToValidUTF8(strings.Join(words, " "), "\uFFFD")
}
