// Package plantext reads the text that `terraform plan` and `terraform show` print, wherever it has been pasted or logged.
//
// A few lines, the landmarks, can be told by their wording alone. What stands before one is a wrapper's prefix, and all lines with
// that prefix are one strand, so that the interleaved plans of a Terragrunt run come apart. Each strand reads its own plans.
// Indentation counts only within a heredoc, since comments and chat programs alter it.
package plantext

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"planwalk/internal/logline"
	"planwalk/model"
)

// Text past one of these limits is refused.
const (
	MaxBytes  = 128 << 20
	maxValues = 4_000_000
	maxPlans  = 2000
)

var (
	errSize   = &model.LimitError{Limit: fmt.Sprintf("%d MiB of plan text", MaxBytes>>20)}
	errValues = &model.LimitError{Limit: "4 million lines and list elements in plan text"}
	errPlans  = &model.LimitError{Limit: "2,000 plans in one log"}
)

// Scanner is given a log as UTF-8, in pieces of any size. The zero Scanner is ready for use.
type Scanner struct {
	partial  []byte
	skipping bool // the rest of a long line that is no part of a plan
	number   int  // of the line at hand
	bytes    int
	values   int
	changes  int
	err      error

	strands strands
	drafts  []*draft
	// title is the name that a wrapper has announced for the next plan.
	title string
	// failures are the names under which an error stands.
	failures   []string
	sawError   bool
	lostEscape bool
}

// Begun reports whether any part of a plan has gone by.
func (s *Scanner) Begun() bool { return len(s.drafts) > 0 }

// Write fails only for a limit.
func (s *Scanner) Write(chunk []byte) (int, error) {
	if s.Begun() {
		if s.bytes += len(chunk); s.bytes > MaxBytes {
			s.fail(errSize)
		}
	}
	for rest := chunk; len(rest) > 0 && s.err == nil; {
		var line []byte
		var ended bool
		line, rest, ended = bytes.Cut(rest, []byte("\n"))
		if !s.skipping {
			s.partial = append(s.partial, line...)
		}
		switch {
		case len(s.partial) > model.MaxValueBytes:
			s.fail(model.ErrValueSize)
		case len(s.partial) > 2*model.MaxAddressBytes && !s.Begun():
			s.partial, s.skipping = s.partial[:0], true
		}
		if ended {
			s.endLine()
		}
	}
	return len(chunk), s.err
}

func (s *Scanner) endLine() {
	if len(s.partial) < shortestLandmark && !s.Begun() {
		s.partial, s.skipping, s.number = s.partial[:0], false, s.number+1
		return
	}
	// A copy from a web page has no-break spaces. Terraform escapes any in a quoted value.
	s.read(strings.ReplaceAll(logline.Plain(string(s.partial)), "\u00a0", " "))
	s.partial, s.skipping = s.partial[:0], false
	s.number++
}

func (s *Scanner) fail(err error) {
	if s.err == nil {
		s.err = fmt.Errorf("line %d: %w", s.number+1, err)
	}
}

func (s *Scanner) count(values int) {
	if s.values += values; s.values > maxValues {
		s.fail(errValues)
	}
}

// lostEscape matches a colour whose escape character was dropped or spelled out on its way.
var lostEscape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\^\[|[␛←\x{fffd}]|\\(033|e|u001b))?\[\d{1,2}(;\d{1,3})*m`)
})

func (s *Scanner) read(line string) {
	if s.Begun() {
		s.count(1)
	}
	if s.lostEscape && strings.Contains(line, "[") {
		line = lostEscape().ReplaceAllString(line, "")
	}
	owner, rest := s.strands.match(line)
	if owner != nil && (owner.readInside(rest) || owner.readOutput(rest)) {
		return
	}
	if before, _, found := strings.Cut(line, "[0m"); found && !s.lostEscape && !logline.EndsInString(before) {
		s.lostEscape = true
		s.read(line)
		return
	}
	if mark, ok := findLandmark(line); ok {
		s.readLandmark(mark)
	} else if title, ok := findTitle(line); ok {
		s.title = title
	} else if owner != nil {
		owner.readBetween(strings.TrimSpace(rest))
	}
}

func (s *Scanner) readLandmark(mark landmark) {
	if mark.kind != errorLine {
		if owner := s.strands.of(mark.prefix, s); owner != nil {
			owner.readLandmark(mark)
		}
		return
	}
	s.sawError = true
	name := unitIn(mark.prefix)
	if name == "" && mark.text == "" {
		name = s.title
	}
	if name != "" && len(s.failures) < maxPlans {
		s.failures = append(s.failures, name)
	}
}
