package tui

import (
	"strconv"

	"planwalk/model"
	"planwalk/tui/widget"
)

// kind sorts changes for counting and filtering, the most destructive first.
type kind uint8

const (
	unchanged kind = iota
	replaced
	deleted
	perhapsReplaced
	updated
	created
	read
	forgotten
	imported
	moved
	otherwise
	kindCount
)

var kinds = [kindCount]struct {
	verb, sign string
	style      widget.Style
}{
	unchanged:       {"no change", "", widget.Muted},
	replaced:        {"replace", "-/+", widget.Replace},
	deleted:         {"delete", "-", widget.Delete},
	perhapsReplaced: {"update or replace", "~?", widget.Warning},
	updated:         {"update", "~", widget.Update},
	created:         {"create", "+", widget.Create},
	read:            {"read", "<=", widget.Read},
	forgotten:       {"forget", ".", widget.Update},
	imported:        {"import", "←", widget.Read},
	moved:           {"move", "→", widget.Read},
	otherwise:       {"other", "?", widget.Update},
}

func kindOf(change *model.Change) kind {
	switch actions := change.Actions; {
	case actions.Replaces():
		return replaced
	case change.MayReplace:
		return perhapsReplaced
	case actions.Is(model.Delete):
		return deleted
	case actions.Is(model.Update):
		return updated
	case actions.Is(model.Create):
		return created
	case actions.Is(model.Read):
		return read
	case actions.Is(model.Forget):
		return forgotten
	case !actions.Is(model.NoOp):
		return otherwise
	case change.Importing:
		return imported
	case change.MovedFrom != nil:
		return moved
	}
	return unchanged
}

// sign is the symbol of a change, in its colour.
func sign(change *model.Change) widget.Line {
	k := kindOf(change)
	if k == replaced {
		return (kinds[k].style | widget.Bold).Line(change.Actions.Symbol())
	}
	return (kinds[k].style | widget.Bold).Line(kinds[k].sign)
}

// tally counts changes by kind.
type tally [kindCount]int

func (t *tally) add(change *model.Change) { t[kindOf(change)]++ }

// line lists the kinds of change that there are, as in "-/+4 +1".
func (t *tally) line() widget.Line {
	var line widget.Line
	for k := replaced; k < kindCount; k++ {
		if t[k] == 0 {
			continue
		}
		if line != nil {
			line = line.Add(widget.Plain, " ")
		}
		line = line.Add(kinds[k].style, kinds[k].sign+strconv.Itoa(t[k]))
	}
	return line
}

// filter is the one kind of change that views show.
type filter kind

const noFilter = filter(unchanged)

func (f filter) admits(change *model.Change) bool { return f == noFilter || kindOf(change) == kind(f) }

func (s *shell) nextFilter() {
	for next := s.filter + 1; next < filter(kindCount); next++ {
		if s.totals[next] > 0 {
			s.setFilter(next)
			return
		}
	}
	if s.filter == noFilter {
		s.say("Nothing changes, so there is nothing to filter.")
	}
	s.setFilter(noFilter)
}

func (s *shell) setFilter(next filter) {
	s.filter = next
	for _, t := range s.tabs {
		t.loaded = t.loaded && !t.filters
	}
	s.enter(s.tab)
}
