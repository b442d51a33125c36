// Package drift tells what was changed by hand from the rest of what refreshing reports: values that a provider fills in or
// respells, and the work of the configuration's other resources.
package drift

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/conform"
	"planwalk/explain/perpetual"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// Object is one that refreshing found changed or gone.
type Object struct {
	*model.Change
	// Values are what was changed by hand. A deleted object has none.
	Values []Value
	// Restored says that it was deleted, and that the plan creates it again.
	Restored bool
	// Relevant says that it matters to the plan: the plan changes the object, a change reads what drifted, or that decides access.
	Relevant bool
}

// Deleted reports whether the object is gone.
func (o Object) Deleted() bool { return o.Actions.Is(model.Delete) }

// ByHand reports whether anything but Terraform changed the object.
func (o Object) ByHand() bool { return o.Deleted() || len(o.Values) > 0 }

// AllUndone reports whether the apply puts back every value.
func (o Object) AllUndone() bool {
	return !slices.ContainsFunc(o.Values, func(value Value) bool { return !value.Undone })
}

// Value is a part of an object that differs from the state.
type Value struct {
	Path     model.Path
	Was, Now cty.Value
	// Undone says that the apply overwrites it. For a refresh-only plan, that is the next full apply.
	Undone bool
	// Access says that it decides who may do what.
	Access bool
}

// Finder looks at one plan.
type Finder struct {
	Perpetual     *perpetual.Finder
	plan          *model.Plan
	config        *config.Config
	schemaOf      func(model.Resource) *catalog.Schema
	onlyRefreshes bool
}

// New returns a finder.
func New(plan *model.Plan, c *config.Config, schemaOf func(model.Resource) *catalog.Schema) *Finder {
	return &Finder{perpetual.New(plan), plan, c, schemaOf, OnlyRefreshes(plan)}
}

// OnlyRefreshes reports whether a plan with drift was made with -refresh-only, and so in order to show it. Its JSON has no changes at all.
// Its text is filled in with idle ones, but no other text shows drift that feeds no change.
func OnlyRefreshes(plan *model.Plan) bool {
	return len(plan.Changes) == 0 || abridged.Is(plan) &&
		!slices.ContainsFunc(plan.Changes, func(change *model.Change) bool { return !change.Actions.Idle() })
}

// All weighs every entry of the plan's drift.
func (f *Finder) All() (all []Object) {
	for _, found := range f.plan.Drift {
		all = append(all, f.Of(found))
	}
	return all
}

// Of weighs one entry of the plan's drift.
func (f *Finder) Of(found *model.Change) Object {
	object, planned := Object{Change: found}, f.plan.ChangeOf(found.Address)
	concerned := f.onlyRefreshes || planned != nil && !planned.Actions.Idle()
	if object.Deleted() {
		object.Relevant = concerned || f.isRead(found.Address, nil) || provider.GrantsOthers(found.Address.Type)
		object.Restored = planned != nil && planned.Actions.Has(model.Create)
		return object
	}
	for _, path := range f.differences(found) {
		name, _ := path[0].Name()
		value := Value{Path: path, Was: found.Before.At(path), Now: found.After.At(path), Access: provider.DecidesAccess(found.Address.Type, name)}
		if planned != nil && (planned.Actions.Is(model.Update) || planned.Actions.Replaces()) {
			after := planned.After.At(path)
			value.Undone = after.IsKnown() && !same(after, value.Now)
		} else if f.onlyRefreshes {
			value.Undone = f.isEnforced(found.Address, path)
		}
		if !same(value.Was, value.Now) && f.counts(found, name, value) {
			object.Values = append(object.Values, value)
			object.Relevant = object.Relevant || concerned || value.Access || f.isRead(found.Address, path)
		}
	}
	return object
}

// differences goes down through maps and single blocks. In a longer list or a set, an index may stand for another element.
func (f *Finder) differences(found *model.Change) (paths []model.Path) {
	for _, path := range model.DifferingPaths(found.Before, found.After) {
		for i := 1; i < len(path); i++ {
			was, now := found.Before.At(path[:i]), found.After.At(path[:i])
			if was.IsMarked() || now.IsMarked() || model.IsSequence(now.Type()) && (model.Length(was) != 1 || model.Length(now) != 1) {
				path = path[:i]
			}
		}
		if len(path) > 0 && path[0] != model.StringKey(model.OpenAttribute) {
			paths = append(paths, path)
		}
	}
	return slices.CompactFunc(paths, slices.Equal)
}

