package predict

import (
	"context"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// Outputs gives the outputs that an evaluation has, for another stack to read. That one is planned only once this one is applied,
// so Terraform would know all of them: whatever is unknown here is a doubt there.
func Outputs(s *eval.Snapshot) *eval.Handover {
	h := &eval.Handover{Stack: s.Upstream.Reader(), Outputs: map[string]eval.Output{}}
	for name, output := range s.Config.Root.Outputs {
		result := s.RootModule.Output(output)
		if result.Doubt.Reason == "" && !result.Value.IsWhollyKnown() {
			result.Doubt.Reason = "output " + name + " of " + h.Stack + " is known only once that stack is applied"
		} else if result.Doubt.Reason != "" {
			result.Doubt = eval.Doubt{Reason: "in " + h.Stack + ", " + s.Secrets.Scrub(result.Doubt.Reason), Hard: result.Doubt.Hard}
		}
		if !result.Value.IsNull() || result.Doubt.Reason != "" { // A state leaves out an output that is null.
			h.Outputs[name] = eval.Output{Result: result, Sensitive: output.Sensitive}
		}
	}
	return h
}

// OutputsAfterApply is Outputs for a snapshot of Predict, once its plan has been applied. Text that is sure to be new is a token.
func OutputsAfterApply(ctx context.Context, predicted *eval.Snapshot) *eval.Handover {
	p, h := predicted.Objects().(*predictor), Outputs(predicted)
	for _, output := range h.Outputs {
		if !output.Value.IsWhollyKnown() && slices.ContainsFunc(p.allChanges(), isPending) {
			h = Outputs(predicted.With(ctx, &outcome{predictor: p}))
			break
		}
	}
	for name, output := range h.Outputs {
		output.Same = isSame(output.Value, p.Prior.Outputs[name].Get()) && !output.Doubt.Hard
		h.Outputs[name] = output
	}
	return h
}

func (p *predictor) allChanges() (all []*model.Change) {
	for _, changes := range p.changes {
		all = append(all, changes...)
	}
	return all
}

func isPending(change *model.Change) bool { return !change.Actions.Idle() }

// outcome gives each object as it will be once a predicted plan is applied.
type outcome struct {
	*predictor
	byAddress map[model.Instance]*model.Change
}

func (o *outcome) StartsFromNothing() bool { return false }

func (o *outcome) Object(instance model.Instance, block *config.Resource, scope *eval.Scope) eval.Result {
	planning := o.snapshot.InstanceScope(instance)
	if planning == nil {
		return eval.UnknownBecause("the instances of %s are not known", instance.Block())
	}
	planned := eval.Result{Value: planning.Object(block), Doubt: planning.In.Resource(block.ResourceName).Doubt}
	if o.byAddress == nil {
		o.byAddress = map[model.Instance]*model.Change{}
		for _, change := range o.allChanges() {
			o.byAddress[change.Address] = change
		}
	}
	change := o.byAddress[instance]
	if change == nil || !isPending(change) || !planned.Value.IsKnown() {
		return planned
	}
	given := scope.ArgumentsOf(block.Body)
	if computed, ok := recorded.ComputeData(scope, block, given); ok {
		return eval.Result{Value: computed, Doubt: planned.Doubt}
	}
	object := plannedObject{attributes: eval.AttributesOf(planned.Value), doubt: planned.Doubt}
	renewed := term.Term{Source: term.Renewed, Name: o.nameOf(instance), Bound: instance.StandsForMany()}.Value()
	for name, value := range object.attributes {
		source := name
		if block.Type == provider.Builtin && name == "output" {
			source = "input"
		}
		switch {
		case value.IsWhollyKnown() || name == model.OpenAttribute:
		case block.Body.Attribute(source) != nil && !given.Values[source].IsNull():
			object.attributes[name], object.doubt = eval.Converted(given.Values[source], value.Type()), object.doubt.Or(given.Doubts[source])
		case value.Type() == cty.String && comesOutNew(change, name, given):
			object.attributes[name] = term.Term{Op: term.Part, Type: cty.String, Sure: term.NotEmpty, Args: []cty.Value{renewed, cty.StringVal(name)}}.Value().WithSameMarks(value)
		case !value.IsKnown():
			object.unsure = append(object.unsure, name)
		}
	}
	if o.snapshot.Compares() {
		return eval.Result{Value: eval.Identified(cty.ObjectVal(object.attributes), o.unsettledAt(instance), nil, nil)}
	}
	return object.asReferenced()
}

// comesOutNew reports whether an attribute that a provider fills in is sure to differ from what it was:
//
//	a network that is replaced                  gets a new id
//	a bucket that is replaced under its name    has that name for its id again
func comesOutNew(change *model.Change, attribute string, given eval.Arguments) bool {
	switch resourceType := change.Address.Type; {
	case !change.Certain() || !change.Actions.Has(model.Create):
		return false
	case !change.Actions.Replaces() || !model.IsCloud(resourceType):
		return true
	}
	for name, value := range given.Values {
		if was := model.Attribute(name).In(change.Before.Get()); provider.MayDecideID(change.Address.Type, name) && !conform.IsUnset(value) &&
			(!value.IsWhollyKnown() || !was.IsWhollyKnown() || model.Same(value, was)) {
			return false
		}
	}
	return slices.Contains(provider.AssignedOnCreate, attribute)
}
