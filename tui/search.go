package tui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"planwalk/tui/widget"
)

func (s *shell) askSearch() {
	before, selected := s.tab.query, s.selection
	s.tab.focus = 0
	s.ask(&prompt{label: "/", accept: func(string) {}, change: s.setQuery, dismiss: func() {
		s.selection = selected
		s.setQuery(before)
	}}, before)
}

func (s *shell) setQuery(query string) {
	s.tab.query = strings.TrimSpace(query)
	s.refresh(s.tab.key)
}

// search returns the indexes, in order, of the texts that match the view's query. They must be in lower case.
// Those that hold every word of the query hide those that only have its letters in order.
func (s *shell) search(texts []string) []int {
	words := strings.Fields(strings.ToLower(s.tab.query))
	found := make([]int, 0, len(texts))
	for _, has := range []func(text, word string) bool{strings.Contains, hasLetters} {
		for i, text := range texts {
			if !slices.ContainsFunc(words, func(word string) bool { return !has(text, word) }) {
				found = append(found, i)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

func hasLetters(text, word string) bool {
	for _, letter := range word {
		at := strings.IndexRune(text, letter)
		if at < 0 {
			return false
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		text = text[at+size:]
	}
	return true
}

// narrowing says what hides rows of the view, for the title of its list.
func (s *shell) narrowing() widget.Line {
	var line widget.Line
	if only := s.tabFilter().only(); only != "" {
		line = line.Add(widget.Warning, " only "+only)
	}
	if s.tab.query != "" {
		line = line.Add(widget.Warning, " /"+s.tab.query)
	}
	return line
}

// drawNoMatch explains a list that the search or the filter has emptied, and reports whether either is on.
func (s *shell) drawNoMatch(c widget.Canvas) bool {
	narrowing := s.narrowing()
	if narrowing != nil {
		widget.Empty(c, "Nothing matches"+narrowing.String(), "Press esc to see everything again.")
	}
	return narrowing != nil
}

// matching gives a new list of the items that match the view's query.
func matching[T any](s *shell, items []T, text func(T) string) []T {
	if s.tab.query == "" {
		return slices.Clone(items)
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = strings.ToLower(text(item))
	}
	var found []T
	for _, i := range s.search(texts) {
		found = append(found, items[i])
	}
	return found
}
