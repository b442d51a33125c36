package predict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// proposal is one instance whose change is being decided.
type proposal struct {
	*predictor
	address model.Instance
	block   *config.Resource
	scope   *eval.Scope
	schema  *catalog.Schema
	given   eval.Arguments
	consultation
}

func (p *proposal) record(change *model.Change) {
	change.Address = p.address
	if p.applied == nil {
		p.doubtPresence(change)
	}
	if !change.Certain() {
		p.doubted[p.nameOf(p.address)], change.Askable = change, p.wouldHelp
	}
	p.noteInvocations(change)
	p.changes[p.address.Resource] = append(p.changes[p.address.Resource], change)
}

func (p *proposal) managed() eval.Result {
	prior, importing := p.prior.Current[p.address], false
	if prior == nil {
		id, imported := p.importID(p.address, p.scope.In)
		switch {
		case p.Imagined != nil && missingModule(p.Imagined, p.address) != "":
			return p.unknownPast(&model.Change{Doubt: "in the earlier configuration, " + missingModule(p.Imagined, p.address), Could: model.Creates})
		case !imported:
			return p.fresh(&model.Change{Actions: model.Actions{model.Create}})
		case p.block.Type != provider.Builtin || !id.IsKnown():
			return p.unknownPast(&model.Change{Importing: true, Doubt: "only its provider can read what is imported, so it may also be updated or replaced"})
		}
		prior, importing = &model.Object{Value: model.Ready(conform.BareData(id, model.Null))}, true
	}
	if p.sources() == sourcesChanged { // Its provider then takes it to be gone.
		return p.fresh(&model.Change{Actions: model.Actions{model.Create}})
	}
	return p.existing(prior, &model.Change{MovedFrom: p.prior.Origin[prior], Importing: importing, Before: prior.Value})
}

// existing decides the change of an object that is in state. The first reason that holds is the one that the plan gives:
//
//	tainted, then -replace, then replace_triggered_by, then an argument that forces replacement
//	otherwise any difference is an update, and none is a no-op
func (p *proposal) existing(prior *model.Object, change *model.Change) eval.Result {
	stored, understood := conform.Translated(prior.Value.Get(), p.origin().Type, p.address.Type)
	before := conform.Restored(stored, p.schema)
	if p.address.Type == provider.Builtin && model.Attribute("output").In(before).ContainsMarked() {
		p.echoes[p.address.Block()] = true
	}
	kept := p.ignoringChanges(before)
	verdict := p.judge(kept, before)
	if !understood {
		verdict.doubt, verdict.mayReplace = "only its provider can tell what it becomes as another type", true
	}
	triggered, triggerDoubt := p.triggered()
	if len(verdict.changed) > 0 {
		change.Before = p.withWrittenBlocks(change.Before)
	}
	change.Lacks, change.SurelyDiffers = verdict.lacks, verdict.surelyChanged
	if verdict.follows != nil && understood && !triggered && triggerDoubt == "" && !prior.Tainted && !slices.Contains(p.Replace, p.address) {
		change.Follows, change.Lacks = verdict.follows, append(change.Lacks, verdict.follows.Lacks...)
	}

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
		p.snapshot.Report(preventedDestroy(p.address, p.block))
	}
	if !change.Certain() {
		return p.perhapsFresh(change, "it is not certain that "+p.address.String()+" is replaced")
	}
	return p.fresh(change)
}

