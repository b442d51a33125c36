package secret

import (
	"errors"
	"strings"

	"planwalk/model"
	"planwalk/model/payload"
)

// search is one look through a text and all that is encoded in it.
type search struct {
	*Set
	inflatable int
}

// find lists, in no order, the parts of text that hold a secret. The caller holds the lock.
func (s *Set) find(text string) []span {
	if encodesCredential(text) {
		return []span{{0, len(text)}}
	}
	return append(s.findKnown(text), credentials(text)...)
}

func (s *Set) findKnown(text string) []span {
	if len(s.anywhere.hashes) == 0 || len(text) < s.fewestBytes() {
		return nil
	}
	// One stream is met again under each kind of escape around it, so the allowance is several documents.
	look := search{Set: s, inflatable: 8 * model.MaxDecodedBytes}
	spans := look.in(text, 0)
	// However oddly a payload is laid out, nothing that a diff would open may get past.
	if len(spans) == 0 && strings.Contains(text, "\n") {
		if opened, ok := payload.Open(text); ok && look.holds(opened.Text, 0) {
			return []span{{0, len(text)}}
		}
	}
	return spans
}

func (s *search) in(text string, depth int) []span {
	if len(text) < s.fewestBytes() {
		return nil
	}
	spans := append(s.anywhere.find(text), s.lines(text)...)
	if depth >= payload.MaxDepth {
		return spans
	}
	for _, code := range radixes {
		for run := range code.runs(text, s.fewestBytes()) {
			if s.encodes(code, text[run.start:run.end], depth+1) {
				spans = append(spans, run)
			}
		}
	}
	for _, style := range escapeStyles {
		if plain, changed := style.unescape(text, nil); changed {
			spans = append(spans, style.locate(text, s.in(plain, depth+1))...)
		}
	}
	return spans
}

func (s *search) lines(text string) []span {
	if len(s.wholeLine) == 0 {
		return nil
	}
	var spans []span
	offset := 0
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); s.wholeLine[trimmed] {
			start := offset + strings.Index(line, trimmed)
			spans = append(spans, span{start, start + len(trimmed)})
		}
		offset += len(line)
	}
	return spans
}

// encodes tries every alignment, since the run may begin with text that is not part of the encoding.
func (s *search) encodes(code *radix, run string, depth int) bool {
	for skip := range code.group {
		if s.holds(code.decode(run[skip:]), depth) {
			return true
		}
	}
	return false
}

// holds looks through decoded bytes. A stream too large to look through counts as a secret.
func (s *search) holds(data string, depth int) bool {
	if len(s.in(data, depth)) > 0 {
		return true
	}
	start := strings.Index(data, payload.GzipMagic)
	if start < 0 || depth >= payload.MaxDepth {
		return false
	}
	inner, err := payload.Gunzip(data[start:], min(s.inflatable, model.MaxDecodedBytes))
	s.inflatable -= len(inner)
	return errors.Is(err, payload.ErrTooLarge) || s.isWhole(inner) || s.holds(inner, depth+1)
}

// fewestBytes is the length of the shortest text that can hold a secret. Every encoding makes a text longer but gzip, whose frame takes 18 bytes.
func (s *Set) fewestBytes() int {
	if len(s.wholeLine) > 0 {
		return shortestSecret
	}
	return min(s.anywhere.shortest, 18)
}
