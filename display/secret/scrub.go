package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Scrub replaces each secret in text, in clear or encoded, with Placeholder. The number of lines stays the same.
// Names and keys that stand in the code are left as they are.
// Scrub a whole file before cutting lines from it: an encoded secret may span several.
func (s *Set) Scrub(text string) string {
	if s.Reveals() {
		return text
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	var out strings.Builder
	done := 0
	for _, found := range s.occurrences(text) {
		if found.end <= done {
			continue
		}
		if at, key, isKey := keyAround(text, found); isKey && at.start >= done {
			if shown := s.key(key); shown != key {
				out.WriteString(text[done:at.start] + shown)
			} else {
				out.WriteString(text[done:at.end])
			}
			done = at.end
			continue
		}
		if s.isPartOfName(text, found) || isInPlaceholder(text, found) {
			continue
		}
		found.start = max(found.start, done)
		out.WriteString(text[done:found.start])
		for line := range strings.Lines(text[found.start:found.end]) {
			content := strings.TrimRight(line, "\r\n")
			if content != "" {
				out.WriteString(Placeholder)
			}
			out.WriteString(line[len(content):])
		}
		done = found.end
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// isInPlaceholder keeps text that is scrubbed twice from changing, where the secret is a word such as "sensitive".
func isInPlaceholder(text string, found span) bool {
	start := max(0, found.end-len(Placeholder))
	return start <= found.start && strings.Contains(text[start:min(len(text), found.start+len(Placeholder))], Placeholder)
}

// occurrences are in order and do not overlap.
func (s *Set) occurrences(text string) []span {
	if s.isWhole(text) {
		return []span{{0, len(text)}}
	}
	return joined(append(s.find(text), s.literals(text)...))
}

func joined(spans []span) (all []span) {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	for _, found := range spans {
		all = appendJoined(all, found)
	}
	return all
}

// literals finds the short secrets that fill a pair of quotes.
func (s *Set) literals(text string) []span {
	if len(s.wholeValue) == 0 {
		return nil
	}
	var spans []span
	for i := range len(text) {
		if text[i] != '"' && text[i] != '\'' {
			continue
		}
		rest := text[i+1 : min(len(text), i+2+longestLiteral)]
		if length := strings.IndexByte(rest, text[i]); length > 0 && s.wholeValue[rest[:length]] {
			spans = append(spans, span{i + 1, i + 1 + length})
		}
	}
	return spans
}

var quoted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })

// WithoutQuoted hides whatever a message has in double quotes, unless that stands in a text which is shown anyway.
func WithoutQuoted(message, shown string) string {
	return quoted().ReplaceAllStringFunc(message, func(text string) string {
		if strings.Contains(shown, strings.Trim(text, `"`)) {
			return text
		}
		return Placeholder
	})
}
