// Package trace follows a change back to its roots, one hop at a time.
//
// Objects asks why an object changes, and that leads to the expression of an argument. There, expressions finds the inputs that
// differ from the past, and evaluates again with each put back: an input is a cause if undoing it alone, or making it alone,
// changes the result. An input that is another object leads back to Objects.
package trace

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/explain/cause"
	"planwalk/explain/drift"
	"planwalk/explain/facts"
	"planwalk/explain/guess"
	"planwalk/explain/shift"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// shared is what the two halves of tracing have in common.
type shared struct {
	*facts.Facts
	guesser     *guess.Guesser
	shifts      *shift.Finder
	objects     *Objects
	expressions *expressions
	drifts      *drift.Finder
	keeping     memo.Cache[model.Instance, []cause.Advice]
	unedited    memo.Cache[string, bool]
	behindRoot  memo.Cache[*cause.Root, []cause.Cause]
	traced      map[facts.Question][]cause.Cause
}

// Objects traces the changes of resource instances and data sources.
type Objects struct{ *shared }

// expressions traces the changes of values.
type expressions struct {
	*shared
	rewound     memo.Cache[facts.Question, cty.Value]
	holdsSecret memo.Cache[facts.Site, bool]
	// These count towards maxSuppositions and maxRewinds.
	suppositions, rewinds int
}

// New returns a tracer for one plan.
func New(known *facts.Facts, shifts *shift.Finder) *Objects {
	s := &shared{Facts: known, guesser: guess.New(known), shifts: shifts, traced: map[facts.Question][]cause.Cause{}}
	s.drifts = drift.New(known.Plan, known.Now.Config, func(resource model.Resource) *catalog.Schema { return known.Now.Schema(resource.ResourceName) })
	s.objects, s.expressions = &Objects{s}, &expressions{shared: s}
	return s.objects
}

// once remembers an answer. A question that leads back to itself, as in a cycle, has none.
func (t *shared) once(q facts.Question, answer func() []cause.Cause) []cause.Cause {
	causes, asked := t.traced[q]
	if !asked {
		t.traced[q] = nil
		causes = answer()
		t.traced[q] = causes
	}
	return causes
}
