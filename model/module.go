package model

import (
	"cmp"
	"unique"
)

// Module is the address of a module instance; the zero value is the root.
// Steps are interned, so two addresses compare with == at any depth.
type Module struct{ step unique.Handle[moduleStep] }

type moduleStep struct {
	parent Module
	name   string
	key    Key
}

// Root is the root module.
var Root = Module{}

// Child is the instance with the given key of a module call inside m.
func (m Module) Child(name string, key Key) Module {
	return Module{unique.Make(moduleStep{m, name, key})}
}

// IsRoot reports whether m is the root module.
func (m Module) IsRoot() bool { return m == Root }

func (m Module) last() moduleStep {
	if m.IsRoot() {
		return moduleStep{}
	}
	return m.step.Value()
}

// Parent is the module that calls m. The root is its own parent.
func (m Module) Parent() Module { return m.last().parent }

// Name is the label of the module block that made m.
func (m Module) Name() string { return m.last().name }

// Key is m's key within its module block.
func (m Module) Key() Key { return m.last().key }

// Static drops every key: the address of the module block in the configuration.
func (m Module) Static() Module {
	if m.IsRoot() {
		return m
	}
	step := m.last()
	parent := step.parent.Static()
	if parent == step.parent && step.key == NoKey {
		return m
	}
	return parent.Child(step.name, NoKey)
}

// Lineage lists m's ancestors below the root, outermost first, and then m.
func (m Module) Lineage() []Module {
	lineage := make([]Module, m.depth())
	for i := len(lineage) - 1; i >= 0; i-- {
		lineage[i], m = m, m.Parent()
	}
	return lineage
}

func (m Module) depth() int {
	depth := 0
	for ; !m.IsRoot(); m = m.Parent() {
		depth++
	}
	return depth
}

// Contains reports whether other is m or lies inside it.
func (m Module) Contains(other Module) bool {
	for other != m && !other.IsRoot() {
		other = other.Parent()
	}
	return other == m
}

// String is Terraform's spelling, which is empty for the root.
func (m Module) String() string {
	if m.IsRoot() {
		return ""
	}
	step := m.last()
	return step.parent.Qualify("module." + step.name + step.key.String())
}

// Qualify prefixes the name of something inside m, such as "var.size".
func (m Module) Qualify(name string) string {
	if m.IsRoot() {
		return name
	}
	return m.String() + "." + name
}

// compare puts a module before those inside it, and siblings by name and key.
func (m Module) compare(other Module) int {
	if m == other {
		return 0
	}
	switch mine, theirs := m.depth(), other.depth(); {
	case mine > theirs:
		return cmp.Or(m.Parent().compare(other), 1)
	case mine < theirs:
		return cmp.Or(m.compare(other.Parent()), -1)
	}
	a, b := m.last(), other.last()
	return cmp.Or(a.parent.compare(b.parent), cmp.Compare(a.name, b.name), a.key.Compare(b.key))
}

// StandsForMany reports whether the instances of the module, or of one around it, are not known.
func (m Module) StandsForMany() bool {
	return !m.IsRoot() && (m.Key() == AnyKey || m.Parent().StandsForMany())
}
