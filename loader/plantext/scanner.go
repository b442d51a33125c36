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

	"planwalk/loader/logline"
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
	lines    int  // that have ended
	number   int  // of lines before the one that is being read
	bytes    int
	values   int
	changes  int
	err      error

	strands strands
	drafts  []*draft
	roll    roll
	splicer splicer
	box     logline.Box
	// unended holds, by its prefix, the part of a line that a JSON log has given so far.
	unended map[string]*strings.Builder
	// echo reads what a debug mode repeats, in case the log has nothing else.
	echo       *Scanner
	isEcho     bool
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
			s.number = s.lines
			s.fail(model.ErrValueSize)
		case len(s.partial) > 2*model.MaxAddressBytes && !s.Begun() && recordStart(string(s.partial[:maxPrefixBytes])) < 0:
			s.partial, s.skipping = s.partial[:0], true
		}
		if ended {
			s.endLine()
		}
	}
	return len(chunk), s.err
}

func (s *Scanner) endLine() {
	if len(s.partial) >= len("╷") || len(s.roll.runs) > 0 {
		// A copy from a web page has no-break spaces. Terraform escapes any in a quoted value.
		s.splice(numbered{strings.ReplaceAll(logline.Plain(string(s.partial)), "\u00a0", " "), s.lines})
	}
	s.partial, s.skipping = s.partial[:0], false
	s.lines++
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
	if s.box.IsDetail(line) && !strings.Contains(line, `, in check "`) {
		return
	}
	if mark, ok := findLandmark(line); ok {
		s.readLandmark(mark)
		return
	}
	s.roll.readWrapper(line, s.number+1)
	if owner != nil {
		owner.readBetween(strings.TrimSpace(rest))
	}
}

func (s *Scanner) readLandmark(mark landmark) {
	s.roll.inRoster = false
	if mark.kind == errorLine {
		s.sawError = true
		s.roll.readError(mark, s.number+1)
	} else if owner := s.strands.of(mark.prefix, s); owner != nil {
		s.roll.inScript, owner.prefix = false, mark.prefix
		owner.readLandmark(mark)
	}
}
