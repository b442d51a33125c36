package apply

import (
	"iter"
	"slices"
	"time"

	"planwalk/model"
)

// halves are the runs of one change: what makes or alters its object, and what removes one. Either may be nil.
type halves struct {
	change      *model.Change
	make, clear *Run
}

func (t *Timeline) changes() iter.Seq[halves] {
	return func(yield func(halves) bool) {
		for i := 0; i < len(t.Runs); {
			h := halves{change: t.Runs[i].Change}
			for ; i < len(t.Runs) && t.Runs[i].Change == h.change; i++ {
				if run := &t.Runs[i]; run.Action == model.Delete || run.Action == model.Forget {
					h.clear = run
				} else {
					h.make = run
				}
			}
			if h.change != nil && !yield(h) {
				return
			}
		}
	}
}

// Window is the time in which a replaced address has no working object or, if Overlap is set, has two.
type Window struct {
	Change     *model.Change
	Overlap    bool
	Start, End time.Duration
	// Open says that a failure leaves it so when the apply ends.
	Open bool
	// Successor is the create that ends the window, where that is under another address.
	Successor *model.Change
	// Stops says that the object stays, and is stopped or restarted by an update.
	Stops bool
}

// Windows has one for each replacement that gets as far as opening it. Downtime runs from the start of the
// provider's delete to the end of the create; an overlap from the end of the create to the end of the delete.
func (t *Timeline) Windows() []Window {
	var windows []Window
	for h := range t.changes() {
		if h.make == nil || h.clear == nil || h.clear.Action != model.Delete {
			continue
		}
		window := Window{Change: h.change, Overlap: h.change.Actions.CreatesFirst()}
		first, second := h.clear, h.make
		if window.Overlap {
			first, second = h.make, h.clear
		}
		if first.Status != Done {
			continue
		}
		window.Start, window.End = first.Segments[len(first.Segments)-1].Start, second.End
		if window.Overlap {
			window.Start = first.End
		}
		if second.Status != Done {
			window.End, window.Open = t.Total, true
		}
		windows = append(windows, window)
	}
	return windows
}

// Fate is the state in which a failed apply leaves an address.
type Fate uint8

// The fates. Gone is a replacement whose old object was deleted and whose new one was never made.
const (
	Unchanged Fate = iota
	NotCreated
	Gone
	Tainted
	Deposed
	TaintedAndDeposed
)

func (f Fate) String() string {
	return [...]string{"unchanged", "not created", "gone", "tainted", "deposed", "tainted and deposed"}[f]
}

// Leftover is a change that the apply does not finish.
type Leftover struct {
	Change *model.Change
	Fate   Fate
	// Left says what exists afterwards, and Next what the next plan does about it. Both are clauses.
	Left, Next string
}

// Leftovers lists what failures leave undone. Every other change is finished, or past the end of a replayed log.
func (t *Timeline) Leftovers() []Leftover {
	var leftovers []Leftover
	stopped := func(run *Run) bool { return run != nil && (run.Status == Failed || run.Status == Skipped) }
	for h := range t.changes() {
		if stopped(h.make) || stopped(h.clear) {
			leftover := h.leftover()
			leftover.Change = h.change
			leftovers = append(leftovers, leftover)
		}
	}
	return leftovers
}

func (h halves) leftover() Leftover {
	made, cleared := h.make != nil && h.make.Status == Done, h.clear != nil && h.clear.Status == Done
	// Only a provider knows whether a create that failed part of the way left something behind.
	perhaps := ""
	if h.make != nil && h.make.Status == Failed {
		perhaps = ", unless the provider got far enough to save a tainted one"
	}
	switch tainted := h.make != nil && h.make.failedInProvisioner(); {
	case tainted && h.change.Actions.CreatesFirst():
		return Leftover{Fate: TaintedAndDeposed, Left: "the new object is tainted, and the old one is deposed", Next: "replaces the new object and deletes the old one"}
	case tainted:
		return Leftover{Fate: Tainted, Left: "the new object exists, but is tainted", Next: "replaces it, and runs all its provisioners again"}
	case made:
		return Leftover{Fate: Deposed, Left: "the new object is in place, and the old one is deposed", Next: "deletes the old object"}
	case cleared:
		return Leftover{Fate: Gone, Left: "the old object is gone, and there is no new one" + perhaps, Next: "creates it"}
	case h.change.Actions.Is(model.Create):
		return Leftover{Fate: NotCreated, Left: "there is no object" + perhaps, Next: "creates it"}
	case h.change.Actions.Is(model.Read):
		return Leftover{Left: "it is not read", Next: "reads it"}
	case h.change.Actions.Is(model.Update) && h.make.Status == Failed:
		return Leftover{Left: "the object stays, perhaps updated in part", Next: "updates what is left"}
	}
	return Leftover{Left: "the object stays as it was", Next: retry(h.change)}
}

func (r *Run) failedInProvisioner() bool {
	return r.Status == Failed && slices.ContainsFunc(r.Segments, func(s Segment) bool { return s.Provisioner != nil && s.stops() })
}

// retry knows that two reasons for a replacement are not kept in the state.
func retry(change *model.Change) string {
	switch change.Reason {
	case model.ReplaceRequested:
		return "replaces it if -replace is given again"
	case model.ReplaceTriggered:
		return "replaces it if its trigger is still to change; a trigger that was applied is forgotten"
	}
	return change.Actions.Verb() + "s it"
}
