package rawjson

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"
)

// Relay decodes the items of arrays on one core while another core uses those that came before, in order.
// Its items are used again and again, so that their buffers are.
type Relay[T any] struct {
	// Empty readies an item for decoding.
	Empty          func(*T)
	filling, inUse []T
}

const relayBatch = 128

// Items calls use for each item of the next array. use must not keep the item.
func (r *Relay[T]) Items(d *jsontext.Decoder, use func(*T) error) error {
	var user errgroup.Group
	useAll := func(batch []T) (err error) {
		for i := 0; i < len(batch) && err == nil; i++ {
			err = use(&batch[i])
		}
		return err
	}
	filled := 0
	err := Items(d, func() error {
		if filled == len(r.filling) {
			r.filling = append(r.filling, *new(T))
		}
		r.Empty(&r.filling[filled])
		if err := Decode(d, &r.filling[filled]); err != nil {
			return err
		}
		if filled++; filled < relayBatch {
			return nil
		}
		if err := user.Wait(); err != nil {
			return err
		}
		r.filling, r.inUse, filled = r.inUse, r.filling, 0
		user.Go(func() error { return useAll(r.inUse) })
		return nil
	})
	if first := user.Wait(); first != nil {
		return first
	}
	return cmp.Or(useAll(r.filling[:filled]), err)
}
