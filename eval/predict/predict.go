// Package predict works out the plan that Terraform would make, from a configuration and a state, with no provider.
//
// It fills in the evaluator's Objects: each instance's change is decided when its value is first needed, so the order is that of the
// references. Arguments are compared with the old object field by field, the findings are summed into a verdict, and the verdict
// gives the action. Where a fact is missing the change carries a doubt.
package predict

import (
	"cmp"
	"context"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/moves"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// Prediction is what a plan is predicted from, besides the configuration.
type Prediction struct {
	// Prior is nil when nothing exists.
	Prior *model.State
	// Imagined is the snapshot that Prior came from, if Imagine made it.
	Imagined *eval.Snapshot
	// Earlier gives the configuration that a real Prior came from. It may be nil, and so may its result.
	Earlier func() *config.Config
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
	snapshot *eval.Snapshot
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
	// unread holds the data sources whose result only a provider could give, each with its fileDoubt if it has one.
	unread      map[model.Resource]string
	editsBelow  memo.Cache[string, string]
	locked      map[string]string
	edits       func() ([]files.Edit, error)
	invocations []model.Invocation
	// echoes holds the terraform_data blocks whose output repeats a secret.
	echoes map[model.Resource]bool
	// doubted holds the uncertain changes, by the names that terms and doubts have for their objects.
	doubted map[string]*model.Change
	// declared caches declaredTypes.
	declared cty.Value
	// applied collects the objects of an imagined apply. It is nil in a prediction.
	applied *model.State
	// made holds what an imagined apply made each object from, and past is the predictor of that apply.
	made map[model.Instance]madeObject
	past *predictor
	// lookups holds the leaf of each data source, by all that it is asked with.
	lookups map[string]cty.Value
}

type typeArgument struct{ resourceType, argument string }

// Predict works out the plan that Terraform would make, as far as that can be known without providers.
func Predict(ctx context.Context, inputs eval.Inputs, prediction Prediction) (*eval.Snapshot, *model.Plan) {
	mode := eval.Planning
	if prediction.Imagined != nil {
		mode = eval.AfterImagining
	}
	p := newPredictor(ctx, inputs, prediction, mode)
	return p.snapshot, p.plan()
}

func newPredictor(ctx context.Context, inputs eval.Inputs, prediction Prediction, mode eval.Mode) *predictor {
	prediction.Prior = cmp.Or(prediction.Prior, &model.State{})
	p := &predictor{
		Prediction: prediction,
		changes:    map[model.Resource][]*model.Change{},
		seen:       map[typeArgument]bool{},
		echoes:     map[model.Resource]bool{},
		doubted:    map[string]*model.Change{},
		lookups:    map[string]cty.Value{},
		unread:     map[model.Resource]string{},
	}
	if p.Imagined != nil {
		p.past, p.edits = p.Imagined.Objects().(*predictor), sync.OnceValues(p.findEdits)
	}
	p.snapshot = eval.New(ctx, inputs, p, mode)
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

func (p *predictor) Object(instance model.Instance, block *config.Resource, scope *eval.Scope) eval.Result {
	proposal := &proposal{
		predictor: p, address: instance, block: block, scope: scope,
		schema: p.snapshot.Schema(block.ResourceName), given: scope.ArgumentsOf(block.Body),
	}
	scope.In.RefuseEphemeralArguments(block, proposal.given)
	proposal.keepAsWritten()
	proposal.conform()
	var planned eval.Result
	if block.Mode == model.Data || p.prior.Current[instance] == nil { // One that exists is validated only if it changes.
		proposal.validate()
	}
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
