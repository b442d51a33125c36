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

// Drained reads a pipe from now on, ahead of its reader, so that the apply need not wait while the plan loads or the screen is held.
func Drained(pipe io.Reader) io.Reader {
	const chunkBytes, chunksAhead = 16 << 10, 16 << 10
	chunks := make(chan []byte, chunksAhead)
	out, in := io.Pipe()
	var fault error
	go func() {
		defer close(chunks)
		for buffer := make([]byte, chunkBytes); fault == nil; {
			var n int
			if n, fault = pipe.Read(buffer); n > 0 {
				chunks <- slices.Clone(buffer[:n])
			}
		}
	}()
	go func() {
		for chunk := range chunks {
			_, _ = in.Write(chunk)
		}
		in.CloseWithError(fault)
	}()
	return out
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
		n, err := g.File.Read(p)
		if n > 0 && waited {
			g.grew = time.Now()
		}
		if n > 0 || !errors.Is(err, io.EOF) || time.Since(g.grew) >= g.Patience() {
			return n, err
		}
		select {
		case <-g.Ctx.Done():
			return 0, io.EOF
		case <-time.After(pollEvery):
		}
	}
}
