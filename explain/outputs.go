package explain

import (
	"planwalk/explain/internal/cause"
	"planwalk/explain/internal/facts"
	"planwalk/explain/internal/shift"
	"planwalk/explain/internal/trace"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Outputs explains the changes of a root module's outputs to the stacks that read them. It needs sole use of the snapshots.
type Outputs struct {
	Inputs
	concealer *concealer
	tracer    *trace.Objects
	traced    memo.Cache[string, []Cause]
}

// Causes gives the causes of a change at a path into the outputs, fit to show.
func (o *Outputs) Causes(within model.Path) []Cause {
	if o.tracer == nil {
		known := facts.New(o.Inputs)
		o.concealer, o.tracer = &concealer{Facts: known}, trace.New(known, shift.New(known))
	}
	return o.traced.Get(within.String(), func() []Cause {
		causes := o.tracer.Output(within)
		o.concealer.conceal(&Report{Changes: []*Explanation{{Causes: causes}}})
		return causes
	})
}

// FromStack copies such causes for the chains of the stack that reads them. Rename gives each file the name that it has there.
func FromStack(causes []Cause, stack string, rename func(string) string) []Cause {
	return cause.FromStack(causes, stack, rename)
}
