package eval

import (
	"context"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Imagine gives the state that applying a configuration from nothing would leave. Text that only a provider could
// supply is a stand-in that says so, such as "(id of aws_vpc.main)". Other such values stay unknown,
// and a block whose instances are not known leaves one object under model.AnyKey.
func Imagine(ctx context.Context, inputs Inputs, graph Dependencies) (*Snapshot, *model.State) {
	p := newPredictor(ctx, inputs, Prediction{Graph: graph})
	p.applied = &model.State{Raw: true, Outputs: map[string]model.Lazy{}}
	s := p.snapshot
	s.lenient, s.applying = true, true
	s.evaluateAll()
	for name, output := range s.Config.Root.Outputs {
		p.applied.Outputs[name] = model.Ready(s.root.output(output).value)
	}
	p.applied.Objects = append(p.applied.Objects, p.reads...)
	return s, p.applied
}

func standIn(what string) cty.Value { return cty.StringVal("(" + what + ")") }

func (p *proposal) imagine(planned plannedObject) result {
	for name, value := range planned.attributes {
		switch {
		case value.IsKnown():
		case p.block.Type == builtinData && name == "output":
			planned.attributes[name] = planned.attributes["input"]
		case value.Type() == cty.String && isUnset(p.given.values[name]) && !slices.Contains(planned.shaky, name):
			planned.attributes[name] = standIn(fmt.Sprintf("%s of %s", name, p.address)).WithSameMarks(value)
		}
		if !planned.attributes[name].IsKnown() {
			planned.shaky = append(planned.shaky, name)
		}
	}
	object := planned.asReferenced()
	first, _ := p.Graph.CreateFirst(p.address.Block())
	p.applied.Objects = append(p.applied.Objects, &model.Object{
		Address: p.address, CreateBeforeDestroy: first, Dependencies: p.storedDependencies(p.address.Block()), Value: model.Ready(object.value),
	})
	return object
}

func (p *predictor) storedDependencies(block model.Resource) []model.Resource {
	return p.dependencies.get(block, nil, func() []model.Resource { return p.Graph.Dependencies(block) })
}
