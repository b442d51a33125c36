package predict

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// Imagine gives the state that applying a configuration from nothing would leave. Text that only a provider could supply is a token
// that says whose it is. Other such values stay unknown, and a block whose keys are not known leaves one object under model.AnyKey.
func Imagine(ctx context.Context, inputs eval.Inputs, graph Dependencies) (*eval.Snapshot, *model.State) {
	p := newPredictor(ctx, inputs, Prediction{Graph: graph}, eval.Imagining)
	p.applied, p.made = &model.State{Raw: true, Outputs: map[string]model.Lazy{}}, map[model.Instance]madeObject{}
	s := p.snapshot
	s.EvaluateAll()
	for name, output := range s.Config.Root.Outputs {
		p.applied.Outputs[name] = model.Ready(s.RootModule.Output(output).Value)
	}
	p.applied.Objects = append(p.applied.Objects, p.reads...)
	p.changes, p.pending = map[model.Resource][]*model.Change{}, nil // Every block has been evaluated, and only the objects last.
	return s, p.applied
}

// madeObject is an object of an imagined apply: what it was made from, and what references to it saw.
type madeObject struct {
	arguments  map[string]cty.Value
	referenced cty.Value
	// asWritten is set if its provider may be asked.
	asWritten map[string]cty.Value
}

func (p *proposal) imagine(planned plannedObject) eval.Result {
	if p.block.Type == provider.Builtin {
		planned.attributes["output"] = planned.attributes["input"]
	}
	referenced := p.asApplied(planned.asReferenced().Value, nil)
	for name, learned := range p.observations() {
		if echoed := model.Attribute(learned.Echoes).In(referenced); !echoed.IsNull() {
			attributes := eval.AttributesOf(referenced)
			attributes[name] = echoed
			referenced = cty.ObjectVal(attributes)
		}
	}
	for name, value := range planned.attributes {
		if !value.IsKnown() && value.Type() == cty.String && !slices.Contains(planned.unsure, name) {
			planned.attributes[name] = referenced.GetAttr(name)
		} else if !value.IsKnown() {
			planned.unsure = append(planned.unsure, name)
		}
	}
	stored := planned.asReferenced().Value
	if !eval.IsOpen(stored.Type()) && stored.RawEquals(referenced) { // One copy will do.
		stored = referenced
	}
	first, _ := p.Graph.CreateFirst(p.address.Block())
	p.made[p.address] = madeObject{p.given.Values, referenced, p.asWritten}
	p.applied.Objects = append(p.applied.Objects, &model.Object{
		Address: p.address, CreateBeforeDestroy: first, Dependencies: p.storedDependencies(p.address.Block()), Value: model.Ready(stored),
	})
	return eval.Result{Value: referenced}
}

// asApplied gives what a provider has filled in the terms that it has had since the imagined apply.
func (p *proposal) asApplied(object cty.Value, leave func(attribute string) bool) cty.Value {
	origin := p.origin()
	leaf := term.Term{Source: term.Object, Name: p.nameOf(origin), Bound: origin.StandsForMany()}
	return eval.Identified(object, leaf.Value(), func(name string, part *term.Term) {
		if slices.Contains(provider.AssignedOnCreate, name) {
			part.Sure, part.Unique, part.Random = term.NotEmpty, origin.Type, origin.Type == provider.Builtin
		}
	}, leave)
}

// nameOf tells an object from those of other stacks.
func (p *predictor) nameOf(address model.Instance) string {
	if p.snapshot.Upstream == nil {
		return address.String()
	}
	return address.String() + " in " + p.snapshot.Upstream.Reader()
}

// unsettled is the leaf for what the change may or may not do to the object.
func (p *proposal) unsettled() cty.Value { return p.unsettledAt(p.address) }

func (p *predictor) unsettledAt(address model.Instance) cty.Value {
	return term.Term{Source: term.Unsettled, Name: p.nameOf(address), Block: address.Block().String(), Bound: address.StandsForMany()}.Value()
}

