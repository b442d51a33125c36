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
}

// Deleted reports whether the object is gone.
func (o Object) Deleted() bool { return o.Actions.Is(model.Delete) }

// Matters reports whether someone changed the object, or the plan turns on what differs in it.
func (o Object) Matters() bool { return o.Deleted() || len(o.Values) > 0 }

// Value is a part of an object that differs from the state.
type Value struct {
	Path     model.Path
	Was, Now cty.Value
	// Undone says that the apply overwrites it.
	Undone bool
	// Access says that it decides who may do what.
	Access bool
}

// Finder looks at one plan.
type Finder struct {
	Perpetual *perpetual.Finder
	plan      *model.Plan
	config    *config.Config
	schemaOf  func(model.Resource) *catalog.Schema
	planned   map[model.Instance]*model.Change
}

// New returns a finder.
func New(plan *model.Plan, c *config.Config, schemaOf func(model.Resource) *catalog.Schema) *Finder {
	f := &Finder{perpetual.New(plan), plan, c, schemaOf, map[model.Instance]*model.Change{}}
	if len(plan.Drift) > 0 {
		for _, change := range plan.Changes {
			if change.Deposed == "" {
				f.planned[change.Address] = change
			}
		}
	}
	return f
}

// Split parts the plan's drift into what matters and the rest.
func (f *Finder) Split() (matters, rest []Object) {
	for _, found := range f.plan.Drift {
		if object := f.Of(found); object.Matters() {
			matters = append(matters, object)
		} else {
			rest = append(rest, object)
		}
	}
	return matters, rest
}

// Of weighs one entry of the plan's drift.
func (f *Finder) Of(found *model.Change) Object {
	object, planned := Object{Change: found}, f.planned[found.Address]
	if object.Deleted() {
		object.Restored = planned != nil && planned.Actions.Has(model.Create)
		return object
	}
	for _, path := range f.differences(found) {
		name, _ := path[0].Name()
		value := Value{Path: path, Was: found.Before.At(path), Now: found.After.At(path), Access: provider.DecidesAccess(found.Address.Type, name)}
		if planned != nil && (planned.Actions.Is(model.Update) || planned.Actions.Replaces()) {
			after := planned.After.At(path)
			value.Undone = after.IsKnown() && !same(after, value.Now)
		}
		if !same(value.Was, value.Now) && f.counts(found, name, value) {
			object.Values = append(object.Values, value)
		}
	}
	return object
}

// differences goes down through maps and single blocks. In a longer list or a set, an index may stand for another element.
func (f *Finder) differences(found *model.Change) (paths []model.Path) {
	for _, path := range model.Differences(model.Differing(found.Before, found.After)) {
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
	case !written && perpetual.Mirrors(address.Type, name) && onlyLost(value):
		return false
	case value.Undone || value.Access:
		return true
	case slices.ContainsFunc(slices.Concat(f.plan.Relevant[address], f.plan.Relevant[address.Instance(model.NoKey)]), value.Path.Overlaps):
		return true // As in Terraform: a change reads it.
	case block != nil && (block.IgnoreAll || slices.ContainsFunc(block.IgnoreChanges, value.Path.HasPrefix)):
		return false
	}
	return f.isSettable(address, value.Path)
}

// repeatsOwn reports whether a value is tags_all saying again what tags does.
func (f *Finder) repeatsOwn(found *model.Change, name string, value Value) bool {
	return slices.ContainsFunc(provider.InheritedMaps, func(merged provider.Inherited) bool {
		own := model.Attribute(merged.Own).Join(value.Path[1:]...)
		return name == merged.Merged && same(found.Before.At(own), value.Was) && same(found.After.At(own), value.Now)
	})
}

func onlyLost(value Value) bool {
	for _, element := range model.Elements(value.Now) {
		kept := false
		for _, old := range model.Elements(value.Was) {
			kept = kept || same(old, element)
		}
		if !kept {
			return false
		}
	}
	return model.HasElements(value.Now) && model.IsSequence(value.Now.Type())
}

// isSettable is false for what only the cloud can set, such as an etag. With no schema, anything may be.
func (f *Finder) isSettable(address model.Instance, path model.Path) bool {
	schema := f.schemaOf(address.Resource)
	for _, step := range path {
		name, isName := step.Name()
		if !isName || schema == nil {
			continue
		}
		field := schema.Fields[name]
		if field == nil {
			break
		} else if field.Computed && !field.Optional {
			return false
		}
		schema = field.Block
	}
	return true
}
