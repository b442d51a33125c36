package applylog

import (
	"cmp"
	"slices"
	"time"

	"planwalk/model"
)

// recorder pairs starts with ends on a clock that never runs backwards.
type recorder struct {
	log     *Log
	running map[model.Instance][]*Entry
	now     time.Duration
	// last is the timestamp at which the clock stood at lastAt.
	last   time.Time
	lastAt time.Duration
	ended  bool
	failed bool
}

func newRecorder(name string) *recorder {
	return &recorder{log: &Log{Name: name, Timestamped: true}, running: map[model.Instance][]*Entry{}}
}

func (r *recorder) record(e event) {
	switch e.kind {
	case applyBegan:
		// Reads that came first belong to the plan, and the wait for "yes" after them is no part of the apply.
		if !slices.ContainsFunc(r.log.Entries, func(entry *Entry) bool { return entry.Action != model.Read }) {
			*r = *newRecorder(r.log.Name)
		}
	case applyEnded, applyFailed:
		r.ended, r.failed = true, e.kind == applyFailed
	default:
		r.ended, r.failed = false, false
		r.tick(e.at)
		r.recordOperation(e)
	}
}

func (r *recorder) tick(at time.Time) {
	if at.IsZero() {
		r.log.Timestamped = false
		return
	}
	if !r.last.IsZero() {
		gap := at.Sub(r.last)
		if gap < -12*time.Hour { // A time of day without a date has passed midnight.
			gap += 24 * time.Hour
		}
		r.lastAt += min(max(gap, -time.Minute), longest)
	}
	r.last, r.now = at, max(r.now, r.lastAt)
}

func (r *recorder) recordOperation(e event) {
	entry := r.find(e)
	switch {
	case e.kind == started, entry == nil && (e.kind == completed || e.kind == progressed || e.kind == errored):
		// Without a start, the head of the log is missing, and the elapsed time tells when it was.
		entry = &Entry{Span: Span{Start: r.now - e.elapsed}, Action: e.action, Address: e.address, Deposed: e.deposed}
		r.log.Entries, r.running[e.address] = append(r.log.Entries, entry), append(r.running[e.address], entry)
	case entry == nil:
		return
	}
	switch e.kind {
	case progressed:
		r.now = max(r.now, r.reached(entry, e))
	case completed:
		r.end(entry, r.reached(entry, e), Completed)
	case errored:
		r.end(entry, r.reached(entry, e), Errored)
	case provisionStarted:
		endProvisioner(entry, r.now, Completed)
		entry.Provisioners = append(entry.Provisioners, Provisioner{Span{Start: r.now}, e.provisioner})
	case provisionCompleted:
		endProvisioner(entry, r.now, Completed)
	case provisionErrored:
		endProvisioner(entry, r.now, Errored)
	}
}

// find takes the earliest running operation that fits. Only plain text tells deposed objects apart, and not on every line.
func (r *recorder) find(e event) *Entry {
	for _, entry := range r.running[e.address] {
		if (e.action == "" || e.action == entry.Action) && (e.deposed == "" || e.deposed == entry.Deposed) {
			return entry
		}
	}
	return nil
}

// reached is the time of a line that says how long its operation has run. A wrapper's timestamp is finer than
// whole seconds, but is believed only where it agrees with them: output may have been buffered.
func (r *recorder) reached(entry *Entry, e event) time.Duration {
	if !e.at.IsZero() && (e.exact || (r.now-entry.Start-e.elapsed).Abs() <= 2*time.Second) {
		return r.now
	}
	r.log.Timestamped = false
	return entry.Start + e.elapsed
}

func (r *recorder) end(entry *Entry, at time.Duration, outcome Outcome) {
	endProvisioner(entry, at, outcome)
	entry.End, entry.Outcome, r.now = at, outcome, max(r.now, at)
	for i := range entry.Provisioners {
		span := &entry.Provisioners[i].Span
		span.Start, span.End = min(span.Start, at), min(span.End, at)
	}
	running := r.running[entry.Address]
	if i := slices.Index(running, entry); i == 0 {
		r.running[entry.Address] = running[1:]
	} else if i > 0 {
		r.running[entry.Address] = slices.Delete(running, i, i+1)
	}
}

func endProvisioner(entry *Entry, at time.Duration, outcome Outcome) {
	if n := len(entry.Provisioners); n > 0 && entry.Provisioners[n-1].Outcome == Unfinished {
		entry.Provisioners[n-1].End, entry.Provisioners[n-1].Outcome = at, outcome
	}
}

func (r *recorder) finish() *Log {
	r.log.CutShort = !r.ended
	for _, entry := range r.log.Entries {
		if entry.Outcome == Unfinished && r.failed {
			r.end(entry, r.now, Errored)
		} else if entry.Outcome == Unfinished {
			r.end(entry, r.now, Unfinished)
			r.log.CutShort = true
		}
	}
	slices.SortStableFunc(r.log.Entries, func(a, b *Entry) int { return cmp.Compare(a.Start, b.Start) })
	for _, entry := range slices.Backward(r.log.Entries) {
		origin := r.log.Entries[0].Start
		for i := range entry.Provisioners {
			entry.Provisioners[i].Start -= origin
			entry.Provisioners[i].End -= origin
		}
		entry.Start, entry.End = entry.Start-origin, entry.End-origin
	}
	return r.log
}
