package shell

import (
	"planwalk/display"
	"planwalk/model"
)

// Filter is the one kind of change that views show.
type Filter display.ChangeKind

const NoFilter = Filter(display.NoChange)

func (f Filter) Admits(change *model.Change) bool {
	return f == NoFilter || display.KindOf(change) == display.ChangeKind(f)
}

// filterer is what f steps through and esc clears. A view that is not of changes may be its own.
type filterer interface {
	// Only names what is let through. It is empty if all is.
	Only() string
	NextFilter()
	ClearFilter()
}

func tabFilter(s *Shell) filterer {
	if own, has := s.Tab.View.(filterer); has {
		return own
	}
	return actionFilter{s}
}

// actionFilter drives the shell's filter, which the views of changes share.
type actionFilter struct{ shell *Shell }

func (f actionFilter) Only() string {
	if s := f.shell; s.Tab.Filters && s.filter != NoFilter {
		return display.ChangeKind(s.filter).Verb()
	}
	return ""
}

func (f actionFilter) NextFilter() {
	s := f.shell
	for next := s.filter + 1; next < Filter(display.ChangeKinds); next++ {
		if s.totals.Tally[next] > 0 {
			f.set(next)
			return
		}
	}
	if s.filter == NoFilter {
		s.Say(display.Lit("No change is listed, so there is nothing to filter."))
	}
	f.ClearFilter()
}

func (f actionFilter) ClearFilter() { f.set(NoFilter) }

func (f actionFilter) set(next Filter) {
	s := f.shell
	s.filter = next
	for _, t := range s.Tabs {
		t.loaded = t.loaded && !t.Filters
	}
	s.enter(s.Tab)
}
