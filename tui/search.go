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
	s.tab.query, s.tab.loaded = strings.TrimSpace(query), false
	s.enter(s.tab)
}

// search returns the indexes, in order, of those of some rows that match the view's query. Their text must be in lower case.
// Rows that hold every word of the query hide those that only have its letters in order.
func (s *shell) search(count int, text func(index int) string) []int {
	words := strings.Fields(strings.ToLower(s.tab.query))
	found := make([]int, 0, count)
	for _, has := range []func(text, word string) bool{strings.Contains, hasLetters} {
		for i := range count {
			if !slices.ContainsFunc(words, func(word string) bool { return !has(text(i), word) }) {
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
	if s.tab.filters && s.filter != noFilter {
		line = line.Add(widget.Warning, " only "+kinds[s.filter].verb)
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

// matching is search for a short list.
func matching[T any](s *shell, items []T, text func(T) string) []T {
	var found []T
	for _, i := range s.search(len(items), func(i int) string { return strings.ToLower(text(items[i])) }) {
		found = append(found, items[i])
	}
	return found
}