// same disregards what a first refresh does to any object: null turns into [] or "", and a policy is laid out anew.
func same(a, b cty.Value) bool {
	left, isText := model.TextOf(a)
	right, bothText := model.TextOf(b)
	return model.Same(a, b) || conform.SameLaxly(a, b, false) && conform.SameLaxly(b, a, false) || isText && bothText && provider.Policy.Equates(left, right)
}

func (f *Finder) counts(found *model.Change, name string, value Value) bool {
	address := found.Address
	diff := f.Perpetual.Between(address, name, found.After, found.Before)
	block := f.config.Resource(address.Resource)
	written := value.Undone || block != nil && block.Body.Sets(name)
	switch {
	case diff != nil && diff.Whole(), f.repeatsOwn(found, name, value):
		return false
	case !written && diff != nil && !diff.Surplus:
		return false // What the other resources lose, they report themselves.
	case !written && perpetual.Mirrors(address.Type, name) && model.IsSequence(value.Now.Type()) && Besides(value.Now, value.Was) == nil:
		return false
	case value.Undone || value.Access || f.isRead(address, value.Path):
		return true
	}
	field := f.field(address, value.Path) // With no schema, anything may be a setting.
	return !ignores(block, value.Path) && (field == nil || field.Optional || !field.Computed)
}

func (f *Finder) isRead(address model.Instance, path model.Path) bool {
	return slices.ContainsFunc(slices.Concat(f.plan.Relevant[address], f.plan.Relevant[address.Instance(model.NoKey)]), path.Overlaps)
}

func ignores(block *config.Resource, path model.Path) bool {
	return block != nil && (block.IgnoreAll || slices.ContainsFunc(block.IgnoreChanges, path.HasPrefix))
}

// isEnforced reports whether the configuration has a say in a value: it writes it, or leaves it to a default.
// Plan JSON has no ignore_changes, so it does not tell.
func (f *Finder) isEnforced(address model.Instance, path model.Path) bool {
	name, _ := path[0].Name()
	block, field := f.config.Resource(address.Resource), f.field(address, path)
	if block == nil || f.config.Sketch || ignores(block, path) {
		return false
	}
	isWhole := field == f.field(address, path[:1])
	return isWhole && block.Body.Sets(name) || field != nil && !field.Computed && (field.Block == nil && isWhole || block.Body.Sets(name))
}

// repeatsOwn reports whether a value is tags_all saying again what tags does.
func (f *Finder) repeatsOwn(found *model.Change, name string, value Value) bool {
	return slices.ContainsFunc(provider.InheritedMaps, func(merged provider.Inherited) bool {
		own := model.Attribute(merged.Own).Join(value.Path[1:]...)
		return name == merged.Merged && same(found.Before.At(own), value.Was) && same(found.After.At(own), value.Now)
	})
}

// Since keeps what was changed by hand, and is not so already in an earlier plan.
func Since(earlier, now []Object) []Object {
	known := map[model.Instance]Object{}
	for _, object := range earlier {
		known[object.Address] = object
	}
	return slices.DeleteFunc(slices.Clone(now), func(object Object) bool {
		old, had := known[object.Address]
		isNew := func(value Value) bool { return !same(old.After.At(value.Path), value.Now) }
		return !object.ByHand() || had && old.Deleted() == object.Deleted() && !slices.ContainsFunc(object.Values, isNew)
	})
}

// Besides lists the elements of a collection that another does not have.
func Besides(collection, other cty.Value) (all []cty.Value) {
	var others []cty.Value
	for _, element := range model.Elements(other) {
		others = append(others, element)
	}
	for _, element := range model.Elements(collection) {
		if !slices.ContainsFunc(others, func(old cty.Value) bool { return same(old, element) }) {
			all = append(all, element)
		}
	}
	return all
}

// field is the innermost one on a path that the schema knows, or nil.
func (f *Finder) field(address model.Instance, path model.Path) (field *catalog.Field) {
	schema := f.schemaOf(address.Resource)
	for _, step := range path {
		if name, isName := step.Name(); isName && schema != nil && schema.Fields[name] != nil {
			field = schema.Fields[name]
			schema = field.Block
		}
	}
	return field
}
