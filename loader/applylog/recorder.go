package applylog

import (
	"cmp"
	"regexp"
	"slices"
	"sync"
	"time"

	"planwalk/model"
	"planwalk/provider"
)

// maxEntries is a delete, a create and a provisioner for each instance that a plan may have.
const maxEntries = 3 * model.MaxInstances

// ErrEntries says that a log is too long to be kept.
var ErrEntries = &model.LimitError{Limit: "600,000 operations and provisioners in an apply log"}

// Recorder pairs starts with ends on a clock that never runs backwards.
type Recorder struct {
	log     *Log
	running map[model.Instance][]*Entry
	now     time.Duration
	// last is the timestamp at which the clock stood at lastAt.
	last   time.Time
	lastAt time.Duration
	// changed says that something other than a read has started, and failed that plain text has ended in an error.
	changed, ended, failed bool
	entries                int
	// saysItExists is about the error that is being read, until it has named its instance.
	saysItExists bool
}

// NewRecorder starts a log. The name is for messages.
func NewRecorder(name string) *Recorder {
	return &Recorder{log: &Log{Name: name, Timestamped: true}, running: map[model.Instance][]*Entry{}}
}

// Now is the time of the latest event, counted from the first.
func (r *Recorder) Now() time.Duration { return r.now }

// Len is the number of operations and provisioners so far.
func (r *Recorder) Len() int { return r.entries }

// Record returns the entry that an event is about, or nil. The error is a limit.
func (r *Recorder) Record(e Event) (*Entry, error) {
	r.noteExisting(e)
	switch {
	case e.Kind == ApplyBegan && !r.changed:
		// Reads that came first belong to the plan, and the wait for "yes" after them is no part of the apply.
		*r = *NewRecorder(r.log.Name)
	case e.Kind == ApplyEnded || e.Kind == Error:
		r.ended, r.failed = true, e.Kind == Error && !e.IsJSON
	case e.Kind == ProvisionOutput:
		if e.IsJSON {
			r.tick(e.at)
		}
		return r.find(e), nil
	case e.Kind >= Started && e.Kind <= ProvisionFailed:
		if r.entries >= maxEntries {
			return nil, ErrEntries
		}
		r.ended, r.failed = false, false
		r.tick(e.at)
		return r.recordOperation(e), nil
	}
	return nil, nil
}

var instanceLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)  with (\S.*?)(?:,\s*$|, on \S.* line \d+$|$)`) })

// noteExisting reads an error, which in plain text comes a line at a time:
//
//	Error: creating IAM Role (ci): EntityAlreadyExists
//
//	  with aws_iam_role.ci,
func (r *Recorder) noteExisting(e Event) {
	if e.Kind != Text {
		r.saysItExists = e.Kind == Error && provider.SaysItExists(e.Text)
	}
	if !r.saysItExists {
		return
	}
	if found := instanceLine().FindStringSubmatch(e.Text); found != nil {
		if address, err := model.ParseInstance(found[1]); err == nil && len(r.log.Existing) < r.entries {
			r.log.Existing = append(r.log.Existing, address)
		}
		r.saysItExists = false
	}
}

func (r *Recorder) tick(at time.Time) {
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

func (r *Recorder) recordOperation(e Event) *Entry {
	entry := r.find(e)
	switch {
	case e.Kind == Started, entry == nil && (e.Kind == Finished || e.Kind == Progressed || e.Kind == Failed):
		// Without a start, the head of the log is missing, and the elapsed time tells when it was.
		entry = &Entry{Span: Span{Start: r.now - e.elapsed}, Action: e.Action, Address: e.Address, Deposed: e.Deposed}
		r.log.Entries, r.running[e.Address] = append(r.log.Entries, entry), append(r.running[e.Address], entry)
		r.changed, r.entries = r.changed || e.Action != model.Read, r.entries+1
	case entry == nil:
		return nil
	}
	switch e.Kind {
	case Progressed:
		r.now = max(r.now, r.reached(entry, e))
	case Finished:
		r.end(entry, r.reached(entry, e), Completed)
	case Failed:
		r.end(entry, r.reached(entry, e), Errored)
	case ProvisionStarted:
		endProvisioner(entry, r.now, Completed)
		entry.Provisioners = append(entry.Provisioners, Provisioner{Span{Start: r.now}, e.Provisioner})
		r.entries++
	case ProvisionFinished:
		endProvisioner(entry, r.now, Completed)
	case ProvisionFailed:
		endProvisioner(entry, r.now, Errored)
	}
	return entry
}

// find takes the earliest running operation that fits. Only plain text tells deposed objects apart, and not on every line.
func (r *Recorder) find(e Event) *Entry {
	const mostAtOneAddress = 100
	running := r.running[e.Address]
	for _, entry := range running[:min(len(running), mostAtOneAddress)] {
		if (e.Action == "" || e.Action == entry.Action) && (e.Deposed == "" || e.Deposed == entry.Deposed) {
			return entry
		}
	}
	return nil
}

// reached is the time of a line that says how long its operation has run. A wrapper's timestamp is finer than
// whole seconds, but is believed only where it agrees with them: output may have been buffered.
func (r *Recorder) reached(entry *Entry, e Event) time.Duration {
	if !e.at.IsZero() && (e.IsJSON || (r.now-entry.Start-e.elapsed).Abs() <= 2*time.Second) {
		return r.now
	}
	r.log.Timestamped = false
	return entry.Start + e.elapsed
}

func (r *Recorder) end(entry *Entry, at time.Duration, outcome Outcome) {
	endProvisioner(entry, at, outcome)
	entry.End, entry.Outcome, r.now = at, outcome, max(r.now, at)
	for i := range entry.Provisioners {
		span := &entry.Provisioners[i].Span
		span.Start, span.End = min(span.Start, at), min(span.End, at)
	}
	running := r.running[entry.Address]
	if i := slices.Index(running, entry); i >= 0 { // It is near the front, so the front is what moves.
		copy(running[1:], running[:i])
		r.running[entry.Address] = running[1:]
	}
}

func endProvisioner(entry *Entry, at time.Duration, outcome Outcome) {
	if n := len(entry.Provisioners); n > 0 && entry.Provisioners[n-1].Outcome == Unfinished {
		entry.Provisioners[n-1].End, entry.Provisioners[n-1].Outcome = at, outcome
	}
}

// Copy is a recorder to Finish while this one goes on.
func (r *Recorder) Copy() *Recorder {
	other, log := *r, *r.log
	entries := make([]Entry, len(log.Entries))
	other.log, other.running, log.Entries = &log, nil, slices.Clone(log.Entries)
	for i, entry := range log.Entries {
		entries[i] = *entry
		entries[i].Provisioners, log.Entries[i] = slices.Clone(entry.Provisioners), &entries[i]
	}
	return &other
}

// Finish gives the log. Nothing can be recorded after it.
func (r *Recorder) Finish() *Log {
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
