package follow

import (
	"bytes"
	"io"
	"sync"
	"time"

	"planwalk/model"
)

// maxBacklog is how much of a pipe may wait in memory for its reader.
const maxBacklog = 256 << 20

var errBacklog = &model.LimitError{Limit: "256 MiB of the apply's output held back while planwalk's own output is blocked"}

// Pipe reads an apply's output ahead of its own reader, so that the apply need not wait while the plan loads or the screen is held.
type Pipe struct {
	// Spoke is closed at the first byte, and Ended once the apply has closed its end.
	Spoke, Ended chan struct{}

	mu             sync.Mutex
	backlog        bytes.Buffer
	fault          error
	arrived, taken chan struct{}
}

// Drain starts to read a pipe, and goes on to its end whatever its reader does.
func Drain(source io.Reader) *Pipe { return drain(source, maxBacklog, 2*time.Second) }

// drain drops the rest of the source once the backlog is full and its reader has not moved for as long as patience says.
func drain(source io.Reader, room int, patience time.Duration) *Pipe {
	p := &Pipe{Spoke: make(chan struct{}), Ended: make(chan struct{}), arrived: make(chan struct{}, 1), taken: make(chan struct{}, 1)}
	spoke := sync.OnceFunc(func() { close(p.Spoke) })
	go func() {
		defer close(p.Ended)
		for buffer := make([]byte, 64<<10); p.fault == nil; {
			var n int
			if n, p.fault = source.Read(buffer); n > 0 {
				spoke()
			}
			for held := p.add(buffer[:n]); held > room && p.fault == nil; held = p.add(nil) {
				select {
				case <-p.taken:
				case <-time.After(patience):
					_, _ = io.Copy(io.Discard, source)
					p.fault = errBacklog
				}
			}
		}
	}()
	return p
}

func (p *Pipe) add(chunk []byte) (held int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.backlog.Write(chunk)
	signal(p.arrived)
	return p.backlog.Len()
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Read gives an error, or the end, only once the apply has closed the pipe.
func (p *Pipe) Read(into []byte) (int, error) {
	for {
		ended := p.HasEnded()
		p.mu.Lock()
		n, _ := p.backlog.Read(into)
		p.mu.Unlock()
		switch {
		case n > 0 || len(into) == 0:
			signal(p.taken)
			return n, nil
		case ended:
			return 0, p.fault
		}
		select {
		case <-p.arrived:
		case <-p.Ended:
		}
	}
}

// HasSpoken reports whether anything has come through.
func (p *Pipe) HasSpoken() bool { return isClosed(p.Spoke) }

// HasEnded reports whether nothing more can.
func (p *Pipe) HasEnded() bool { return isClosed(p.Ended) }

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// Outlast waits for the end of the pipe. One that is still silent at the deadline is taken to be no apply's.
func (p *Pipe) Outlast(deadline time.Time) {
	select {
	case <-p.Spoke:
	case <-p.Ended:
	case <-time.After(time.Until(deadline)):
	}
	if p.HasSpoken() {
		_, _ = io.Copy(io.Discard, p)
	}
}
