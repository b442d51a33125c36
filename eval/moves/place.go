package moves

import (
	"slices"

	"planwalk/model"
)

// spot is an address as a list of steps, any of which may have model.AnyKey. Only the last can be a resource.
type spot []step

type step struct {
	module   string
	resource model.ResourceName
	key      model.Key
}

func moduleSpot(module model.Module) spot {
	var p spot
	for _, ancestor := range module.Lineage() {
		p = append(p, step{module: ancestor.Name(), key: ancestor.Key()})
	}
	return p
}

func instanceSpot(address model.Instance) spot {
	return append(moduleSpot(address.Module), step{resource: address.ResourceName, key: address.Key})
}

func targetSpot(target model.Target) spot {
	if target.IsModule {
		return moduleSpot(target.Module)
	}
	return instanceSpot(target.Instance)
}

func (p spot) instance() model.Instance {
	module := model.Root
	for _, s := range p.module() {
		module = module.Child(s.module, s.key)
	}
	return p.last().resource.In(module).Instance(p.last().key)
}

func (p spot) last() *step { return &p[len(p)-1] }

// module is the spot without any resource at its end.
func (p spot) module() spot {
	if p.last().module == "" {
		return p[:len(p)-1]
	}
	return p
}

// isWhole reports whether the spot is a block with all of its instances.
func (p spot) isWhole() bool { return p.last().key == model.AnyKey }

// is reports whether the two can be the same place.
func (p spot) is(other spot) bool {
	return slices.EqualFunc(p, other, func(a, b step) bool {
		return a.module == b.module && a.resource == b.resource && (a.key == b.key || a.key == model.AnyKey || b.key == model.AnyKey)
	})
}

func (p spot) hasPrefix(prefix spot) bool {
	return len(p) >= len(prefix) && p[:len(prefix)].is(prefix)
}

// within reports whether the spot is a part of the other, and not all of it.
func (p spot) within(other spot) bool {
	return p.hasPrefix(other) && (len(p) > len(other) || other.isWhole() && !p.isWhole())
}
