package applylog

import (
	"time"

	"planwalk/model"
)

// Log is one recorded apply. It holds addresses and times, and none of the values or output that the text had.
type Log struct {
	Name string
	// Entries are in the order in which they started.
	Entries []*Entry
	// Timestamped is false where times were pieced together from whole elapsed seconds.
	Timestamped bool
	// CutShort says that the log stops before the apply did.
	CutShort bool
	// Existing are the instances whose errors say that the object is there already.
	Existing []model.Instance
}

// Outcome is how far a log saw something get.
type Outcome uint8

// The outcomes.
const (
	Unfinished Outcome = iota
	Completed
	Errored
)

// Span is a stretch of time since the first operation started. An unfinished one ends where the log does.
type Span struct {
	Start, End time.Duration
	Outcome    Outcome
}

// Length is how long the span lasts.
func (s Span) Length() time.Duration { return s.End - s.Start }

// Entry is one operation. Its span includes its provisioners.
type Entry struct {
	Span
	Action  model.Action
	Address model.Instance
	// Deposed is known from plain text alone.
	Deposed      string
	Provisioners []Provisioner
}

// Provisioner is one run of a provisioner.
type Provisioner struct {
	Span
	Type string
}
