package schedule

import (
	"cmp"
	"fmt"
	"slices"

	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/graph/apply"
	"planwalk/internal/memo"
	"planwalk/model"
)

// step is one operation of a change.
type step struct {
	change *model.Change
	action model.Action
}

func (s *Schedule) runsByStep() map[step]*apply.Run {
	runs := map[step]*apply.Run{}
	if len(s.remade.Renames)+len(s.remade.SameNames) > 0 {
		for i := range s.Runs {
			runs[step{s.Runs[i].Change, s.Runs[i].Action}] = &s.Runs[i]
		}
	}
	return runs
}

// Windows adds to those of replacements one for each object that is deleted before it is made again under another address,
// and one for each update that stops a machine. A change that is not certain has none: a time would pass it off as a fact.
func (s *Schedule) Windows() []apply.Window {
	return slices.DeleteFunc(s.possibleWindows(), func(w apply.Window) bool { return !w.Change.Certain() })
}

func (s *Schedule) possibleWindows() []apply.Window {
	windows, runs, seen := s.Timeline.Windows(), s.runsByStep(), map[*model.Change]bool{}
	for _, pair := range slices.Concat(s.remade.Renames, s.remade.SameNames) {
		deleted, created := runs[step{pair.Old, model.Delete}], runs[step{pair.New, model.Create}]
		if !pair.Old.Actions.Is(model.Delete) || seen[pair.Old] || deleted == nil || created == nil || deleted.Status != apply.Done {
			continue
		}
		window := apply.Window{Change: pair.Old, Successor: pair.New, Start: deleted.Segments[len(deleted.Segments)-1].Start, End: created.End}
		if created.Status != apply.Done {
			window.End, window.Open = s.Total, true
		}
		if seen[pair.Old] = true; window.Start < window.End || window.Open {
			windows = append(windows, window)
		}
	}
	for i := range s.Runs {
		if run := &s.Runs[i]; run.Action == model.Update && run.Status == apply.Done && risk.Stops(run.Change) != nil {
			windows = append(windows, apply.Window{Change: run.Change, Start: run.Start, End: run.End, Stops: true})
		}
	}
	return windows
}

// Outage is the windows of one kind that the instances of one block have.
type Outage struct{ Label, Words string }

// Outages says what is down and for how long, and then what exists twice, the longest first.
func (s *Schedule) Outages() []Outage {
	windows := s.Windows()
	rank := func(w apply.Window) int {
		switch {
		case w.Overlap:
			return 2
		case w.Open:
			return 0
		}
		return 1
	}
	slices.SortStableFunc(windows, func(a, b apply.Window) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.End-b.Start, a.End-a.Start))
	})
	type kind struct {
		block                       model.Resource
		overlap, open, stops, moves bool
	}
	var outages []Outage
	for _, group := range memo.GroupBy(windows, func(w apply.Window) kind {
		return kind{w.Change.Address.Block(), w.Overlap, w.Open, w.Stops, w.Successor != nil}
	}) {
		label := foldAll(s.stack, group, func(w apply.Window) *model.Change { return w.Change })
		outages = append(outages, Outage{label, s.WindowWords(group...)})
	}
	doubted := slices.DeleteFunc(s.possibleWindows(), func(w apply.Window) bool { return w.Change.Certain() || w.Overlap })
	for _, group := range memo.GroupBy(doubted, func(w apply.Window) model.Resource { return w.Change.Address.Block() }) {
		outages = append(outages, Outage{foldAll(s.stack, group, func(w apply.Window) *model.Change { return w.Change }), "may be down: its change is not certain"})
	}
	return outages
}

// WindowWords describes windows of one kind, the longest of which comes first: "down for ~45s, from ~2s to ~47s".
func (s *Schedule) WindowWords(windows ...apply.Window) string {
	longest := windows[0]
	state, start, end := "down", longest.Start, longest.End
	switch {
	case longest.Overlap:
		state = "old and new both exist"
	case longest.Stops:
		state = "to change " + display.List(risk.Stops(longest.Change), 3) + ", likely stopped"
	case longest.Successor != nil:
		state = "made again as " + foldAll(s.stack, windows, func(w apply.Window) *model.Change { return w.Successor }) + ", and down"
	}
	for _, window := range windows {
		start, end = min(start, window.Start), max(end, window.End)
	}
	switch length := s.Time(longest.End - longest.Start); {
	case longest.Open:
		return fmt.Sprintf("%s from %s, and still at the end", state, s.Time(start))
	case start == longest.Start && end == longest.End:
		return fmt.Sprintf("%s for %s, from %s to %s", state, length, s.Time(start), s.Time(end))
	default:
		return fmt.Sprintf("%s for up to %s each, between %s and %s", state, length, s.Time(start), s.Time(end))
	}
}
