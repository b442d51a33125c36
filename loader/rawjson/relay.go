package rawjson

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"
)

// Relay decodes the items of arrays on one core while another core uses those that came before, in order.
// Its items are used again and again, so that their buffers are.
type Relay[T any] struct {
	// Empty readies an item for decoding. Use must not keep the item.
	Empty          func(*T)
	Use            func(*T) error
	filling, inUse []T
	filled         int
	user           errgroup.Group
}

const relayBatch = 512

// Items passes on each item of the next array. Some may not have been used until Finish.
func (r *Relay[T]) Items(d *jsontext.Decoder) error {
	return Items(d, func() error {
		if r.filled == len(r.filling) {
			r.filling = append(r.filling, *new(T))
		}
		r.Empty(&r.filling[r.filled])
		if err := Decode(d, &r.filling[r.filled]); err != nil {
			return err
		}
		if r.filled++; r.filled < relayBatch {
			return nil
		}
		if err := r.user.Wait(); err != nil {
			return err
		}
		r.filling, r.inUse, r.filled = r.inUse, r.filling, 0
		r.user.Go(func() error { return r.useAll(r.inUse) })
		return nil
	})
}

// Finish uses the last items, and gives the first fault: theirs, or the one that ended the decoding.
func (r *Relay[T]) Finish(decoding error) error {
	if err := r.user.Wait(); err != nil {
		return err
	}
	return cmp.Or(r.useAll(r.filling[:r.filled]), decoding)
}

func (r *Relay[T]) useAll(batch []T) (err error) {
	for i := 0; i < len(batch) && err == nil; i++ {
		err = r.Use(&batch[i])
	}
	return err
}
