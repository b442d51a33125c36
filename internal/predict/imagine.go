package predict

import (
	"context"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/conform"
	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/model"
)

// Imagine gives the state that applying a configuration from nothing would leave. Text that only a provider could
// supply is a stand-in that says so, such as "(id of aws_vpc.main)". Other such values stay unknown,
// and a block whose instances are not known leaves one object under model.AnyKey.
func Imagine(ctx context.Context, inputs lang.Inputs, graph Dependencies) (*lang.Snapshot, *model.State) {
	p := newPredictor(ctx, inputs, Prediction{Graph: graph}, lang.Imagining)
	p.applied = &model.State{Raw: true, Outputs: map[string]model.Lazy{}}
	s := p.snapshot
	s.EvaluateAll()
	for name, output := range s.Config.Root.Outputs {
		p.applied.Outputs[name] = model.Ready(s.RootModule.Output(output).Value)
	}
	p.applied.Objects = append(p.applied.Objects, p.reads...)
	return s, p.applied
}

func (p *proposal) imagine(planned plannedObject) lang.Result {
	for name, value := range planned.attributes {
		switch {
		case value.IsKnown():
		case p.block.Type == provider.Builtin && name == "output":
			planned.attributes[name] = planned.attributes["input"]
		case value.Type() == cty.String && conform.IsUnset(p.given.Values[name]) && !slices.Contains(planned.unsure, name):
			planned.attributes[name] = p.snapshot.StandInFor(name, p.address).WithSameMarks(value)
		}
		if !planned.attributes[name].IsKnown() {
			planned.unsure = append(planned.unsure, name)
		}
	}
	for name, learned := range p.lessons() {
		if echoed := planned.attributes[learned.Echoes]; echoed != cty.NilVal && echoed.IsKnown() && !echoed.IsNull() {
			planned.attributes[name] = echoed
		}
	}
	object := planned.asReferenced()
	first, _ := p.Graph.CreateFirst(p.address.Block())
	p.applied.Objects = append(p.applied.Objects, &model.Object{
		Address: p.address, CreateBeforeDestroy: first, Dependencies: p.storedDependencies(p.address.Block()), Value: model.Ready(object.Value),
	})
	return object
}

func (p *predictor) storedDependencies(block model.Resource) []model.Resource {
	return p.dependencies.Get(block, nil, func() []model.Resource { return p.Graph.Dependencies(block) })
}
