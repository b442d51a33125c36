package eval

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/loader/config"
	"planwalk/model"
)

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
	if expansion := p.expansionDoubt(p.address); expansion != "" && (!change.Actions.Is(model.NoOp) || !p.repeatsAsBefore(p.address)) {
		change.Doubt, change.Could = expansion, change.Could|p.expansionCould(p.address)|model.VerbNamed(change.Actions.Verb())
	}
	p.noteInvocations(change)
	p.changes[p.address.Resource] = append(p.changes[p.address.Resource], change)
}

func (p *proposal) managed() result {
	prior, importing := p.prior.current[p.address], false
	if prior == nil {
		id, imported := p.importID(p.address, p.scope.module)
		switch {
		case p.Imagined != nil && p.Imagined.missingModule(p.address) != "":
			return p.unknownPast(&model.Change{Doubt: "in the earlier configuration, " + p.Imagined.missingModule(p.address), Could: model.Creates})
		case !imported:
			return p.fresh(&model.Change{Actions: model.Actions{model.Create}})
		case p.block.Type != builtinData || !id.IsKnown():
			return p.unknownPast(&model.Change{Importing: true, Doubt: "only its provider can read what is imported, so it may also be updated or replaced"})
		}
		prior, importing = &model.Object{Value: model.Ready(bareData(id, model.Null))}, true
	}
	if p.sources() == sourcesChanged { // Its provider then takes it to be gone.
		return p.fresh(&model.Change{Actions: model.Actions{model.Create}})
	}
	return p.existing(prior, &model.Change{MovedFrom: p.prior.origin[prior], Importing: importing, Before: prior.Value})
}

// existing decides the change of an object that is in state.
func (p *proposal) existing(prior *model.Object, change *model.Change) result {
	stored, understood := translated(prior.Value.Get(), p.origin().Type, p.address.Type)
	before := restored(stored, p.schema)
	if p.address.Type == builtinData && model.Attribute("output").In(before).ContainsMarked() {
		p.echoes[p.address.Block()] = true
	}
	kept := p.ignoringChanges(before)
	verdict := p.judge(kept, before)
	if !understood {
		verdict.doubt, verdict.mayReplace = "only its provider can tell what it becomes as another type", true
	}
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
		verdict.mayReplace = verdict.mayReplace || triggerDoubt != ""
		return p.keep(change, kept, before, verdict)
	}
	if change.Actions = p.replacement(); !change.Certain() {
		change.Could = model.Updates
	}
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

// unknownPast records an instance whose object is not at hand to compare with.
func (p *proposal) unknownPast(change *model.Change) result {
	change.Actions, change.Could = model.Actions{model.NoOp}, change.Could|model.Updates|model.Replaces
	planned := p.fresh(change)
	change.Before = change.After
	planned.doubt = planned.doubt.or(doubt{reason: "what " + p.address.String() + " is now is not known"})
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
func (p *proposal) keep(change *model.Change, kept map[string]cty.Value, before cty.Value, v verdict) result {
	change.Actions, change.After = model.Actions{model.NoOp}, change.Before
	referenced := result{value: before}
	if len(v.changed) > 0 {
		planned := p.updatedObject(kept, before, v)
		change.Actions, change.After, change.MayReplace = model.Actions{model.Update}, model.Ready(planned.whole()), v.mayReplace
		referenced = planned.asReferenced()
	}
	if !change.Certain() {
		change.Could = model.Updates
	}
	if v.mayReplace || v.mayMissRemoval {
		change.Could |= model.Replaces
	}
	switch {
	case v.mayReplace:
		referenced.doubt = doubt{reason: p.address.String() + " may be replaced", hard: true, spares: p.settledArguments(kept)}
	case v.inherited:
		referenced.doubt = doubt{reason: p.address.String() + " may or may not be updated", hard: true, spares: append(p.settledArguments(kept), "id", "arn")}
	case p.Imagined != nil && holdsUnknown(before):
		referenced.doubt = referenced.doubt.or(doubt{reason: "an imagined apply does not tell all of " + p.address.String()})
	}
	p.record(change)
	return referenced
}

func holdsUnknown(object cty.Value) bool {
	for name, value := range attributesOf(object) {
		if name != model.OpenAttribute && !value.IsWhollyKnown() {
			return true
		}
	}
	return false
}

// origin is the address that the instance has in state.
func (p *proposal) origin() model.Instance {
	return *cmp.Or(p.prior.origin[p.prior.current[p.address]], &p.address)
}

// settledArguments lists the arguments that have the same known value whether or not the object is made again.
func (p *proposal) settledArguments(kept map[string]cty.Value) []string {
	var names []string
	for name, value := range p.given.values {
		if _, doubted := p.given.doubts[name]; doubted || p.block.Body.Attribute(name) == nil {
			continue
		}
		if !value.IsNull() && value.IsWhollyKnown() && model.Same(value, kept[name]) {
			names = append(names, name)
		}
	}
	return names
}
