package rawjson

import (
	"bytes"
	"errors"
	"hash/maphash"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Pool holds the values of one document, and gathers their secrets. A plan repeats most objects
// three times (before, after and in the prior state); the pool keeps each text once.
type Pool struct {
	seed    maphash.Seed
	kept    map[uint64]keptValue
	masks   map[string]*Mask
	secrets []string
	scanner *jsontext.Decoder
}

type keptValue struct {
	text            jsontext.Value
	secret, unknown *Mask
	value           model.Lazy
}

// NewPool returns an empty pool.
func NewPool() *Pool {
	return &Pool{seed: maphash.MakeSeed(), kept: map[uint64]keptValue{}, masks: map[string]*Mask{}, scanner: NewDecoder(nil)}
}

// Mask reads a mask such as after_unknown. Instances of one type mostly share theirs.
func (p *Pool) Mask(text jsontext.Value) (*Mask, error) {
	if mask, seen := p.masks[string(text)]; seen || len(text) == 0 {
		return mask, nil
	}
	mask, err := readMask(NewDecoder(text))
	p.masks[string(text)] = mask
	return mask, err
}

// Keep copies valid JSON, and returns the value that it will become.
func (p *Pool) Keep(text jsontext.Value, secret, unknown *Mask) (model.Lazy, error) {
	hash := maphash.Bytes(p.seed, text)
	kept, seen := p.kept[hash]
	switch {
	case len(text) > model.MaxValueBytes:
		return model.Lazy{}, model.ErrValueSize
	case !seen || !bytes.Equal(kept.text, text):
		kept = keptValue{text: text.Clone()}
		if err := CheckNesting(text); err != nil {
			return model.Lazy{}, err
		}
	case kept.secret == secret && kept.unknown == unknown:
		return kept.value, nil
	}
	own := kept.text
	value := model.Later(func() cty.Value { return Value(own, secret, unknown) })
	p.kept[hash] = keptValue{own, secret, unknown, value}
	return value, p.NoteSecrets(own, secret)
}

// errGathered ends a scan once nothing secret is left to find.
var errGathered = errors.New("all secrets are gathered")

// NoteSecrets adds the strings and numbers that a mask picks in valid JSON to Secrets.
func (p *Pool) NoteSecrets(text jsontext.Value, secret *Mask) error {
	if secret == nil || len(text) == 0 {
		return nil
	}
	p.scanner.Reset(bytes.NewBuffer(text), Options)
	if err := p.gather(secret); !errors.Is(err, errGathered) {
		return err
	}
	return nil
}

func (p *Pool) gather(secret *Mask) error {
	d := p.scanner
	switch kind := d.PeekKind(); {
	case secret == nil:
		return skipWhole(d)
	case kind == '{' || kind == '[':
		return p.gatherWithin(secret)
	case secret.whole && (kind == '"' || kind == '0'):
		token, err := d.ReadToken()
		if text := token.String(); err == nil && text != "" {
			p.secrets = append(p.secrets, text)
		}
		return err
	}
	return skipWhole(d)
}

func (p *Pool) gatherWithin(secret *Mask) error {
	outermost, left := p.scanner.StackDepth() == 0, len(secret.parts)
	return elements(p.scanner, func(key model.Key) error {
		if secret.whole {
			return p.gather(secret)
		}
		if outermost && left == 0 {
			return errGathered
		}
		part := secret.part(key)
		if part != nil {
			left--
		}
		return p.gather(part)
	})
}

// Secrets lists the text of every secret so far, once each, in order.
func (p *Pool) Secrets() []string {
	slices.Sort(p.secrets)
	p.secrets = slices.Compact(p.secrets)
	return slices.Clone(p.secrets)
}
