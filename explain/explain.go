package explain

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/secret"
)

// Inputs is what a plan is explained from. Explain needs sole use of the snapshots.
type Inputs struct {
	Plan  *model.Plan
	Graph *graph.Graph
	Now   *eval.Snapshot
	// Earlier is the configuration that was last applied, with the old objects. It is nil if that is not at hand.
	Earlier *eval.Snapshot
	// Assumed is today's configuration with the old objects. It shows what other resources' changes explain.
	Assumed *eval.Snapshot
	// Remembered reports whether the old result of a data source is on record.
	Remembered func(model.Instance) bool
	// Blame names the commit behind a root. It may be nil.
	Blame func(*Root) string
	// Suppose evaluates today's configuration under another plan.
	Suppose func(*model.Plan) *eval.Snapshot
	Secrets *secret.Set
	// Lacking are the files and earlier modules that tracing has to do without.
	Lacking []model.Gap
}

// Explain finds the causes of every replace, delete and update.
func Explain(inputs Inputs) *Report {
	t := newTracer(inputs)
	report := &Report{byChange: map[*model.Change]*Explanation{}, text: t.text}
	for _, change := range inputs.Plan.Changes {
		if inputs.Now.Interrupted() {
			return report
		}
		if change.Actions.Replaces() || change.Actions.Is(model.Delete) || change.Actions.Is(model.Update) {
			explanation := &Explanation{Change: change, Causes: t.guarded(change)}
			report.Changes = append(report.Changes, explanation)
			report.byChange[change] = explanation
		}
	}
	t.conceal(report)
	t.advise(report)
	report.group()
	return report
}

// tracer follows values back one hop at a time, and remembers each hop.
type tracer struct {
	Inputs
	reader
	changes    map[model.Instance]*model.Change
	byResource map[model.Resource][]*model.Change
	byBlock    map[model.Resource][]*model.Change
	drift      map[model.Instance]*model.Change

	traced      map[question][]Cause
	suspected   map[question][]suspect
	rewound     cache[question, cty.Value]
	holdsSecret cache[site, bool]
	variables   cache[string, Root]
	types       cache[*config.Variable, config.Expression]
	largeSteps  cache[stepKey, [2]cty.Value]
	roots       map[rootKey]*Root
	shifts      map[model.Instance]*shift
	// These count towards maxSuppositions and maxRewinds.
	suppositions, rewinds int
}

func newTracer(inputs Inputs) *tracer {
	t := &tracer{
		Inputs: inputs, changes: map[model.Instance]*model.Change{}, drift: map[model.Instance]*model.Change{},
		byResource: map[model.Resource][]*model.Change{}, byBlock: map[model.Resource][]*model.Change{},
		traced: map[question][]Cause{}, suspected: map[question][]suspect{}, roots: map[rootKey]*Root{}, shifts: map[model.Instance]*shift{},
	}
	for _, change := range inputs.Plan.Changes {
		if address := change.Address; change.Deposed == "" {
			t.changes[address] = change
			t.byResource[address.Resource] = append(t.byResource[address.Resource], change)
			t.byBlock[address.Block()] = append(t.byBlock[address.Block()], change)
		}
	}
	for _, change := range inputs.Plan.Drift {
		t.drift[change.Address] = change
	}
	return t
}

// question is something that is traced once.
type question struct {
	about  string
	change *model.Change
	site   site
	path   string
}

// once remembers an answer. A question that leads back to itself, as in a cycle, has none.
func (t *tracer) once(q question, answer func() []Cause) []Cause {
	causes, asked := t.traced[q]
	if !asked {
		t.traced[q] = nil
		causes = answer()
		t.traced[q] = causes
	}
	return causes
}