// withUnsettled gives a term to whatever an object is asked for that only its provider can tell.
func (p *proposal) withUnsettled(object eval.Result) eval.Result {
	if kind := object.Value.Type(); p.snapshot.Compares() && (eval.IsOpen(kind) || !kind.IsObjectType() || object.Value.IsMarked()) {
		object.Value = eval.Identified(object.Value, p.unsettled(), nil, func(string) bool { return true })
	}
	return object
}

// keptOfImagined is what references see of an imagined object that is not sure to be replaced.
func (p *proposal) keptOfImagined(kept map[string]cty.Value, before cty.Value, v verdict) eval.Result {
	made, wasMade := p.past.made[p.origin()]
	if len(v.changed)+len(v.doubted) == 0 && !v.mayReplace && wasMade && p.origin().Type == p.address.Type {
		return eval.Result{Value: made.referenced}
	}
	sure := len(v.changed) > 0 && v.doubt == ""
	v.changed, v.revalued = maps.Clone(v.changed), v.revalued || len(v.doubted) > 0
	maps.Copy(v.changed, v.doubted)
	planned := p.updatedObject(kept, before, v)
	attributes, unsettled := planned.attributes, map[string]cty.Value{}
	// The imagined object left its nested blocks to its provider. One that is not edited must not look new for being known here.
	maps.DeleteFunc(attributes, func(name string, _ cty.Value) bool {
		return p.schema == nil && wasMade && !v.changed[name] && eval.IsOpen(before.Type()) && !before.Type().HasAttribute(name) && len(p.block.Body.BlocksOf(name)) > 0
	})
	for name, value := range eval.AttributesOf(cmp.Or(made.referenced, before)) {
		if _, stored := attributes[name]; !stored || name == model.OpenAttribute {
			attributes[name] = value
		}
	}
	pending, answers := map[string]bool{}, p.recomputed(kept, before, v)
	for name, value := range attributes {
		field, written := p.field(name), !conform.IsUnset(p.given.Values[name])
		recomputed := !value.IsKnown()
		mayBeRecomputed := !written && field != nil && field.Computed && (v.mayReplace || v.revalued && !before.Type().HasAttribute(name) && (!field.Stable || field.Derived) && answers[name] != cty.False)
		switch {
		case name == model.OpenAttribute:
		case slices.Contains(planned.unsure, name), mayBeRecomputed && !recomputed, v.mayReplace && name == "id", recomputed && !written && !sure:
			unsettled[name] = cty.UnknownVal(value.Type()).WithSameMarks(value)
		case recomputed || written && !p.given.Values[name].IsWhollyKnown():
			pending[name] = true
		}
	}
	object := eval.AttributesOf(p.asApplied(cty.ObjectVal(attributes), func(name string) bool { return pending[name] }))
	if _, open := attributes[model.OpenAttribute]; open && (v.mayReplace || p.schema == nil && v.revalued) {
		unsettled[model.OpenAttribute] = cty.DynamicVal
	}
	maps.Copy(object, eval.AttributesOf(eval.Identified(cty.ObjectVal(unsettled), p.unsettled(), nil, nil)))
	return eval.Result{Value: cty.ObjectVal(object), Doubt: planned.doubt}
}

// earlier is the instance's scope and block in the imagined apply. Both are nil if it had no part in one.
func (p *proposal) earlier() (*eval.Scope, *config.Resource) {
	address := p.origin()
	if p.Imagined == nil || p.Imagined.InstanceScope(address) == nil {
		return nil, nil
	}
	return p.Imagined.InstanceScope(address), p.Imagined.Config.Resource(address.Resource)
}

// writtenBefore is what the imagined apply was given for an argument. It is cty.NilVal if the object had no part in one.
func (p *proposal) writtenBefore(name string) cty.Value {
	if p.past == nil || p.origin().Type != p.address.Type {
		return cty.NilVal
	}
	if made, wasMade := p.past.made[p.origin()]; wasMade {
		return cmp.Or(made.arguments[name], model.Null)
	}
	return cty.NilVal
}

func (p *predictor) storedDependencies(block model.Resource) []model.Resource {
	return p.dependencies.Get(block, nil, func() []model.Resource { return p.Graph.Dependencies(block) })
}
