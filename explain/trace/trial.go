package trace

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// trial finds the candidates that matter by evaluating an expression again with some of them put back.
// One matters if undoing it alone, or making it alone, changes the value at the path.
type trial struct {
	facts.Site
	inputs
	tracer  *expressions
	path    model.Path
	through lens
	// value is what is seen with no candidate put back, and base what is seen with all of them.
	value, base cty.Value
	tests       int
}

type finding struct {
	candidate
	proven, suffices bool
}

const (
	// Up to this many candidates are tested one by one. More are halved, which can miss two that cancel out.
	fewCandidates = 8
	maxTests      = 64
	// maxRewinds bounds the work of all trials, in elements evaluated. Past it, rival candidates are not proven.
	maxRewinds = 1_000_000
)

func (t *expressions) newTrial(s facts.Site, path model.Path, through lens) *trial {
	trial := &trial{Site: s, inputs: t.inputsOf(s, path), tracer: t, path: path, through: through}
	if through == nil && path.In(t.Value(s)).IsNull() != path.In(t.Old(s)).IsNull() {
		// For an element that comes or goes, what it holds is beside the point.
		trial.through = presence
	}
	trial.value = trial.seen(t.Value(s))
	return trial
}

func presence(value cty.Value) cty.Value {
	if value.Type() == cty.DynamicPseudoType && !value.IsKnown() {
		return value
	}
	return cty.BoolVal(!value.IsNull())
}

func (t *trial) seen(whole cty.Value) cty.Value {
	if t.through == nil {
		return t.path.In(whole)
	}
	return t.through(t.path.In(whole))
}

// supposing is the lens through which the value of one read shows in the trial.
func (t *trial) supposing(r facts.Read) lens {
	weight := 1 + model.Length(t.tracer.Value(t.Site))
	return func(value cty.Value) cty.Value {
		t.tracer.suppositions += weight + model.Length(value)
		return t.seen(t.Now.Rewound(t.Expression, eval.Rewind{Earlier: t.Earlier, Supposed: &eval.Supposition{Subject: r.Subject(), Path: r.Path, Value: value}}))
	}
}

func (t *trial) run() []finding {
	if len(t.all) == 0 || len(t.all) == 1 && len(t.opaque)+len(t.impure) == 0 && !t.Now.Snapshot().Config.Sketch {
		return keepAll(t.all, true, true)
	}
	t.base = t.without(t.all)
	if !t.value.IsKnown() && !t.base.IsKnown() {
		return t.untestable()
	}
	if found := t.search(0, len(t.all)); len(found) > 0 || !t.value.IsWhollyKnown() && !t.base.IsWhollyKnown() {
		return found
	}
	// None matters alone, so they do together, if putting them all back changes anything.
	return keepAll(t.all, !model.Same(t.base, t.value), false)
}

// untestable is for a value that is unknown whatever is put back. The reads that feed it still count,
// though in plan JSON, which hides what each is used for, only one that is itself unknown is proven.
func (t *trial) untestable() []finding {
	var found []finding
	for _, one := range t.all {
		if one.read != nil {
			proven := !t.Now.Snapshot().Config.Sketch || t.tracer.isUnknownNow(t.Now, *one.read)
			found = append(found, finding{one, proven, false})
		}
	}
	return found
}

func (t *trial) search(from, to int) []finding {
	if t.tests++; t.tests > maxTests || t.tracer.rewinds > maxRewinds {
		return keepAll(t.all[from:to], false, false)
	}
	if size := to - from; size > 1 && size <= fewCandidates {
		var found []finding
		for i := from; i < to; i++ {
			found = append(found, t.search(i, i+1)...)
		}
		return found
	}
	suffices := !model.Same(t.base, t.without(slices.Concat(t.all[:from], t.all[to:])))
	if !suffices && model.Same(t.value, t.without(t.all[from:to])) {
		return nil
	}
	if to-from == 1 {
		return []finding{{t.all[from], true, suffices}}
	}
	middle := (from + to) / 2
	return append(t.search(from, middle), t.search(middle, to)...)
}

func keepAll(candidates []candidate, proven, suffices bool) []finding {
	var found []finding
	for _, one := range candidates {
		found = append(found, finding{one, proven, suffices})
	}
	return found
}

// without is what is seen with the given changes undone.
func (t *trial) without(undone []candidate) cty.Value {
	if len(undone) == 0 {
		return t.value
	}
	rewind := eval.Rewind{Earlier: t.Earlier, Parts: map[string][]model.Path{}, Files: map[string]bool{}}
	edits := map[*config.Edit]bool{}
	for _, one := range undone {
		switch {
		case one.read != nil:
			rewind.Parts[one.read.Subject()] = append(rewind.Parts[one.read.Subject()], one.read.Path)
		case one.edit != nil:
			edits[one.edit] = true
		default:
			rewind.Files[one.file] = true
		}
	}
	whole := t.takeWhole(rewind.Parts)
	evaluate := func() cty.Value {
		t.tracer.rewinds += model.Length(t.tracer.Value(t.Site))
		var expression config.Expression
		expression, rewind.Edits = t.tracer.Diff(t.Expression, t.Was).Undo(edits)
		t.settleSplats(rewind, whole)
		return t.Now.Rewound(expression, rewind)
	}
	if len(edits)+len(rewind.Files) > 0 || len(whole) < len(rewind.Parts) {
		return t.seen(evaluate())
	}
	// Every path into one large value asks the same.
	return t.seen(t.tracer.rewound.Get(facts.Question{Site: t.Site, About: strings.Join(whole, " ")}, evaluate))
}

// takeWhole widens the parts of a subject to all of it where no candidate in it is left, and lists those subjects.
// The rest of it does not feed the path, and patching a part costs as much as the subject is large.
func (t *trial) takeWhole(parts map[string][]model.Path) []string {
	counts := map[string]int{}
	for _, one := range t.all {
		if one.read != nil {
			counts[one.read.Subject()]++
		}
	}
	var whole []string
	for subject, paths := range config.ByName(parts) {
		if len(paths) == counts[subject] {
			parts[subject], whole = []model.Path{{}}, append(whole, subject)
		}
	}
	return whole
}

// settleSplats puts values in place of items from a splat over a block that is undone whole or not at all. Otherwise each of
// N instances that reads element(a[*].id, count.index) would take N steps.
func (t *trial) settleSplats(rewind eval.Rewind, whole []string) {
	for item, splat := range t.tracer.Form(t.Expression).Items {
		ref, plain := facts.PlainReference(splat.Source)
		if !plain || ref.Kind != config.ToResource || !declares(t.Now, ref) || len(splat.Each.Variables()) > 0 {
			continue
		}
		scope := t.Now
		if slices.Contains(whole, ref.Subject()) {
			scope = t.Earlier
		} else if rewind.Parts[ref.Subject()] != nil {
			continue
		}
		rewind.Edits[item] = &hclsyntax.LiteralValueExpr{Val: t.tracer.ValueIn(scope, item), SrcRange: item.Range()}
	}
}
