package eval

import (
	"cmp"
	"context"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// Prediction is what a plan is predicted from, besides the configuration.
type Prediction struct {
	// Prior is nil when nothing exists.
	Prior *model.State
	// Imagined is the snapshot that Prior came from, if Imagine made it.
	Imagined *Snapshot
	// Seen is a real plan whose replace_paths outrank the catalog, or nil.
	Seen    *model.Plan
	Replace []model.Instance
	Destroy bool
	Graph   Dependencies
}

// Dependencies is what prediction needs from the configuration's graph.
type Dependencies interface {
	CreateFirst(block model.Resource) (on bool, inheritedFrom model.Resource)
	Dependencies(block model.Resource) []model.Resource
}

// predictor decides each instance's change at the moment that its value is first needed.
type predictor struct {
	Prediction
	snapshot *Snapshot
	prior    *movedState
	changes  map[model.Resource][]*model.Change
	// reads are the data sources that are read while planning.
	reads        []*model.Object
	imports      memo[importBlock, map[model.Instance]cty.Value]
	seen         map[typeArgument]bool
	pending      memo[model.Resource, []*model.Change]
	gates        memo[model.Resource, []Gate]
	dependencies memo[model.Resource, []model.Resource]
	unedited     memo[uneditedKey, bool]
	// reread holds the data sources whose arguments are not as they were.
	reread map[model.Resource]bool
	// unread holds the data sources whose result only a provider could give.
	unread      map[model.Resource]bool
	invocations []model.Invocation
	// echoes holds the terraform_data blocks whose output repeats a secret.
	echoes map[model.Resource]bool
	// applied collects the objects of an imagined apply. It is nil in a prediction.
	applied *model.State
}

type typeArgument struct{ resourceType, argument string }

// Predict works out the plan that Terraform would make, as far as that can be known without providers.
func Predict(ctx context.Context, inputs Inputs, prediction Prediction) (*Snapshot, *model.Plan) {
	p := newPredictor(ctx, inputs, prediction)
	return p.snapshot, p.plan()
}

func newPredictor(ctx context.Context, inputs Inputs, prediction Prediction) *predictor {
	prediction.Prior = cmp.Or(prediction.Prior, &model.State{})
	p := &predictor{
		Prediction: prediction,
		changes:    map[model.Resource][]*model.Change{},
		seen:       map[typeArgument]bool{},
		echoes:     map[model.Resource]bool{},
		reread:     map[model.Resource]bool{},
		unread:     map[model.Resource]bool{},
	}
	p.snapshot = newSnapshot(ctx, inputs, p)
	p.snapshot.lenient = p.Imagined != nil
	p.prior = applyMoves(inputs.Config, p.Prior, p.Destroy)
	if p.Seen != nil {
		for _, change := range p.Seen.Changes {
			for _, path := range change.ReplacePaths {
				p.seen[typeArgument{change.Address.Type, withoutIndexes(path)}] = true
			}
		}
	}
	return p
}

func (p *predictor) recordedKeys(model.Module, string) []model.Key { return nil }

func (p *predictor) object(instance model.Instance, block *config.Resource, scope *Scope) result {
	proposal := &proposal{
		predictor: p, address: instance, block: block, scope: scope,
		schema: p.snapshot.schema(block.ResourceName), given: scope.arguments(block.Body),
	}
	scope.module.refuseEphemeralArguments(block, proposal.given)
	proposal.conform()
	var planned result
	if block.Mode == model.Data {
		planned = proposal.data()
	} else {
		planned = proposal.managed()
	}
	if len(block.Conditions) > 0 {
		scope.WithSelf(planned.value).checkConditions(block.Conditions, "Resource condition failed")
	}
	return planned
}

// expansionDoubt says why it is not certain that an instance exists, now or in the imagined apply.
func (p *predictor) expansionDoubt(address model.Instance) string {
	doubt := p.snapshot.unexpanded(address)
	if doubt == "" && p.Imagined != nil {
		return p.Imagined.unexpanded(address)
	}
	return doubt
}

// unexpanded says why an address stands for instances that are not known, or nothing if it does not.
func (s *Snapshot) unexpanded(address model.Instance) string {
	for _, module := range address.Module.Lineage() {
		if expansion := s.ExpandCall(module.Parent(), module.Name()); expansion != nil && expansion.uncertainty() != "" {
			return expansion.uncertainty()
		}
	}
	if expansion := s.ExpandResource(address.Resource); expansion != nil {
		return expansion.uncertainty()
	}
	return ""
}

func (e *Expansion) uncertainty() string {
	if e.doubt.hard {
		return cmp.Or(e.Unknown, "its instances depend on a prediction: "+e.doubt.reason)
	}
	return e.Unknown
}

// expansionCould is what else may happen to a block whose instances are not certain.
func (p *predictor) expansionCould(address model.Instance) model.Verbs {
	switch {
	case address.Mode != model.Managed:
		return model.Reads
	case p.Imagined == nil || p.Imagined.ExpandResource(address.Resource) == nil && p.Imagined.unexpanded(address) == "":
		return model.Creates
	case p.repeatsAsBefore(address):
		return 0
	}
	return model.Creates | model.Updates | model.Replaces | model.Deletes
}
