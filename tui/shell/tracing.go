package shell

import (
	"context"
	"fmt"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/model"
)

// tracedEagerly is the largest plan whose causes are traced before the Why view is opened.
const tracedEagerly = 5000

const TracingJob = "Tracing causes"

// Tracer has the causes of the shell's analysis, which are worked out off the UI goroutine.
type Tracer struct {
	shell *Shell
	of    *analysis.Analysis
	why   *analysis.Why
	err   error
}

// Why gives the causes of the plan. It is nil until they are traced, and starts that.
func (t *Tracer) Why() *analysis.Why {
	s := t.shell
	if a := s.analysis; t.of != a || t.why == nil && t.err == nil && !s.Working(TracingJob) {
		*t = Tracer{shell: s, of: a}
		s.Background(TracingJob, func(context.Context, func(string)) func() {
			why, err := guardedWhy(a)
			return func() {
				*t = Tracer{s, a, why, err}
				if s.Refresh(WhyKey); s.Tab.Key == ChangesKey {
					s.enter(s.Tab)
				}
			}
		})
	}
	return t.why
}

// Err is why the causes could not be traced.
func (t *Tracer) Err() error { return t.err }

func Traceable(change *model.Change) bool {
	return change.Actions.Has(model.Delete) || change.Actions.Has(model.Update)
}

// Because ends the sentence that names a change, as in " because var.image changed". It is empty while the cause is not known.
func (t *Tracer) Because(change *model.Change) display.Text {
	if !Traceable(change) || t.of != t.shell.analysis && len(t.shell.analysis.Plan.Changes) > tracedEagerly {
		return display.Text{}
	}
	if t.of != t.shell.analysis {
		t.Why()
	}
	if t.why == nil {
		return display.Text{}
	}
	e := t.why.For(change)
	if e == nil || len(e.Causes) == 0 || e.Causes[0].Kind == cause.Unknown {
		return display.Text{}
	}
	if !e.Causes[0].Certain {
		return display.Format(", possibly because %s", t.shell.Mask().Block(e.Reason()))
	}
	return display.Format(" because %s", t.shell.Mask().Block(e.Reason()))
}

// guardedWhy turns a crash into an error for the Why view, since tracing may have been started from another.
func guardedWhy(a *analysis.Analysis) (why *analysis.Why, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this is a bug in planwalk; please report it: %v", cause)
		}
	}()
	return a.Why()
}
