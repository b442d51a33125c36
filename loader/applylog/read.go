// Package applylog reads what `terraform apply` printed, with or without -json, into timed operations.
// A Parser turns each line into an Event, and a Recorder gathers those into a Log, so a log can be followed as it grows.
package applylog

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"planwalk/loader/files"
	"planwalk/model"
)

const maxBytes = 1 << 30

var errSize = &model.LimitError{Limit: fmt.Sprintf("%d GiB an apply log", maxBytes>>30)}

// maxLineBytes is as much of a line as is read. Only values and provisioners' output make one longer.
const maxLineBytes = 64 << 10

// Load reads the log in a file.
func Load(path string) (*Log, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
		return nil, fmt.Errorf("%s: %w", path, errSize)
	}
	return Read(path, file)
}

// Read reads a log, skipping all that is not about an operation. The name is for messages.
func Read(name string, r io.Reader) (*Log, error) {
	limited := &io.LimitedReader{R: r, N: maxBytes + 1}
	lines := bufio.NewReaderSize(files.Text(limited), maxLineBytes)
	recorder := NewRecorder(name)
	var parser Parser
	for continued := false; ; {
		line, more, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if !continued {
			if _, err := recorder.Record(parser.Parse(string(line))); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		continued = more
	}
	if limited.N == 0 {
		return nil, fmt.Errorf("%s: %w", name, errSize)
	}
	log := recorder.Finish()
	if len(log.Entries) == 0 {
		return nil, fmt.Errorf("%s: no operation starts or ends in it; record one with `terraform apply -json > apply.jsonl`", name)
	}
	return log, nil
}
