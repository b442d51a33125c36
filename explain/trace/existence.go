package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/model"
)

// existence gives the causes of a create or a delete.
func (t *Objects) existence(change *model.Change) []cause.Cause {
	address := change.Address
	causes := t.drifted(address, nil)
	switch {
	case t.Plan.Destroy:
		causes = t.Start(cause.Root{Kind: cause.Requested, Subject: "-destroy", Detail: "asks for everything to be deleted"}, true)
	case causes == nil || !change.Actions.Is(model.Create):
		causes = t.presence(change)
	}
	return cause.Merged(t.shifts.WithShift(change, cause.Through(causes, cause.Step{Object: &address, Range: t.Declaration(address), Note: cause.EffectOf(change)})))
}

// level is a module block or a resource block on the way to an instance, in one snapshot.
type level struct {
	// name is its address, and block that without the keys of its modules.
	name, block string
	header      hcl.Range
	expansion   *eval.Expansion
	scope       *eval.Scope
	key         model.Key
}

// levels lists the blocks on the way to an instance, as far as they exist.
func levels(snapshot *eval.Snapshot, address model.Instance) []level {
	var found []level
	for _, module := range address.Module.Lineage() {
		expansion := snapshot.ExpandCall(module.Parent(), module.Name())
		if expansion == nil {
			return found
		}
		call := module.Parent().Child(module.Name(), model.NoKey)
		found = append(found, level{call.String(), call.Static().String(), snapshot.Config.Call(module).Range, expansion, snapshot.ModuleScope(module.Parent()), module.Key()})
	}
	if expansion := snapshot.ExpandResource(address.Resource); expansion != nil {
		header := snapshot.Config.Resource(address.Resource).Range
		found = append(found, level{address.Resource.String(), address.Block().String(), header, expansion, snapshot.ModuleScope(address.Module), address.Key})
	}
	return found
}

// presence finds the outermost block that came or went, or whose instances did, and asks why.
func (t *Objects) presence(change *model.Change) []cause.Cause {
	address := change.Address
	now, was := levels(t.Now, address), levels(t.Past(), facts.OldAddress(change))
	for i := range len(address.Module.Lineage()) + 1 {
		switch {
		case i >= len(now):
			return t.removed(address, was[min(i, len(was)):])
		case i >= len(was):
			return t.newBlock(now[i].header, "is a new block", t.Earlier != nil)
		case now[i].expansion.Scope(now[i].key) == nil || was[i].expansion.Scope(was[i].key) == nil:
			return t.repetition(now[i], was[i])
		}
	}
	// The past has the instance as well, though it did not exist: the block is new, or its old count is not on record.
	var causes []cause.Cause
	for i, one := range slices.Backward(now) {
		if _, expression := one.expansion.Argument(); expression != nil {
			causes = cause.Merged(causes, t.repetition(one, was[i]))
		}
	}
	return cause.Merged(causes, t.newBlock(now[len(now)-1].header, "may be a new block", false))
}

func (t *Objects) newBlock(header hcl.Range, detail string, certain bool) []cause.Cause {
	causes := t.expressions.edited(header, detail, certain)
	causes[0].IsNewBlock = true
	return causes
}

func (t *Objects) removed(address model.Instance, was []level) []cause.Cause {
	if block := t.Now.Config.RemovedBlock(address); block != nil {
		return t.expressions.edited(block.Range, "removes it", true)
	}
	if t.Earlier != nil && len(was) > 0 {
		// The line is one of the earlier configuration, so there is no range to show today.
		root := cause.Root{Kind: cause.Expression, Subject: display.Location(was[0].header), Detail: "declared " + was[0].name + ", which is gone", Gone: cause.RemovalAt(t.Earlier, was[0].header)}
		return t.Start(root, true)
	}
	return t.Start(cause.Root{Kind: cause.Unknown, Subject: address.Block().String(), Detail: "is no longer in the configuration"}, !t.Now.Config.Sketch)
}

// repetition gives the causes of an instance coming into or dropping out of a count or for_each.
func (t *Objects) repetition(now, was level) []cause.Cause {
	argument, expression := now.expansion.Argument()
	oldArgument, old := was.expansion.Argument()
	_, isIndex := now.key.Index()
	if expression == nil || argument != oldArgument || isIndex != (argument == "count") {
		at := now.header
		if expression != nil {
			at = expression.Range()
		}
		return t.expressions.edited(at, "changes how "+now.name+" is repeated", true)
	}
	var path model.Path
	if model.IsMapping(now.expansion.Value.Type()) {
		path = model.Path{now.key}
	}
	here := facts.Site{Now: now.scope, Expression: expression, Earlier: was.scope, Was: old}
	step := cause.Step{Subject: argument + " of " + now.name, Fold: argument + " of " + now.block, Range: expression.Range(), After: now.expansion.Value}
	causes := t.expressions.sharpened(t.expressions.exactly(here, path, nil), func() []cause.Cause { return t.expressions.exactly(here, path, t.giving(now.key, path != nil)) })
	switch {
	case len(causes) > 0:
		step.Before = was.expansion.Value
	case now.expansion.Scope(now.key) != nil:
		causes = t.guesser.Guess(here, path, cty.NilVal, now.key.Value())
	default:
		causes = t.guesser.Guess(here, path, now.key.Value(), cty.NilVal)
	}
	return cause.Through(causes, step)
}

// giving is the lens that shows only whether the value of count or for_each gives an instance.
func (t *Objects) giving(key model.Key, ofElement bool) lens {
	return func(value cty.Value) cty.Value {
		t.expressions.suppositions += 1 + model.Length(value)
		index, isIndex := key.Index()
		counted, _ := model.KeyOf(value)
		switch count, isCount := counted.Index(); {
		case ofElement:
			return presence(value)
		case isIndex && isCount:
			return cty.BoolVal(index < count)
		case !model.HasElements(value):
			return value
		}
		for _, element := range model.Elements(value) {
			if facts.NameOf(element) == key {
				return cty.True
			}
		}
		return cty.False
	}
}
