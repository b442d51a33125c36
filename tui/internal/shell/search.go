package shell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"planwalk/tui/widget"
)

func (s *Shell) askSearch() {
	before, selected := s.Tab.Query, s.Selection
	s.Tab.Focus = 0
	s.Ask(&Prompt{Label: "/", Accept: func(string) {}, change: s.setQuery, Dismiss: func() {
		s.Selection = selected
		s.setQuery(before)
	}}, before)
}

func (s *Shell) setQuery(query string) {
	s.Tab.Query = strings.TrimSpace(query)
	s.Refresh(s.Tab.Key)
}

// Search returns the indexes, in order, of the texts that match the view's query. They must be in lower case.
// Those that hold every word of the query hide those that only have its letters in order.
func (s *Shell) Search(texts []string) []int {
	words := strings.Fields(strings.ToLower(s.Tab.Query))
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

// Narrowing says what hides rows of the view, for the title of its list.
func (s *Shell) Narrowing() widget.Line {
	var line widget.Line
	if only := tabFilter(s).Only(); only != "" {
		line = line.Add(widget.Warning, " only "+only)
	}
	if s.Tab.Query != "" {
		line = line.Add(widget.Warning, " /"+s.Tab.Query)
	}
	return line
}

// DrawNoMatch explains a list that the search or the filter has emptied, and reports whether either is on.
func (s *Shell) DrawNoMatch(c widget.Canvas) bool {
	narrowing := s.Narrowing()
	if narrowing != nil {
		widget.Empty(c, "Nothing matches"+narrowing.String(), "Press esc to see everything again.")
	}
	return narrowing != nil
}

// Matching gives a new list of the items that match the view's query.
func Matching[T any](s *Shell, items []T, text func(T) string) []T {
	if s.Tab.Query == "" {
		return slices.Clone(items)
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = strings.ToLower(text(item))
	}
	var found []T
	for _, i := range s.Search(texts) {
		found = append(found, items[i])
	}
	return found
}
