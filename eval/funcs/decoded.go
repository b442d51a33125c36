package funcs

import (
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
)

// decoded keeps the documents that were decoded last. Hundreds of stacks may each decode one file that has a line for every one of them.
type decoded struct {
	mutex  sync.Mutex
	latest []document
}

type document struct {
	text  string
	value cty.Value
}

const (
	// keptDocuments leaves room for both versions of a few files, on every core.
	keptDocuments = 16
	// shortDocument is a length at which decoding again costs less than pushing a long one out.
	shortDocument = 256
)

// remembering has a decoder of one text answer from memory where it can.
func remembering(decoder builtin) builtin {
	var kept decoded
	afresh := decoder
	decoder.fast = func(args []cty.Value) (cty.Value, bool) {
		if args[0].IsMarked() || !present(args[0]) || len(args[0].AsString()) <= shortDocument {
			return cty.NilVal, false
		}
		if value, ok := kept.find(func(text string) bool { return text == args[0].AsString() }); ok {
			return value, true
		}
		value, err := afresh.call(args)
		if err == nil {
			kept.add(document{args[0].AsString(), value})
		}
		return value, err == nil
	}
	return decoder
}

func (d *decoded) find(matches func(text string) bool) (cty.Value, bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if at := slices.IndexFunc(d.latest, func(kept document) bool { return matches(kept.text) }); at >= 0 {
		return d.latest[at].value, true
	}
	return cty.NilVal, false
}

func (d *decoded) add(newest document) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.latest = append(d.latest[max(0, len(d.latest)+1-keptDocuments):], newest)
}
