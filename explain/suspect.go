package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// suspect is an input that feeds a value, and whose own past is not on record.
type suspect struct {
	root Root
	// texts spell what it gives today, and holds says that this is a collection.
	texts []string
	holds bool
	// steps lead from it to the value that it feeds.
	steps []Step
	// prior is how readily its kind changes. It settles what the values do not.
	prior float64
	data  model.Instance
}

// The priors. Those below zero are for lines that show nothing of their own in a value.
const (
	priorAssigned  = 0.7
	priorFile      = 0.6
	priorData      = 0.5
	priorDefault   = 0.3
	priorLiteral   = 0.2
	priorReference = -0.1
	priorContainer = -0.15
	// A module is edited less often than what calls it.
	priorInModule = -0.09
)

const maxSuspects = 256

func newSuspect(root Root, value cty.Value, prior float64) suspect {
	return suspect{root: root, texts: texts(value), holds: value != cty.NilVal && model.HasElements(value), prior: prior}
}

// suspects lists the variables, lines, files and data sources that feed a path. Resources are not among them:
// the plan says whether those change.
func (t *tracer) suspects(scope *eval.Scope, expression config.Expression, path model.Path) []suspect {
	s, path := t.narrowed(site{now: scope, expression: expression}, path)
	s = t.shared(s)
	key := question{site: s, path: path.String()}
	if found, done := t.suspected[key]; done {
		return found
	}
	t.suspected[key] = nil
	feeding := t.feeds(s, path)
	found := lineSuspects(scope.Module(), feeding)
	for _, one := range feeding.reads {
		found = append(found, t.suspectsBehind(s.now, one)...)
	}
	for _, file := range t.effects(s.now, s.expression).Files {
		if feeding.reaches(s.expression, file.Call) {
			found = append(found, fileSuspect(scope, file.Name))
		}
	}
	t.suspected[key] = likeliest(found)
	return t.suspected[key]
}

// likeliest orders suspects by their priors, and drops repeats.
func likeliest(all []suspect) []suspect {
	slices.SortStableFunc(all, func(a, b suspect) int { return cmp.Compare(b.prior, a.prior) })
	seen := map[[2]string]bool{}
	all = slices.DeleteFunc(all, func(one suspect) bool {
		key := [2]string{one.root.Subject, strings.Join(one.texts, "\n")}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
	return all[:min(len(all), maxSuspects)]
}

func fileSuspect(scope *eval.Scope, name string) suspect {
	text, _ := fileText(scope, name)
	root := Root{Kind: File, Subject: name, Range: hcl.Range{Filename: name, Start: hcl.InitialPos, End: hcl.InitialPos}, Detail: "may have changed"}
	return newSuspect(root, cty.StringVal(strings.ToValidUTF8(text, "")), priorFile)
}

// lineSuspects gives a suspect for each literal, and a fainter one for each reference and each collection that is written out.
func lineSuspects(module model.Module, feeding *feeding) []suspect {
	var found []suspect
	for _, literal := range feeding.literals {
		found = append(found, lineSuspect(module, literal.Range(), literal.Val, priorLiteral))
	}
	for _, one := range feeding.reads {
		if one.Range.Filename != "" {
			found = append(found, lineSuspect(module, one.Range, cty.NilVal, priorReference))
		}
	}
	for _, container := range feeding.containers {
		if at := container.Range(); at.Filename != "" {
			found = append(found, lineSuspect(module, at, cty.EmptyTupleVal, priorContainer))
		}
	}
	return found
}

func lineSuspect(module model.Module, at hcl.Range, value cty.Value, prior float64) suspect {
	if at.Filename == "" {
		return newSuspect(Root{Kind: Unknown, Subject: "a constant", Detail: "may have been edited: --config DIR would give the line"}, value, 0)
	}
	if !module.IsRoot() {
		prior += priorInModule
	}
	return newSuspect(Root{Kind: Expression, Subject: display.Location(at), Range: at, Detail: "may have been edited"}, value, prior)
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
		prior := priorAssigned
		if variable := module.Variables[r.Name]; variable.Default != nil && root.Range == variable.Default.Range() {
			prior = priorDefault
		}
		return []suspect{newSuspect(root, known.In(root.After), prior)}
	case r.Kind == config.ToResource && r.Resource.Mode == model.Data && module.Resources[r.Resource] != nil:
		return t.suspectsInData(scope, r)
	case r.Kind == config.ToModule && len(known) < len(r.path) && len(known) == 0:
		return t.suspectsInInstances(scope, r)
	}
	d, ok := t.define(scope, r)
	if !ok && r.Kind == config.ToLocal {
		return []suspect{{root: Root{Kind: Unknown, Subject: scope.Module().Qualify(r.Subject()), Detail: "is not in plan JSON: --config DIR would give more"}}}
	} else if !ok {
		return nil
	}
	found, step := t.suspects(d.scope, d.expression, d.path), t.stepOf(d, r.path)
	if r.Kind == config.ToVariable && !t.Now.Config.Sketch {
		found = slices.Concat(found, t.suspectsInDefaults(scope, r, step.After))
	}
	return ledOn(found, step)
}

// suspectsInDefaults are for a module's variable that is left to a default: that of optional(), and the module block,
// which may have passed it before.
func (t *tracer) suspectsInDefaults(scope *eval.Scope, r read, given cty.Value) []suspect {
	var found []suspect
	module := scope.Module()
	if given.IsNull() {
		if fallback := t.optionalDefault(module, r); fallback != nil {
			found = append(found, lineSuspect(module, fallback.Range(), t.valueIn(scope, fallback), priorLiteral))
		}
	}
	if call := t.Now.Config.Call(module); call.Arguments.Attribute(r.Name) == nil {
		found = append(found, lineSuspect(module.Parent(), call.Range, cty.NilVal, priorReference))
	}
	return found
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
				inside[0].texts = texts(r.path.In(scope.Referenced(r.Reference)))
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
		found = append(found, suspect{root: t.dataRoot(address, "may now return something else"), prior: priorData, data: address})
	}
	for _, name := range eval.FieldNames(block.Body) {
		s := site{now: scope, expression: t.Now.Field(block.Body, name)}
		if file, ok := fileArgument(block, name, t.value(s)); ok {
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
