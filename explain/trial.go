package explain

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// trial finds the candidates that matter by evaluating an expression again with some of them put back.
// One matters if undoing it alone, or making it alone, changes the value at the path.
type trial struct {
	site
	path model.Path
	all  []candidate
	// value is the result with no candidate put back, and base the result with all of them.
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
)

func (t *trial) run() []finding {
	if len(t.all) == 1 && t.value.IsWhollyKnown() {
		return []finding{{t.all[0], true, true}}
	}
	if len(t.all) == 0 {
		return nil
	}
	t.base = t.without(t.all)
	if !t.value.IsKnown() && !t.base.IsKnown() {
		return t.untestable()
	}
	if found := t.search(0, len(t.all)); len(found) > 0 || !t.value.IsWhollyKnown() && !t.base.IsWhollyKnown() {
		return found
	}
	// None matters alone, so they do together, if putting them all back changes anything.
	return t.keepAll(0, len(t.all), !model.Same(t.base, t.value), false)
}

// untestable is for a value that is unknown whatever is put back. The reads that feed it still count,
// though in plan JSON, which hides what each is used for, only one that is itself unknown is proven.
func (t *trial) untestable() []finding {
	var found []finding
	for _, one := range t.all {
		if one.read != nil {
			proven := !t.now.Snapshot().Config.Sketch || !one.read.path.In(t.now.Referenced(one.read.Reference)).IsKnown()
			found = append(found, finding{one, proven, false})
		}
	}
	return found
}

func (t *trial) search(from, to int) []finding {
	if t.tests++; t.tests > maxTests {
		return t.keepAll(from, to, false, false)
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

func (t *trial) keepAll(from, to int, proven, suffices bool) []finding {
	var found []finding
	for _, one := range t.all[from:to] {
		found = append(found, finding{one, proven, suffices})
	}
	return found
}

// without is the value at the path with the given changes undone.
func (t *trial) without(undone []candidate) cty.Value {
	rewind := eval.Rewind{Earlier: t.earlier, Parts: map[string][]model.Path{}, Edits: map[config.Expression]config.Expression{}, Files: map[string]bool{}}
	for _, one := range undone {
		switch {
		case one.read != nil:
			rewind.Parts[one.read.Subject()] = append(rewind.Parts[one.read.Subject()], one.read.path)
		case one.edit != nil:
			rewind.Edits[one.edit.Now] = one.edit.Was
		default:
			rewind.Files[one.file.Name] = true
		}
	}
	return t.path.In(t.now.Rewound(t.expression, rewind))
}
