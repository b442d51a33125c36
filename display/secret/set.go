// Package secret finds sensitive values wherever they turn up, marked or not, encoded or not.
package secret

import (
	"encoding/base64"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
)

// Placeholder stands in for a secret.
const Placeholder = "(sensitive)"

const (
	// A secret with fewer characters than this would be found everywhere, so it matches only as a whole.
	shortestSecret = 4
	// A line of a secret that is shorter than this, such as "done", matches only as a whole line.
	shortestLine = 8
	// longestLiteral is the most bytes that a secret which matches only as a whole can take, encoded or not.
	longestLiteral = 16
)

// Set holds the secrets seen so far. It is safe for concurrent use. A nil Set hides nothing.
type Set struct {
	revealing, isPosted bool
	// base is the set that a scratch one passes on to.
	base *Set
	// holds reports whether a file belongs to the repository.
	holds func(path string) bool
	code  [versions]atomic.Pointer[func() Code]

	numbering  sync.Mutex
	hiddenKeys map[string]string

	mutex      sync.RWMutex
	anywhere   index
	wholeValue map[string]bool
	wholeLine  map[string]bool
	// A set for posting keeps its texts, and the pieces that secrets were cut into.
	texts, pieces map[string]bool
}

// New returns an empty set.
func New() *Set {
	return &Set{
		wholeValue: map[string]bool{}, wholeLine: map[string]bool{}, texts: map[string]bool{}, pieces: map[string]bool{},
		hiddenKeys: map[string]string{},
	}
}

// Revealing returns a set that hides nothing, for --show-sensitive.
func Revealing() *Set { return &Set{revealing: true} }

// Reveals reports whether the set hides nothing.
func (s *Set) Reveals() bool { return s == nil || s.revealing }

// IsEmpty reports whether no secret is known. Credentials in URLs are hidden all the same.
func (s *Set) IsEmpty() bool { return s.Len() == 0 }

// Len counts the texts that are searched for. It never falls.
func (s *Set) Len() int {
	if s.Reveals() {
		return 0
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return len(s.anywhere.hashes) + len(s.wholeValue)
}

// Add records the text of secrets.
func (s *Set) Add(texts ...string) {
	if s.Reveals() || len(texts) == 0 {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.anywhere.reserve(len(texts))
	for _, text := range texts {
		if s.add(text); s.isPosted {
			s.texts[text] = true
		}
		if normal := cty.NormalizeString(text); normal != text {
			s.add(normal)
		}
	}
}

func (s *Set) add(text string) {
	trimmed := strings.TrimSpace(text)
	switch {
	case trimmed == "":
	case isShort(trimmed) || trimmed == "true" || trimmed == "false":
		s.wholeValue[trimmed] = true
		s.wholeValue[base64.StdEncoding.EncodeToString([]byte(text))] = true
	default:
		s.anywhere.add(trimmed)
		if strings.Contains(trimmed, "\n") {
			s.addLines(trimmed)
		}
	}
}

func (s *Set) addLines(text string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case isShort(line) || !strings.ContainsFunc(line, isAlphanumeric):
		case len(line) < shortestLine:
			s.wholeLine[line] = true
		default:
			s.anywhere.add(line)
		}
	}
}

func isShort(text string) bool {
	return len(text) < shortestSecret*utf8.UTFMax && utf8.RuneCountInString(text) < shortestSecret
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Contains reports whether text is a secret or holds one, in clear or encoded.
func (s *Set) Contains(text string) bool {
	if s.Reveals() {
		return false
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.contains(text)
}

func (s *Set) contains(text string) bool { return s.isWhole(text) || len(s.find(text)) > 0 }

func (s *Set) isWhole(text string) bool { return s.wholeValue[strings.TrimSpace(text)] }
