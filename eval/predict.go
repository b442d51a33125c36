package eval

import (
	"cmp"
	"context"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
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
	imports      memo[*config.Import, map[model.Instance]bool]
	seen         map[typeArgument]bool
	pending      memo[model.Resource, []*model.Change]
	gates        memo[model.Resource, []Gate]
	dependencies memo[model.Resource, []model.Resource]
	unedited     memo[uneditedKey, bool]
	// reread holds the data sources whose arguments are not as they were.
	reread map[model.Resource]bool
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
		reread:     map[model.Resource]bool{},
	}
	p.snapshot = newSnapshot(ctx, inputs, p)
	p.snapshot.lenient = p.Imagined != nil
	p.prior = applyMoves(inputs.Config, p.Prior)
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

// proposal is one instance whose change is being decided.
type proposal struct {
	*predictor
	address model.Instance
	block   *config.Resource
	scope   *Scope
	schema  *catalog.Schema
	given   arguments
}

func (p *proposal) record(change *model.Change) {
	change.Address = p.address
	p.snapshot.Secrets.AddMarked(change.After.Get())
	if expansion := p.snapshot.unexpanded(p.address); expansion != "" {
		change.Doubt = expansion
	}
	p.changes[p.address.Resource] = append(p.changes[p.address.Resource], change)
}

func (p *proposal) managed() result {
	prior := p.prior.current[p.address]
	if prior == nil {
		return p.create()
	}
	before := restored(prior.Value.Get(), p.schema)
	change := &model.Change{MovedFrom: p.prior.origin[prior], Before: prior.Value}
	kept := p.ignoringChanges(before)
	verdict := p.judge(kept, before)
	triggered, triggerDoubt := p.triggered()

	switch {
	case prior.Tainted:
		change.Reason = model.ReplaceTainted
	case slices.Contains(p.Replace, p.address):
		change.Reason = model.ReplaceRequested
	case triggered && (triggerDoubt == "" || verdict.replacePaths == nil):
		change.Reason, change.Doubt = model.ReplaceTriggered, triggerDoubt
	case verdict.replacePaths != nil:
		change.Reason, change.ReplacePaths, change.Doubt = model.ReplaceCannotUpdate, verdict.replacePaths, verdict.doubt
	default:
		change.Doubt = cmp.Or(verdict.doubt, triggerDoubt)
		return p.keep(change, kept, before, verdict.changed, verdict.mayReplace || triggerDoubt != "")
	}
	change.Actions = p.replacement()
	if p.block.PreventDestroy.On && change.Certain() {
		p.snapshot.report(preventedDestroy(p.address, p.block))
	}
	planned := p.fresh(change)
	if !change.Certain() {
		planned.doubt = planned.doubt.or(doubt{reason: p.address.String() + " may not be replaced"})
	}
	return planned
}

func (p *proposal) replacement() model.Actions {
	first, _ := p.Graph.CreateFirst(p.address.Block())
	removal := model.Delete
	if p.block.Abandon {
		removal = model.Forget
	}
	if first {
		return model.Actions{model.Create, removal}
	}
	return model.Actions{removal, model.Create}
}

func (p *proposal) create() result {
	change := &model.Change{Actions: model.Actions{model.Create}}
	if !p.isImported(p.address) {
		return p.fresh(change)
	}
	change.Actions, change.Importing = model.Actions{model.NoOp}, true
	change.Doubt = "only its provider can read what is imported, so it may also be updated or replaced"
	planned := p.fresh(change)
	change.Before = change.After
	planned.doubt = planned.doubt.or(doubt{reason: p.address.String() + " is yet to be imported"})
	return planned
}

// fresh records a change that makes a new object.
func (p *proposal) fresh(change *model.Change) result {
	planned := p.newObject()
	change.After = model.Ready(planned.whole())
	p.record(change)
	if p.applied != nil {
		return p.imagine(planned)
	}
	return planned.asReferenced()
}

// keep records an update in place, or a no-op.
func (p *proposal) keep(change *model.Change, kept map[string]cty.Value, before cty.Value, changed map[string]bool, mayReplace bool) result {
	change.Actions, change.After = model.Actions{model.NoOp}, change.Before
	referenced := result{value: before}
	if len(changed) > 0 {
		planned := p.updatedObject(kept, before, changed)
		change.Actions, change.After, change.MayReplace = model.Actions{model.Update}, model.Ready(planned.whole()), mayReplace
		referenced = planned.asReferenced()
	}
	if mayReplace {
		referenced.doubt = doubt{reason: p.address.String() + " may be replaced", hard: true}
	}
	p.record(change)
	return referenced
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
