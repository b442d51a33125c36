package config

import (
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/model"
)

// Module finds the module behind an address, whatever its keys. It is nil if there is none at hand.
func (c *Config) Module(address model.Module) *Module {
	if address.IsRoot() {
		return c.Root
	}
	if call := c.Call(address); call != nil {
		return call.Module
	}
	return nil
}

// Call finds the module block behind an address, or nil.
func (c *Config) Call(address model.Module) *Call {
	if address.IsRoot() {
		return nil
	}
	if parent := c.Module(address.Parent()); parent != nil {
		return parent.Calls[address.Name()]
	}
	return nil
}

// Resource finds the block behind an address, or nil.
func (c *Config) Resource(address model.Resource) *Resource {
	if module := c.Module(address.Module); module != nil {
		return module.Resources[address.ResourceName]
	}
	return nil
}

// Modules yields every module at hand under its static address: callers first, siblings by name.
func (c *Config) Modules() iter.Seq2[model.Module, *Module] {
	return func(yield func(model.Module, *Module) bool) { c.Root.walk(model.Root, yield) }
}

func (m *Module) walk(address model.Module, yield func(model.Module, *Module) bool) bool {
	if !yield(address, m) {
		return false
	}
	for name, call := range ByName(m.Calls) {
		if call.Module != nil && !call.Module.walk(address.Child(name, model.NoKey), yield) {
			return false
		}
	}
	return true
}

// SortedResources lists the module's resources in the order of their addresses.
func (m *Module) SortedResources() []*Resource {
	return slices.SortedFunc(maps.Values(m.Resources), func(a, b *Resource) int {
		return a.Compare(b.ResourceName)
	})
}

// ByName yields a map's entries in a fixed order.
func ByName[T any](entries map[string]T) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		names := slices.AppendSeq(make([]string, 0, len(entries)), maps.Keys(entries))
		slices.Sort(names)
		for _, name := range names {
			if !yield(name, entries[name]) {
				return
			}
		}
	}
}

// RemovedBlock finds the removed block that covers an instance, or nil.
func (c *Config) RemovedBlock(instance model.Instance) *Removed {
	for owner := instance.Module.Static(); ; owner = owner.Parent() {
		if module := c.Module(owner); module != nil {
			for _, removed := range module.removed {
				if removed.from.Within(owner).Covers(instance) {
					return removed
				}
			}
		}
		if owner.IsRoot() {
			return nil
		}
	}
}

// Expressions yields the expression of every local, output, module argument and resource argument of the module.
func (m *Module) Expressions() iter.Seq[Expression] {
	return func(yield func(Expression) bool) {
		all := &Body{Attributes: slices.Collect(maps.Values(m.Locals))}
		for _, output := range m.Outputs {
			all.Attributes = append(all.Attributes, &Attribute{Value: output.Value})
		}
		for _, call := range m.Calls {
			all.Blocks = append(all.Blocks, &Block{Body: call.Arguments})
		}
		for _, resource := range m.Resources {
			all.Blocks = append(all.Blocks, &Block{Body: resource.Body})
		}
		all.walk(yield)
	}
}

// Text is the source of a range, or "" if the file is not at hand.
func (c *Config) Text(r hcl.Range) string { return string(r.SliceBytes(c.Sources[r.Filename])) }

// WithoutDefaults is the configuration as it would be if some root variables had no default.
func (c *Config) WithoutDefaults(of func(name string) bool) *Config {
	open, root := *c, *c.Root
	open.Root, root.Variables = &root, map[string]*Variable{}
	for name, variable := range c.Root.Variables {
		if root.Variables[name] = new(*variable); of(name) {
			root.Variables[name].Default = nil
		}
	}
	return &open
}
