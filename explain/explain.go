package explain

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph"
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
	Blame   func(*Root) string
	Secrets *secret.Set
}

// Explain finds the causes of every replace, delete and update.
func Explain(inputs Inputs) *Report {
	t := newTracer(inputs)
	report := &Report{byChange: map[*model.Change]*Explanation{}, text: t.text}
	for _, change := range inputs.Plan.Changes {
		if change.Actions.Replaces() || change.Actions.Is(model.Delete) || change.Actions.Is(model.Update) {
			explanation := &Explanation{Change: change, Causes: t.change(change)}
			report.Changes = append(report.Changes, explanation)
			report.byChange[change] = explanation
		}
	}
	t.advise(report)
	report.group()
	return report
}

// tracer follows values back one hop at a time, and remembers each hop.
type tracer struct {
	Inputs
	changes    map[model.Instance]*model.Change
	byResource map[model.Resource][]*model.Change
	byBlock    map[model.Resource][]*model.Change
	drift      map[model.Instance]*model.Change

	traced    map[question][]Cause
	suspected map[place][]suspect
	roots     map[rootKey]*Root
	shifts    map[model.Instance]*shift
}

func newTracer(inputs Inputs) *tracer {
	t := &tracer{
		Inputs: inputs, changes: map[model.Instance]*model.Change{}, drift: map[model.Instance]*model.Change{},
		byResource: map[model.Resource][]*model.Change{}, byBlock: map[model.Resource][]*model.Change{},
		traced: map[question][]Cause{}, suspected: map[place][]suspect{}, roots: map[rootKey]*Root{}, shifts: map[model.Instance]*shift{},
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
	about   string
	change  *model.Change
	place   place
	earlier *eval.Scope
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

type rootKey struct {
	kind            Kind
	subject, detail string
}

// cause starts a chain. Equal roots are one Root.
func (t *tracer) cause(root Root, certain bool) []Cause {
	key := rootKey{root.Kind, root.Subject, root.Detail}
	known := t.roots[key]
	if known == nil {
		root.Before, root.After = t.mask(root.Before), t.mask(root.After)
		if t.Blame != nil && certain {
			root.Commit = t.text(t.Blame(&root))
		}
		root.Subject, root.Detail = t.text(root.Subject), t.text(root.Detail)
		known = &root
		t.roots[key] = known
	}
	return []Cause{{Root: known, Certain: certain, suffices: true}}
}

func (t *tracer) edited(at hcl.Range, detail string, certain bool) []Cause {
	if at.Filename == "" {
		return t.untraceable("the configuration", "is not at hand: --config DIR would give the line")
	}
	return t.cause(Root{Kind: Expression, Subject: display.Location(at), Range: at, Detail: detail}, certain)
}

func (t *tracer) untraceable(subject, detail string) []Cause {
	return t.cause(Root{Kind: Unknown, Subject: subject, Detail: detail}, false)
}

func (t *tracer) text(text string) string { return display.Safe(t.Secrets.Scrub(text)) }

func (t *tracer) mask(value cty.Value) cty.Value {
	if value == cty.NilVal {
		return value
	}
	return t.Secrets.Mask(value)
}

// through leads each cause on to one more step.
func (t *tracer) through(causes []Cause, step Step) []Cause {
	if len(causes) == 0 {
		return nil
	}
	if step.instance != nil {
		step.Subject = step.instance.String() + step.path.Suffix()
		step.fold = step.instance.Block().String() + step.path.Suffix()
	}
	step.Subject, step.fold = t.text(step.Subject), cmp.Or(step.fold, step.Subject)
	step.Before, step.After = t.mask(step.Before), t.mask(step.After)
	extended := slices.Clone(causes)
	for i := range extended {
		next := step
		next.previous, extended[i].last = extended[i].last, &next
	}
	return extended
}

// weakened takes away the certainty or the sufficiency of causes where a hop lacks it.
func weakened(causes []Cause, certain, suffices bool) []Cause {
	if certain && suffices {
		return causes
	}
	causes = slices.Clone(causes)
	for i := range causes {
		causes[i].Certain = causes[i].Certain && certain
		causes[i].suffices = causes[i].suffices && suffices
	}
	return causes
}

// maxCauses bounds the causes that one value carries, so that a wide graph costs no more than a narrow one.
const maxCauses = 24

// merged keeps the best chain to each root: certain ones first, then each value's likeliest guess.
// What could not be traced comes last, and is dropped when something is certain.
func merged(lists ...[]Cause) []Cause {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b Cause) int { return cmp.Or(cmp.Compare(a.tier(), b.tier()), cmp.Compare(a.rank, b.rank)) })
	var kept []Cause
	for _, cause := range all {
		known := slices.ContainsFunc(kept, func(other Cause) bool { return other.Kind == cause.Kind && other.Subject == cause.Subject })
		if !known && len(kept) < maxCauses && (cause.Certain || cause.Kind != Unknown || !all[0].Certain) {
			kept = append(kept, cause)
		}
	}
	return kept
}

func (c Cause) tier() int {
	switch {
	case c.Certain:
		return 0
	case c.Kind != Unknown:
		return 1
	}
	return 2
}
