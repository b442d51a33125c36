package shell

import (
	"context"
	"fmt"

	"planwalk/analysis"
	"planwalk/explain"
	"planwalk/model"
)

// tracedEagerly is the largest plan whose causes are traced before the Why view is opened.
const tracedEagerly = 5000

const TracingJob = "Tracing causes"

// tracing is the explanation of the shell's analysis, which is worked out off the UI goroutine.
type tracing struct {
	of  *analysis.Analysis
	why *analysis.Why
	Err error
}

// Explanation gives the causes of the plan. It is nil until they are traced, and starts that.
func (s *Shell) Explanation() *analysis.Why {
	if a := s.Analysis; s.Tracing.of != a || s.Tracing.why == nil && s.Tracing.Err == nil && !s.Working(TracingJob) {
		s.Tracing = tracing{of: a}
		s.Background(TracingJob, func(context.Context, func(string)) func() {
			why, err := guardedWhy(a)
			return func() {
				s.Tracing = tracing{a, why, err}
				if s.Refresh(WhyKey); s.Tab.Key == ChangesKey {
					s.enter(s.Tab)
				}
			}
		})
	}
	return s.Tracing.why
}

func Traceable(change *model.Change) bool {
	return change.Actions.Has(model.Delete) || change.Actions.Has(model.Update)
}

// Because ends the sentence that names a change, as in " because var.image changed". It is empty while the cause is not known.
func (s *Shell) Because(change *model.Change) string {
	if !Traceable(change) || s.Tracing.of != s.Analysis && len(s.Analysis.Plan.Changes) > tracedEagerly {
		return ""
	}
	if s.Tracing.of != s.Analysis {
		s.Explanation()
	}
	if s.Tracing.why == nil {
		return ""
	}
	e := s.Tracing.why.Of(change)
	if e == nil || len(e.Causes) == 0 || e.Causes[0].Kind == explain.Unknown {
		return ""
	}
	if !e.Causes[0].Certain {
		return ", possibly because " + e.Reason()
	}
	return " because " + e.Reason()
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
