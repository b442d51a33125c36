package tui

import "planwalk/model"

// filter is the one kind of change that views show.
type filter kind

const noFilter = filter(unchanged)

func (f filter) admits(change *model.Change) bool { return f == noFilter || kindOf(change) == kind(f) }

// filterer is what f steps through and esc clears. A view that is not of changes may be its own.
type filterer interface {
	// only names what is let through. It is empty if all is.
	only() string
	nextFilter()
	clearFilter()
}

func (s *shell) tabFilter() filterer {
	if own, has := s.tab.view.(filterer); has {
		return own
	}
	return actionFilter{s}
}

// actionFilter drives the shell's filter, which the views of changes share.
type actionFilter struct{ shell *shell }

func (f actionFilter) only() string {
	if s := f.shell; s.tab.filters && s.filter != noFilter {
		return kinds[s.filter].verb
	}
	return ""
}

func (f actionFilter) nextFilter() {
	s := f.shell
	for next := s.filter + 1; next < filter(kindCount); next++ {
		if s.totals[next] > 0 {
			f.set(next)
			return
		}
	}
	if s.filter == noFilter {
		s.say("No change is listed, so there is nothing to filter.")
	}
	f.clearFilter()
}

func (f actionFilter) clearFilter() { f.set(noFilter) }

func (f actionFilter) set(next filter) {
	s := f.shell
	s.filter = next
	for _, t := range s.tabs {
		t.loaded = t.loaded && !t.filters
	}
	s.enter(s.tab)
}
