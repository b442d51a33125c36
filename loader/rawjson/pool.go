package rawjson

import (
	"bytes"
	"hash/maphash"

	"github.com/go-json-experiment/json/jsontext"

	"planwalk/display/secret"
	"planwalk/model"
)

// Pool holds the values of one document, and gathers their secrets. A plan repeats most objects
// three times (before, after and in the prior state); the pool keeps each text once.
type Pool struct {
	seed    maphash.Seed
	kept    map[uint64]model.Lazy
	masks   map[string]*Mask
	secrets secrets
}

// NewPool returns an empty pool.
func NewPool() *Pool {
	return &Pool{seed: maphash.MakeSeed(), kept: map[uint64]model.Lazy{}, masks: map[string]*Mask{}}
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
	kept, _ := p.kept[hash].Packed().(*packed)
	switch {
	case len(text) > model.MaxValueBytes:
		return model.Lazy{}, model.ErrValueSize
	case kept == nil || !bytes.Equal(kept.text, text):
		if err := CheckNesting(text); err != nil {
			return model.Lazy{}, err
		}
		text = text.Clone()
	case kept.secret == secret && kept.unknown == unknown:
		return p.kept[hash], nil
	default:
		text = kept.text
	}
	value := model.Unpacking(&packed{text: text, secret: secret, unknown: unknown})
	p.kept[hash] = value
	p.secrets.note(text, secret)
	return value, nil
}

// Secrets lists the text of every secret so far, once each, in order.
func (p *Pool) Secrets() []string { return p.secrets.all() }

// KeepOutput is Keep for the value of an output, which is secret as a whole or not at all.
func (p *Pool) KeepOutput(text jsontext.Value, sensitive, unknown *Mask) (model.Lazy, error) {
	plain, err := p.Keep(text, nil, unknown)
	if err != nil || !sensitive.isWhole() {
		return p.Keep(text, sensitive, unknown)
	}
	p.secrets.add(secret.InOutput(plain.Get()))
	return model.Ready(Value(text, sensitive, unknown)), nil
}
