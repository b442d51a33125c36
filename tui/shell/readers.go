package shell

import (
	"slices"

	"planwalk/analysis/stack"
	"planwalk/inspect/origin"
	"planwalk/loader/files"
)

// Readers are the stacks that depend on the one on screen.
func (k *Stacks) Readers() (readers []origin.Reader) {
	if k.set == nil || k.set.Named(k.inside) == nil {
		return nil
	}
	for _, other := range k.set.Stacks {
		if !other.Removed && slices.Contains(other.DependsOn, k.inside) {
			readers = append(readers, origin.Reader{Name: other.Name, Of: k.inside, Dir: files.Relative(k.set.Named(k.inside).Dir, other.Dir), Open: func() *stack.Stack {
				if a, _ := other.Open(); a != nil {
					return a.Stack
				}
				return nil
			}})
		}
	}
	return readers
}
