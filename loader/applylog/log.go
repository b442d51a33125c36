// Package applylog reads what `terraform apply` printed, with or without -json, into timed operations.
package applylog

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"planwalk/loader/files"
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

// maxLineBytes is as much of a line as is read. Only values and provisioners' output make one longer.
const maxLineBytes = 64 << 10

// Load reads the log in a file.
func Load(path string) (*Log, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Read(path, file)
}

// Read reads a log, skipping all that is not about an operation. The name is for messages.
func Read(name string, r io.Reader) (*Log, error) {
	limited := &io.LimitedReader{R: r, N: model.MaxPlanBytes}
	lines := bufio.NewReaderSize(files.Text(limited), maxLineBytes)
	recorder := newRecorder(name)
	for continued := false; ; {
		line, more, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if !continued {
			if e, ok := parseLine(string(line)); ok {
				recorder.record(e)
			}
		}
		continued = more
	}
	if limited.N == 0 {
		return nil, fmt.Errorf("%s: %w", name, &model.LimitError{Limit: "1 GiB a log"})
	}
	log := recorder.finish()
	if len(log.Entries) == 0 {
		return nil, fmt.Errorf("%s: no operation starts or ends in it; record one with `terraform apply -json > apply.jsonl`", name)
	}
	return log, nil
}
