package shell

import (
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"planwalk/display"
	"planwalk/tui/widget"
)

func askSearch(s *Shell) {
	before, selected := s.Tab.query, s.selection
	s.Tab.Focus = 0
	s.Ask(&Prompt{Label: display.Lit("/"), Accept: func(string) {}, change: func(query string) { setQuery(s, query) }, Dismiss: func() {
		s.selection = selected
		setQuery(s, before)
	}}, before)
}

func setQuery(s *Shell, query string) {
	s.Tab.query = strings.TrimSpace(query)
	s.Refresh(s.Tab.Key)
}

// Search returns the indexes, in order, of the texts that match the view's query. They must be in lower case.
func (s *Shell) Search(texts []string) []int { return search(s.Tab.query, texts) }

// search prefers the texts that hold every word of a query. Only if there are none does it take those that have its letters in order.
func search(query string, texts []string) []int {
	words := strings.Fields(strings.ToLower(query))
	found := make([]int, 0, len(texts))
	for i, text := range texts {
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			found = append(found, i)
		}
	}
	if len(found) > 0 {
		return found
	}
	// The instances of a block stand together, and match if their block does, so most need no look of their own.
	block, blockMatches := "", false
	for i, text := range texts {
		if name, _, _ := strings.Cut(text, "["); name != block {
			block, blockMatches = name, matchesLoosely(words, name)
		}
		if blockMatches || text != block && matchesLoosely(words, text) {
			found = append(found, i)
		}
	}
	return found
}

func matchesLoosely(words []string, text string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		lacksALetter := strings.ContainsFunc(word, func(letter rune) bool { return !strings.ContainsRune(text, letter) })
		return lacksALetter || len(fuzzy.FindNoSort(word, []string{text})) == 0
	})
}

// Narrowing says what hides rows of the view, for the title of its list.
func (s *Shell) Narrowing() widget.Line {
	var line widget.Line
	if only := tabFilter(s).Only(); only != "" {
		line = line.Add(widget.Warning, display.Format(" only %s", s.Mask().Text(only)))
	}
	if s.Tab.query != "" {
		line = line.Add(widget.Warning, display.Format(" /%s", s.Mask().Text(s.Tab.query)))
	}
	return line
}

// DrawNoMatch explains a list that the search or the filter has emptied, and reports whether either is on.
func (s *Shell) DrawNoMatch(c widget.Canvas) bool {
	narrowing := s.Narrowing()
	if narrowing != nil {
		widget.Empty(c, display.Format("Nothing matches%s", narrowing.Text()), display.Lit("Press esc to see everything again."))
	}
	return narrowing != nil
}

// Matching gives a new list of the items that match the view's query.
func Matching[T any](s Searcher, items []T, text func(T) string) []T {
	if s.Query() == "" {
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
