package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"planwalk/loader/plantext"
	"planwalk/loader/rawjson"
	"planwalk/model"
)

const (
	chunkBytes = 64 << 10
	// maxOtherBytes and maxObjects bound the search, so that input with no end gets an answer.
	maxOtherBytes = 32 << 20
	maxObjects    = 500_000
)

// ErrSize says that the input is too large.
var ErrSize = &model.LimitError{Limit: fmt.Sprintf("%d GiB of plan JSON", model.MaxPlanBytes>>30)}

// stream hands out the JSON objects within text, and keeps the text between them.
type stream struct {
	source  io.Reader
	chunk   []byte
	at      int // how much of chunk has been handed out
	between []byte
	objects int
	total   int64
	lines   int // in all that was read from source
	ended   bool
	gaveUp  bool
	// failure is a fault of the source, or a limit. Either ends the search.
	failure error
	// text is given all that is read, but for the chunks within a plan's JSON, until a state makes that needless.
	text              plantext.Scanner
	hasState, skipped bool
	// recent is the end of the text since the last object.
	recent []byte

	object  *object
	decoder *jsontext.Decoder
	handed  int64 // to the decoder
}

func (s *stream) ahead() []byte { return s.chunk[s.at:] }

// fill reads the next chunk, and reports whether there was one.
func (s *stream) fill() bool {
	if s.ended || s.failure != nil {
		return false
	}
	s.chunk = slices.Grow(s.chunk[:0], chunkBytes)[:chunkBytes]
	n, err := io.ReadFull(s.source, s.chunk)
	s.chunk, s.at = s.chunk[:n], 0
	s.lines += bytes.Count(s.chunk, []byte("\n"))
	switch s.total += int64(n); {
	case s.total > model.MaxPlanBytes:
		s.failure = ErrSize
	case err == io.EOF, err == io.ErrUnexpectedEOF: //nolint:errorlint // A wrapped one is a fault of the source.
		s.ended = true
	default:
		s.failure = err
	}
	s.skipped = s.object != nil && (s.object.kind() == planJSON || s.object.isClaimed() && !s.text.Begun())
	if s.failure == nil && !s.hasState && !s.skipped {
		_, s.failure = s.text.Write(s.chunk)
	}
	return n > 0
}

// seekObject moves to the next opening brace.
func (s *stream) seekObject() bool {
	for s.failure == nil && (len(s.ahead()) > 0 || s.fill()) {
		if s.text.Begun() {
			if s.seekWithinText() {
				return true
			}
			continue
		}
		if s.gaveUp = len(s.between) > maxOtherBytes || s.objects == maxObjects; s.gaveUp {
			return false
		}
		before, _, found := bytes.Cut(s.ahead(), []byte("{"))
		s.between = append(s.between, before...)
		s.pass(len(before))
		if found {
			s.objects++
			return true
		}
	}
	return false
}

// seekWithinText passes over the braces of a plan's text, up to one that a JSON member may follow or to the end of the chunk.
func (s *stream) seekWithinText() bool {
	for s.between = s.between[:0]; s.objects < maxObjects; s.pass(1) {
		before, after, found := bytes.Cut(s.ahead(), []byte("{"))
		if s.pass(len(before)); !found {
			break
		}
		const longestName = 40
		after = bytes.TrimLeft(after, " \t\r\n")
		if len(after) < longestName || after[0] == '"' && bytes.Contains(after[:longestName], []byte(`":`)) {
			s.objects++
			return true
		}
	}
	s.at = len(s.chunk)
	return false
}

// pass moves over text.
func (s *stream) pass(n int) {
	const kept = 4 << 10
	if len(s.recent) > 2*kept {
		s.recent = append(s.recent[:0], s.recent[len(s.recent)-kept:]...)
	}
	s.recent = append(s.recent, s.ahead()[max(0, n-kept):n]...)
	s.at += n
}

// lead takes the text that has led up to the object at hand.
func (s *stream) lead() string {
	text := string(s.recent)
	s.recent = s.recent[:0]
	return text
}

// skipLine passes over the rest of a plan whose JSON is broken, if that is on one line, so that its parts are not taken for documents.
func (s *stream) skipLine() {
	if s.at > 0 && s.chunk[s.at-1] == '\n' {
		return
	}
	for len(s.ahead()) > 0 || s.fill() {
		line, _, ended := bytes.Cut(s.ahead(), []byte("\n"))
		if s.at += len(line); ended {
			return
		}
	}
}

// followsName reports whether the object at hand comes after a quoted name and a colon, as a member of another does.
func (s *stream) followsName() bool {
	return bytes.HasSuffix(s.between, []byte(`":`)) || bytes.HasSuffix(s.between, []byte(`": `))
}

// decode reads the object at hand, and takes back what the decoder read past the point where it stopped.
func (s *stream) decode(into *object) error {
	s.object, s.decoder, s.handed = into, jsontext.NewDecoder(s, rawjson.Options), 0
	err := into.read(s.decoder)
	s.object = nil
	if unread := s.decoder.UnreadBuffer(); len(unread) <= s.at {
		s.at -= len(unread)
	} else { // It began in an earlier chunk.
		s.chunk, s.at = slices.Concat(unread, s.ahead()), 0
	}
	if s.skipped && s.failure == nil && !s.hasState {
		_, s.failure = s.text.Write(slices.Concat([]byte("\n"), s.ahead()))
		s.skipped = false
	}
	return err
}

// Read feeds the decoder, which buffers a whole value: one that is far past the limit is refused before it ends.
func (s *stream) Read(p []byte) (int, error) {
	if s.handed-s.decoder.InputOffset() > model.MaxConfigBytes {
		s.failure = model.ErrValueSize
	} else if s.handed > 2*model.MaxConfigBytes && !s.object.isClaimed() {
		s.failure = errors.New(kindMessages[otherJSON])
	}
	if len(s.ahead()) == 0 {
		s.fill()
	}
	if s.failure != nil {
		return 0, s.failure
	}
	if len(s.ahead()) == 0 {
		return 0, io.EOF
	}
	n := copy(p, s.ahead())
	s.at += n
	s.handed += int64(n)
	return n, nil
}

// line is the number of the line that holds a byte of the object last decoded.
func (s *stream) line(offset int64) int {
	past := min(max(offset-s.decoder.InputOffset(), 0), int64(len(s.ahead())))
	return 1 + s.lines - bytes.Count(s.ahead()[past:], []byte("\n"))
}
