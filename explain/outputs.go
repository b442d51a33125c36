package explain

import (
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/shift"
	"planwalk/explain/trace"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Outputs explains the changes of a root module's outputs to the stacks that read them. It needs sole use of the snapshots.
type Outputs struct {
	facts.Inputs
	concealer *concealer
	tracer    *trace.Objects
	traced    memo.Cache[string, []cause.Cause]
}

// Causes gives the causes of a change at a path into the outputs, fit to show.
func (o *Outputs) Causes(within model.Path) []cause.Cause {
	if o.tracer == nil {
		known := facts.New(o.Inputs)
		o.concealer, o.tracer = &concealer{Facts: known}, trace.New(known, shift.New(known))
	}
	return o.traced.Get(within.String(), func() []cause.Cause {
		causes := o.tracer.Output(within)
		o.concealer.conceal(&cause.Report{Changes: []*cause.Explanation{{Causes: causes}}})
		return causes
	})
}

// FromStack copies such causes for the chains of the stack that reads them. Rename gives each file the name that it has there.
func FromStack(causes []cause.Cause, stack string, rename func(string) string) []cause.Cause {
	return cause.FromStack(causes, stack, rename)
}
