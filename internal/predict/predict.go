// Package predict works out the plan that Terraform would make, from a configuration and a state, with no provider.
//
// It fills in the evaluator's Objects: each instance's change is decided when its value is first needed, so the order is that of the
// references. Arguments are compared with the old object field by field, the findings are summed into a verdict, and the verdict
// gives the action. Where a fact is missing the change carries a doubt.
package predict

import (
	"cmp"
	"context"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
	"planwalk/internal/memo"
	"planwalk/internal/predict/moves"
	"planwalk/loader/config"
	"planwalk/model"
)

// Prediction is what a plan is predicted from, besides the configuration.
type Prediction struct {
	// Prior is nil when nothing exists.
	Prior *model.State
	// Imagined is the snapshot that Prior came from, if Imagine made it.
	Imagined *lang.Snapshot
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
	snapshot *lang.Snapshot
	prior    *moves.State
	changes  map[model.Resource][]*model.Change
	// reads are the data sources that are read while planning.
	reads        []*model.Object
	imports      memo.Map[importBlock, map[model.Instance]cty.Value]
	seen         map[typeArgument]bool
	pending      memo.Map[model.Resource, []*model.Change]
	gates        memo.Map[model.Resource, []Gate]
	dependencies memo.Map[model.Resource, []model.Resource]
	providers    memo.Map[providerIn, settings]
	unedited     memo.Map[uneditedKey, bool]
	// reread holds the data sources whose arguments or files are not as they were, or may not be.
	reread map[model.Resource]bool
	// unread holds the data sources whose result only a provider could give, each with its fileDoubt if it has one.
	unread      map[model.Resource]string
	editsBelow  memo.Cache[string, string]
	invocations []model.Invocation
	// echoes holds the terraform_data blocks whose output repeats a secret.
	echoes map[model.Resource]bool
	// declared caches declaredTypes.
	declared cty.Value
	// applied collects the objects of an imagined apply. It is nil in a prediction.
	applied *model.State
}

type typeArgument struct{ resourceType, argument string }

// Predict works out the plan that Terraform would make, as far as that can be known without providers.
func Predict(ctx context.Context, inputs lang.Inputs, prediction Prediction) (*lang.Snapshot, *model.Plan) {
	mode := lang.Planning
	if prediction.Imagined != nil {
		mode = lang.AfterImagining
	}
	p := newPredictor(ctx, inputs, prediction, mode)
	return p.snapshot, p.plan()
}

func newPredictor(ctx context.Context, inputs lang.Inputs, prediction Prediction, mode lang.Mode) *predictor {
	prediction.Prior = cmp.Or(prediction.Prior, &model.State{})
	p := &predictor{
		Prediction: prediction,
		changes:    map[model.Resource][]*model.Change{},
		seen:       map[typeArgument]bool{},
		echoes:     map[model.Resource]bool{},
		reread:     map[model.Resource]bool{},
		unread:     map[model.Resource]string{},
	}
	p.snapshot = lang.New(ctx, inputs, p, mode)
	p.prior = moves.Apply(inputs.Config, p.Prior, p.Destroy)
	if p.Seen != nil {
		for _, change := range p.Seen.Changes {
			for _, path := range change.ReplacePaths {
				p.seen[typeArgument{change.Address.Type, withoutIndexes(path)}] = true
			}
		}
	}
	return p
}

func (p *predictor) RecordedKeys(model.Module, string) []model.Key { return nil }

func (p *predictor) Object(instance model.Instance, block *config.Resource, scope *lang.Scope) lang.Result {
	proposal := &proposal{
		predictor: p, address: instance, block: block, scope: scope,
		schema: p.snapshot.Schema(block.ResourceName), given: scope.ArgumentsOf(block.Body),
	}
	scope.In.RefuseEphemeralArguments(block, proposal.given)
	proposal.conform()
	var planned lang.Result
	if block.Mode == model.Data {
		planned = proposal.data()
	} else {
		planned = proposal.managed()
	}
	if len(block.Conditions) > 0 {
		scope.WithSelf(planned.Value).CheckConditions(block.Conditions, "Resource condition failed")
	}
	return planned
}

// expansionDoubt says why it is not certain that an instance exists, now or in the imagined apply.
func (p *predictor) expansionDoubt(address model.Instance) string {
	doubt := unexpanded(p.snapshot, address)
	if doubt == "" && p.Imagined != nil {
		return unexpanded(p.Imagined, address)
	}
	return doubt
}

// unexpanded says why an address stands for instances that are not known, or nothing if it does not.
func unexpanded(s *lang.Snapshot, address model.Instance) string {
	for _, module := range address.Module.Lineage() {
		if expansion := s.ExpandCall(module.Parent(), module.Name()); expansion != nil && uncertainty(expansion) != "" {
			return uncertainty(expansion)
		}
	}
	if expansion := s.ExpandResource(address.Resource); expansion != nil {
		return uncertainty(expansion)
	}
	return ""
}

func uncertainty(e *lang.Expansion) string {
	if e.Doubt.Hard {
		return cmp.Or(e.Unknown, "its instances depend on a prediction: "+e.Doubt.Reason)
	}
	return e.Unknown
}

// expansionCould is what else may happen to a block whose instances are not certain.
func (p *predictor) expansionCould(address model.Instance) model.Verbs {
	switch {
	case address.Mode != model.Managed:
		return model.Reads
	case p.Imagined == nil || p.Imagined.ExpandResource(address.Resource) == nil && unexpanded(p.Imagined, address) == "":
		return model.Creates
	case p.repeatsAsBefore(address):
		return 0
	}
	return model.Creates | model.Updates | model.Replaces | model.Deletes
}