// withWrittenBlocks gives an imagined object the nested blocks that it leaves out, as they were written, lest a diff show them all as new.
func (p *proposal) withWrittenBlocks(imagined model.Lazy) model.Lazy {
	if p.past == nil || p.schema != nil {
		return imagined
	}
	attributes := eval.AttributesOf(imagined.Get())
	for name, written := range p.past.made[p.origin()].arguments {
		if _, has := attributes[name]; !has {
			attributes[name] = written
		}
	}
	return model.Ready(cty.ObjectVal(attributes))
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
func (p *proposal) unknownPast(change *model.Change) eval.Result {
	change.Actions, change.Could = model.Actions{model.NoOp}, change.Could|model.Updates|model.Replaces
	planned := p.perhapsFresh(change, "what "+p.address.String()+" is now is not known")
	change.Before = change.After
	return planned
}

// perhapsFresh is fresh for an object that may not be a new one after all, so that Terraform may know all of it.
func (p *proposal) perhapsFresh(change *model.Change, reason string) eval.Result {
	planned := p.fresh(change)
	if p.snapshot.Compares() {
		return eval.Result{Value: eval.Identified(planned.Value, p.unsettled(), nil, nil)}
	}
	planned.Doubt = planned.Doubt.Or(eval.Doubt{Reason: reason, Object: p.nameOf(p.address)})
	return planned
}

// fresh records a change that makes a new object.
func (p *proposal) fresh(change *model.Change) eval.Result {
	planned := p.newObject()
	after, referenced := p.bothForms(planned)
	change.After = after
	p.record(change)
	if p.applied != nil {
		return p.imagine(planned)
	}
	return p.withUnsettled(referenced)
}

// keep records an update in place, or a no-op.
func (p *proposal) keep(change *model.Change, kept map[string]cty.Value, before cty.Value, v verdict) eval.Result {
	change.Actions, change.After = model.Actions{model.NoOp}, change.Before
	referenced := eval.Result{Value: before}
	if len(v.changed) > 0 {
		planned := p.updatedObject(kept, before, v)
		change.Actions, change.MayReplace = model.Actions{model.Update}, v.mayReplace
		change.After, referenced = p.bothForms(planned)
	} else {
		p.snapshot.Secrets.AddMarked(change.Before.Get())
	}
	if !change.Certain() && (v.ownDoubt || v.mayReplace) {
		change.Could = model.Updates
	}
	if v.mayReplace || v.mayMissRemoval {
		change.Could |= model.Replaces
	}
	switch {
	case p.past != nil:
		referenced = p.keptOfImagined(kept, before, v)
	case v.mayReplace:
		referenced.Doubt = eval.Doubt{Reason: p.address.String() + " may be replaced", Object: p.nameOf(p.address), Hard: true, Unaffected: p.settledArguments(kept)}
	case v.inherited:
		referenced.Doubt = eval.Doubt{Reason: p.address.String() + " may be updated", Object: p.nameOf(p.address), Hard: true, Unaffected: append(p.settledArguments(kept), "id", "arn")}
	}
	p.record(change)
	return referenced
}

// origin is the address that the instance has in state.
func (p *proposal) origin() model.Instance {
	return *cmp.Or(p.prior.Origin[p.prior.Current[p.address]], &p.address)
}

// settledArguments lists the arguments that have the same known value whether or not the object is made again.
func (p *proposal) settledArguments(kept map[string]cty.Value) []string {
	var names []string
	for name, value := range p.given.Values {
		if _, doubted := p.given.Doubts[name]; doubted || p.block.Body.Attribute(name) == nil {
			continue
		}
		if !value.IsNull() && value.IsWhollyKnown() && model.Same(value, kept[name]) {
			names = append(names, name)
		}
	}
	return names
}

// conform gives the arguments their provider's types, and single blocks their shape.
func (p *proposal) conform() {
	for name, value := range p.given.Values {
		p.given.Values[name] = term.Settled(value)
	}
	if p.schema == nil {
		return
	}
	for name, value := range p.given.Values {
		// An argument that is written as dynamic blocks is unset, not empty, when there are none.
		if field := p.field(name); field != nil && field.Block == nil && p.block.Body.Attribute(name) == nil && model.IsBlank(value) {
			p.given.Values[name] = model.Null
		}
	}
	conform.Normalise(provider.Facts(p.block.Type), p.schema, p.given.Values)
	conform.To(p.schema, p.given.Values)
}

// noteInvocations records the action blocks that a change sets off. A replacement counts as a create.
func (p *proposal) noteInvocations(change *model.Change) {
	for _, trigger := range p.block.ActionTriggers {
		if trigger.Condition != nil && eval.Converted(p.scope.Value(trigger.Condition), cty.Bool).RawEquals(cty.False) {
			continue
		}
		for _, event := range trigger.Events {
			_, action, _ := strings.Cut(event, "_")
			if !change.Actions.Has(model.Action(action)) {
				continue
			}
			for _, entry := range trigger.Actions {
				address := p.address.Module.Qualify(config.ActionName(entry))
				p.invocations = append(p.invocations, model.Invocation{Address: address, Trigger: p.address, Event: event})
			}
		}
	}
}
