package rawjson

import (
	"bytes"
	"hash/maphash"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/secret"
)

// Pool holds the values of one document, and gathers their secrets. A plan repeats most objects
// three times (before, after and in the prior state); the pool keeps each text once.
type Pool struct {
	seed    maphash.Seed
	kept    map[uint64]keptValue
	masks   map[string]*Mask
	secrets secrets
}

type keptValue struct {
	text            jsontext.Value
	secret, unknown *Mask
	value           model.Lazy
}

// NewPool returns an empty pool.
func NewPool() *Pool {
	return &Pool{seed: maphash.MakeSeed(), kept: map[uint64]keptValue{}, masks: map[string]*Mask{}}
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
	p.secrets.note(own, secret)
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
