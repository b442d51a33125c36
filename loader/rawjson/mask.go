package rawjson

import (
	"maps"

	"github.com/go-json-experiment/json/jsontext"

	"planwalk/model"
	"planwalk/provider"
)

// Mask picks out the parts of a value that are secret, or unknown. Nil picks nothing.
type Mask struct {
	whole bool
	named map[string]*Mask
	items map[int]*Mask
}

// Everything picks the whole value if on is set, and otherwise nothing.
func Everything(on bool) *Mask {
	if on {
		return everything
	}
	return nil
}

var everything = &Mask{whole: true}

// MaskOf picks the given paths.
func MaskOf(paths []model.Path) (*Mask, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	root := &Mask{}
	for _, path := range paths {
		if len(path) > model.MaxNesting {
			return nil, model.ErrNesting
		}
		at := root
		for _, key := range path {
			if at.part(key) == nil {
				at = at.with(key, &Mask{})
			}
			at = at.part(key)
		}
		at.whole = true
	}
	return root, nil
}

// Echoed extends a resource's mask of secrets to the attributes that repeat a secret unmarked.
func (m *Mask) Echoed(resourceType string) *Mask {
	input := m.part(model.StringKey("input"))
	if resourceType != provider.Builtin || input == nil {
		return m
	}
	return (&Mask{m.whole, maps.Clone(m.named), m.items}).with(model.StringKey("output"), input)
}

func (m *Mask) isWhole() bool { return m != nil && m.whole }

func (m *Mask) part(key model.Key) *Mask {
	if m == nil {
		return nil
	}
	if index, ok := key.Index(); ok {
		return m.items[index]
	}
	name, _ := key.Name()
	return m.named[name]
}

func (m *Mask) with(key model.Key, part *Mask) *Mask {
	if part == nil {
		return m
	}
	if m == nil {
		m = &Mask{}
	}
	if index, ok := key.Index(); ok {
		m.items = withEntry(m.items, index, part)
	} else if name, ok := key.Name(); ok {
		m.named = withEntry(m.named, name, part)
	}
	return m
}

func withEntry[K comparable](parts map[K]*Mask, key K, part *Mask) map[K]*Mask {
	if parts == nil {
		parts = map[K]*Mask{}
	}
	parts[key] = part
	return parts
}

// readMask reads a mask as plan JSON writes one: the value's own shape, with true at what is picked.
func readMask(d *jsontext.Decoder) (*Mask, error) {
	kind := d.PeekKind()
	if kind != '{' && kind != '[' {
		return Everything(kind == 't'), skipWhole(d)
	}
	var mask *Mask
	err := elements(d, func(key model.Key) error {
		part, err := readMask(d)
		mask = mask.with(key, part)
		return err
	})
	return mask, err
}

// elements calls read for each part of the next object or array.
func elements(d *jsontext.Decoder, read func(model.Key) error) error {
	if d.PeekKind() == '{' {
		return Members(d, func(name string) error { return read(model.StringKey(name)) })
	}
	index := -1
	return Items(d, func() error {
		index++
		return read(model.IntKey(index))
	})
}

// attributes are those in which the mask picks something.
func (m *Mask) attributes() map[string]*Mask {
	if m == nil {
		return nil
	}
	return m.named
}
