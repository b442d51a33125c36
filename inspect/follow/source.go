package follow

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"time"

	"planwalk/loader/files"
)

// maxLineBytes is as much of a line as is read.
const maxLineBytes = 1 << 20

// Lines yields each line of a log, and then any fault in reading it.
func Lines(log io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		lines := bufio.NewReaderSize(files.Text(log), maxLineBytes)
		for continued := false; ; {
			line, more, err := lines.ReadLine()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield("", err)
				}
				return
			}
			if !continued && !yield(string(line), nil) {
				return
			}
			continued = more
		}
	}
}

// Growing reads a file that is still being written.
type Growing struct {
	File *os.File
	// Ctx ends the reading, and so does a file that has been silent for as long as Patience says.
	Ctx      context.Context
	Patience func() time.Duration
	// grew is when the file was last written.
	grew time.Time
}

func (g *Growing) Read(p []byte) (int, error) {
	const pollEvery = 100 * time.Millisecond
	if info, err := g.File.Stat(); g.grew.IsZero() && err == nil {
		g.grew = slices.MinFunc([]time.Time{info.ModTime(), time.Now()}, time.Time.Compare)
	}
	for waited := false; ; waited = true {
		isLast := time.Since(g.grew) >= g.Patience() // Asked first, so that nothing is written between the last read and the answer.
		n, err := g.File.Read(p)
		if n > 0 && waited {
			g.grew = time.Now()
		}
		if n > 0 || !errors.Is(err, io.EOF) || isLast {
			return n, err
		}
		select {
		case <-g.Ctx.Done():
			return 0, io.EOF
		case <-time.After(pollEvery):
		}
	}
}
