package tui

import (
	"context"
	"fmt"
	"strings"

	"planwalk/analysis"
	"planwalk/explain"
	"planwalk/model"
)

// tracedEagerly is the largest plan whose causes are traced before the Why view is opened.
const tracedEagerly = 5000

const tracingJob = "Tracing causes"

// tracing is the explanation of the shell's analysis, which is worked out off the UI goroutine.
type tracing struct {
	of  *analysis.Analysis
	why *analysis.Why
	err error
}

// explanation gives the causes of the plan. It is nil until they are traced, and starts that.
func (s *shell) explanation() *analysis.Why {
	if a := s.analysis; s.tracing.of != a || s.tracing.why == nil && s.tracing.err == nil && !s.working(tracingJob) {
		s.tracing = tracing{of: a}
		s.background(tracingJob, func(context.Context, func(string)) func() {
			why, err := guardedWhy(a)
			return func() {
				s.tracing = tracing{a, why, err}
				if s.refresh(whyKey); s.tab.key == changesKey {
					s.enter(s.tab)
				}
			}
		})
	}
	return s.tracing.why
}

func traceable(change *model.Change) bool {
	return change.Actions.Has(model.Delete) || change.Actions.Has(model.Update)
}

// because ends the sentence that names a change, as in " because var.image changed". It is empty while the cause is not known.
func (s *shell) because(change *model.Change) string {
	if !traceable(change) || s.tracing.of != s.analysis && len(s.analysis.Plan.Changes) > tracedEagerly {
		return ""
	}
	if s.tracing.of != s.analysis {
		s.explanation()
	}
	if s.tracing.why == nil {
		return ""
	}
	e := s.tracing.why.Of(change)
	if e == nil || len(e.Causes) == 0 || e.Causes[0].Kind == explain.Unknown {
		return ""
	}
	_, reason, _ := strings.Cut(e.Summary(), " because ")
	if !e.Causes[0].Certain {
		return ", possibly because " + reason
	}
	return " because " + reason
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
