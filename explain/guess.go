package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// suspect is an input that feeds a value, and whose own past is not on record.
type suspect struct {
	root Root
	// value is what it gives today, and steps lead from it to the value that it feeds.
	value cty.Value
	steps []Step
	// prior is how readily its kind changes, below 1. It settles what the values do not.
	prior float64
	data  model.Instance
}

const (
	maxSuspects = 48
	maxGuesses  = 5
)

// guess ranks the inputs of an expression by how well they fit the plan's old and new value. None is certain.
func (t *tracer) guess(s site, path model.Path, before, after cty.Value) []Cause {
	return t.rank(t.suspects(s.now, s.expression, path), before, after)
}

func (t *tracer) rank(suspects []suspect, before, after cty.Value) []Cause {
	type scored struct {
		suspect
		score float64
	}
	clue := newClue(before, after)
	ranked := make([]scored, len(suspects))
	for i, one := range suspects {
		ranked[i] = scored{one, float64(clue.fit(one.value)) + one.prior}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	var causes []Cause
	for _, one := range ranked {
		if len(causes) == maxGuesses || one.score < float64(neutral) && ranked[0].score >= float64(overlaps) {
			break
		}
		cause := t.along(t.cause(one.root, false), one.steps)
		cause[0].rank = len(causes)
		causes = merged(causes, cause)
	}
	return causes
}

func (t *tracer) along(causes []Cause, steps []Step) []Cause {
	for _, step := range steps {
		causes = t.through(causes, step)
	}
	return causes
}

// suspects lists the variables, lines, files and data sources that feed a path. Resources are not among them:
// the plan says whether those change.
func (t *tracer) suspects(scope *eval.Scope, expression config.Expression, path model.Path) []suspect {
	narrowed, path := site{now: scope, expression: expression}.narrowed(path)
	key := place{scope, narrowed.expression, path.String()}
	if found, done := t.suspected[key]; done {
		return found
	}
	t.suspected[key] = nil
	feeding := feeds(scope, narrowed.expression, path)
	var found []suspect
	for _, one := range feeding.reads {
		found = append(found, t.suspectsBehind(scope, one)...)
	}
	for _, file := range scope.Effects(narrowed.expression).Files {
		found = append(found, fileSuspect(scope, file.Name))
	}
	found = append(found, lineSuspects(narrowed.expression, feeding.literals)...)
	slices.SortStableFunc(found, func(a, b suspect) int { return cmp.Compare(b.prior, a.prior) })
	t.suspected[key] = found[:min(len(found), maxSuspects)]
	return t.suspected[key]
}

func fileSuspect(scope *eval.Scope, name string) suspect {
	text, _ := fileText(scope, name)
	root := Root{Kind: File, Subject: name, Range: hcl.Range{Filename: name, Start: hcl.InitialPos, End: hcl.InitialPos}, Detail: "may have changed"}
	return suspect{root: root, value: cty.StringVal(strings.ToValidUTF8(text, "")), prior: 0.6}
}

// lineSuspects gives a suspect for each line that has literals. With none, the reference itself may have been edited.
func lineSuspects(expression config.Expression, literals []*hclsyntax.LiteralValueExpr) []suspect {
	line := func(at hcl.Range, value cty.Value, prior float64) suspect {
		if at.Filename == "" {
			return suspect{root: Root{Kind: Unknown, Subject: "a constant", Detail: "may have been edited: --config DIR would give the line"}, value: value}
		}
		return suspect{root: Root{Kind: Expression, Subject: display.Location(at), Range: at, Detail: "may have been edited"}, value: value, prior: prior}
	}
	if len(literals) == 0 && expression.Range().Filename != "" {
		return []suspect{line(expression.Range(), cty.NilVal, -0.5)}
	}
	var found []suspect
	for len(literals) > 0 {
		at := literals[0].Range()
		var values []cty.Value
		for len(literals) > 0 && literals[0].Range().Start.Line == at.Start.Line {
			values, literals = append(values, literals[0].Val), literals[1:]
		}
		value := cty.TupleVal(values)
		if len(values) == 1 {
			value = values[0]
		}
		found = append(found, line(at, value, 0.1))
	}
	return found
}

func (t *tracer) suspectsBehind(scope *eval.Scope, r read) []suspect {
	module := t.Now.Config.Module(scope.Module())
	known := r.path
	if wildcard := slices.Index(known, model.AnyKey); wildcard >= 0 {
		known = known[:wildcard]
	}
	switch {
	case r.Kind == config.ToVariable && scope.Module().IsRoot() && module.Variables[r.Name] != nil:
		root := t.variableRoot(r.Name)
		root.Detail = "may have changed"
		one := suspect{root: root, value: known.In(root.After), prior: 0.7}
		if variable := module.Variables[r.Name]; variable.Default != nil && eval.Alike(root.After, scope.Value(variable.Default)) {
			one.prior = 0.3
		}
		return []suspect{one}
	case r.Kind == config.ToResource && r.Resource.Mode == model.Data && module.Resources[r.Resource] != nil:
		return t.suspectsInData(scope, r)
	case r.Kind == config.ToModule && len(known) < len(r.path) && len(known) == 0:
		return t.suspectsInInstances(scope, r)
	}
	d, ok := define(scope, r)
	if !ok && r.Kind == config.ToLocal {
		return []suspect{{root: Root{Kind: Unknown, Subject: scope.Module().Qualify(r.Subject()), Detail: "is not in plan JSON: --config DIR would give more"}}}
	} else if !ok {
		return nil
	}
	return ledOn(t.suspects(d.scope, d.expression, d.path), d.step(r.path))
}

func (t *tracer) suspectsInInstances(scope *eval.Scope, r read) []suspect {
	var found []suspect
	if expansion := t.Now.ExpandCall(scope.Module(), r.Name); expansion != nil {
		for _, key := range expansion.Keys[:min(len(expansion.Keys), fewCandidates)] {
			if key != model.AnyKey {
				found = append(found, t.suspectsBehind(scope, read{r.Reference, model.Path{key}.Join(r.path[1:]...)})...)
			}
		}
	}
	return found
}

func (t *tracer) suspectsInData(scope *eval.Scope, r read) []suspect {
	expansion := t.Now.ExpandResource(r.Resource.In(scope.Module()))
	key, path := splitKey(expansion.Repetition, r.path)
	var found []suspect
	for _, one := range expansion.Keys {
		address := r.Resource.In(scope.Module()).Instance(one)
		// A read that is put off, or whose old result is on record, is followed exactly.
		if (one == key || key == model.AnyKey) && t.changes[address] == nil && !t.Remembered(address) && len(found) < maxSuspects {
			inside := t.dataSuspects(address)
			if len(inside) > 0 && inside[0].root.Kind == Data && inside[0].data == address {
				inside[0].value = r.path.In(scope.Referenced(r.Reference))
			}
			found = append(found, ledOn(inside, Step{instance: &address, path: path, Range: t.declaration(address)})...)
		}
	}
	return found
}

// dataSuspects lists the data source itself, unless it is pure, and then all that feeds its arguments.
func (t *tracer) dataSuspects(address model.Instance) []suspect {
	block, scope := t.Now.Config.Resource(address.Resource), t.Now.InstanceScope(address)
	var found []suspect
	if !eval.IsPure(address.ResourceName) {
		found = append(found, suspect{root: t.dataRoot(address, "may now return something else"), prior: 0.5, data: address})
	}
	for _, name := range eval.FieldNames(block.Body) {
		s := site{now: scope, expression: t.Now.Field(block.Body, name)}
		if file, ok := fileArgument(block, name, s); ok {
			found = append(found, fileSuspect(scope, file))
		}
		found = append(found, t.suspects(scope, s.expression, nil)...)
	}
	return found
}

func ledOn(suspects []suspect, step Step) []suspect {
	suspects = slices.Clone(suspects)
	for i := range suspects {
		suspects[i].steps = append(slices.Clip(suspects[i].steps), step)
	}
	return suspects
}
