package rawjson

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"planwalk/model"
)

// secrets gathers what masks pick in a pool's values. It scans them in batches, beside the reading of the document.
type secrets struct {
	pending []maskedText
	scans   sync.WaitGroup
	mutex   sync.Mutex
	found   []string
}

// maskedText is valid JSON within the nesting limit, so that a scan of it cannot fail.
type maskedText struct {
	text jsontext.Value
	mask *Mask
}

const batchSize = 512

func (s *secrets) note(text jsontext.Value, mask *Mask) {
	if mask == nil || len(text) == 0 {
		return
	}
	if s.pending = append(s.pending, maskedText{text, mask}); len(s.pending) == batchSize {
		batch := s.pending
		s.pending = nil
		s.scans.Go(func() { s.scan(batch) })
	}
}

func (s *secrets) all() []string {
	s.scan(s.pending)
	s.pending = nil
	s.scans.Wait()
	slices.Sort(s.found)
	s.found = slices.Compact(s.found)
	return slices.Clone(s.found)
}

func (s *secrets) scan(batch []maskedText) {
	var scan scanner
	for _, value := range batch {
		d := borrow(value.text)
		scan.Decoder = &d.Decoder
		_ = scan.gather(value.mask)
		d.giveBack()
	}
	s.add(scan.found)
}

func (s *secrets) add(texts []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.found = append(s.found, texts...)
}

// scanner collects the strings and numbers that a mask picks.
type scanner struct {
	*jsontext.Decoder
	found []string
}

// errGathered ends a scan once nothing secret is left to find.
var errGathered = errors.New("all secrets are gathered")

func (s *scanner) gather(secret *Mask) error {
	switch kind := s.PeekKind(); {
	case secret == nil:
	case kind == '{' || kind == '[':
		return s.gatherWithin(secret)
	case secret.whole && (kind == '"' || kind == '0'):
		token, err := s.ReadToken()
		if text := token.String(); err == nil && text != "" {
			s.found = append(s.found, text)
		}
		return err
	}
	return skipWhole(s.Decoder)
}

func (s *scanner) gatherWithin(secret *Mask) error {
	if secret.whole {
		return elements(s.Decoder, func(model.Key) error { return s.gather(secret) })
	}
	if s.PeekKind() == '[' {
		return elements(s.Decoder, func(key model.Key) error { return s.gather(secret.part(key)) })
	}
	outermost, left := s.StackDepth() == 0, len(secret.named)
	return within(s.Decoder, '{', '}', func() error {
		if outermost && left == 0 {
			return errGathered
		}
		quoted, err := s.ReadValue()
		name, ok := unescaped(quoted)
		if !ok && err == nil {
			name, err = jsontext.AppendUnquote(nil, quoted)
		}
		part := secret.named[string(name)]
		if part != nil {
			left--
		}
		return cmp.Or(err, s.gather(part))
	})
}
