package stackset

import (
	"context"
	"slices"

	"planwalk/model"
)

type arrivalsKey struct{}

// WithArrivals has whoever fills a set under this context hand over each stack as soon as it is evaluated, from any goroutine.
// That happens only where there is no earlier version, and so every stack is evaluated.
func WithArrivals(ctx context.Context, arrived func(*Stack)) context.Context {
	return context.WithValue(ctx, arrivalsKey{}, arrived)
}

// Arrivals is what WithArrivals was given, or nil.
func Arrivals(ctx context.Context) func(*Stack) {
	arrived, _ := ctx.Value(arrivalsKey{}).(func(*Stack))
	return arrived
}

// HasChange reports whether there is a change to show. To predict from nothing that everything is created is none.
func (s *Set) HasChange() bool {
	return s.Source != model.FromPrediction || slices.ContainsFunc(s.Stacks, func(stack *Stack) bool {
		if s.Against != "" {
			return stack.Status() != Unchanged
		}
		return stack.Status() == Changes && slices.ContainsFunc(stack.Analysis.Plan.Changes, hadAnObject)
	})
}

// hadAnObject reports whether a change starts from a state. An import block asks for its object even where there is none.
func hadAnObject(c *model.Change) bool {
	return !c.Actions.Is(model.Create) && !c.Actions.Is(model.Read) && !c.Importing
}
