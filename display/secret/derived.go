package secret

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// This file follows a secret that has lost its mark, as one does on its way through a state, a provider or nonsensitive().

// Operation is what a function does with the text in its arguments.
type Operation int

const (
	// Rewriting may give any text, as upper and split do.
	Rewriting Operation = iota
	// Parsing gives the parts of a document, as jsondecode does.
	Parsing
)

// AddDerived records what a function has made of secrets in its arguments. Text that it only took from around them is no secret.
func (s *Set) AddDerived(operation Operation, result cty.Value, args []cty.Value) {
	if s = s.lasting(); s.IsEmpty() || result.IsMarked() {
		return
	}
	secrets, public, hasPiece := s.sort(appendTexts(nil, cty.TupleVal(args)))
	if secrets == nil {
		return
	}
	// Each text is looked for in the public part, unless that would take too long.
	const mostBytes = 1 << 28
	texts, hidden := appendTexts(nil, result), strings.Join(secrets, "\x00")
	isPartlyPublic := strings.Trim(public, " \t\r\n\x00") != ""
	onlyParts := isPartlyPublic && (operation == Parsing || len(texts)*len(public) > mostBytes)
	if operation == Parsing && !isPartlyPublic && s.IsPosted() {
		texts = appendOddKeys(texts, result)
	}
	texts = slices.DeleteFunc(texts, func(text string) bool {
		isIntact := !hasPiece && !slices.ContainsFunc(secrets, func(secret string) bool { return !strings.Contains(text, secret) })
		return isIntact || onlyParts && !strings.Contains(hidden, text) || strings.Contains(public, text) || len(text) > 2 && s.isWritten(text)
	})
	s.Add(texts...)
	if operation == Rewriting && s.IsPosted() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		for _, text := range texts {
			if isShort(text) {
				s.pieces[text] = true
			}
		}
	}
}

// Scratch returns a set for a single question. What is added to it stays there, but what is made of this set's secrets is recorded here.
func (s *Set) Scratch() *Set {
	scratch := s.Fresh()
	scratch.base = s
	return scratch
}

func (s *Set) lasting() *Set {
	if s != nil && s.base != nil {
		return s.base
	}
	return s
}

// HasPieces reports whether a secret has been cut into parts too short to search for. Whatever is joined from those is a secret.
func (s *Set) HasPieces() bool {
	if s = s.lasting(); !s.IsPosted() {
		return false
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return len(s.pieces) > 0
}

// sort parts texts into the secrets in them, and all the rest.
func (s *Set) sort(texts []string) (secrets []string, public string, hasPiece bool) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	var rest []string
	for _, text := range texts {
		if s.pieces[text] {
			secrets, hasPiece = append(secrets, text), true
			continue
		}
		done := 0
		for _, found := range joined(s.find(text)) {
			secrets, rest, done = append(secrets, text[found.start:found.end]), append(rest, text[done:found.start]), found.end
		}
		rest = append(rest, text[done:])
	}
	if secrets == nil {
		return nil, "", false
	}
	slices.Sort(secrets)
	return slices.Compact(secrets), strings.Join(rest, "\x00"), hasPiece
}

// appendTexts adds the strings and numbers that are under no mark.
func appendTexts(texts []string, value cty.Value) []string {
	if value.IsMarked() {
		return texts
	}
	if text, ok := leafText(value); ok {
		return append(texts, text)
	}
	for _, element := range model.Elements(value) {
		texts = appendTexts(texts, element)
	}
	return texts
}

// appendOddKeys adds the keys that are data rather than a format's own words, such as "user_name".
func appendOddKeys(texts []string, value cty.Value) []string {
	for key, element := range model.Elements(value) {
		if name, ok := key.Name(); ok && len(name) >= shortestLine && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") != "" {
			texts = append(texts, name)
		}
		texts = appendOddKeys(texts, element)
	}
	return texts
}
