package predict

import (
	"cmp"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/provider"
)

// ignores reports whether ignore_changes covers all of an argument.
func (p *proposal) ignores(name string) bool {
	return p.block.IgnoreAll || slices.ContainsFunc(p.block.IgnoreChanges, model.Attribute(name).HasPrefix)
}

func (p *proposal) ignoresPartOf(name string) bool {
	return slices.ContainsFunc(p.block.IgnoreChanges, model.Attribute(name).Overlaps)
}

// ignoringChanges returns the arguments with those in ignore_changes as they are in state. Only a step that fits the
// value's type reaches inside it:
//
//	ignore_changes = [tags]          all of tags
//	ignore_changes = [tags["Name"]]  that key
//	ignore_changes = [tags.Name]     nothing, since tags is a map
func (p *proposal) ignoringChanges(before cty.Value) map[string]cty.Value {
	if p.block.IgnoreAll {
		return eval.AttributesOf(before)
	}
	kept := maps.Clone(p.given.Values)
	for _, path := range p.block.IgnoreChanges {
		name, _ := path[0].Name()
		given, was := cmp.Or(kept[name], model.Null), path[:1].In(before)
		byKey := slices.ContainsFunc(p.block.IgnoredKeys, func(key model.Path) bool { return slices.Equal(key, path) })
		inMap := len(path) > 1 && path[1:len(path)-1].In(cmp.Or(p.given.Values[name], model.Null)).Type().IsMapType()
		switch {
		case len(path) == 1:
			kept[name] = was
		case inMap && !byKey: // tags.Name does not reach a key of a map.
		case inMap || p.block.Type != provider.Builtin:
			kept[name] = ignoringPart(given, was, path[1:])
		case byKey: // In terraform_data, ["key"] stands for the whole of anything but a map.
			kept[name] = ignoringShared(given, was, path[1:len(path)-1])
		default:
			kept[name] = ignoringShared(given, was, path[1:])
		}
	}
	return kept
}

func ignoringPart(given, was cty.Value, path model.Path) cty.Value {
	switch {
	case given.IsNull() && len(path) == 1 && !path.In(was).IsNull():
		return eval.Graft(cty.EmptyObjectVal, was, []model.Path{path})
	case model.HasElements(path[:len(path)-1].In(given)):
		return eval.Graft(given, was, []model.Path{path})
	}
	return given
}

// ignoringShared ignores a part only if both values have it.
func ignoringShared(given, was cty.Value, path model.Path) cty.Value {
	if hasPath(given, path) && hasPath(was, path) {
		return eval.Graft(given, was, []model.Path{path})
	}
	return given
}

func hasPath(value cty.Value, path model.Path) bool {
	if len(path) == 0 {
		return true
	}
	for key, element := range model.Elements(value) {
		if key == path[0] {
			return hasPath(element, path[1:])
		}
	}
	return false
}
