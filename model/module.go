package model

import (
	"cmp"
	"strings"
	"sync"
	"sync/atomic"
)

// Module is the address of a module instance; the zero value is the root.
// Each address is made once, so two compare with == at any depth.
type Module struct{ node *moduleNode }

type moduleStep struct {
	parent Module
	name   string
	key    Key
}

// moduleNode keeps what follows from a step, since every resource in the module asks for it.
type moduleNode struct {
	moduleStep
	static   Module
	depth    int
	spelling atomic.Pointer[string]
}

var modules = struct {
	sync.Mutex
	byStep map[moduleStep]Module
}{byStep: map[moduleStep]Module{}}

// Root is the root module.
var Root = Module{}

// Child is the instance with the given key of a module call inside m.
func (m Module) Child(name string, key Key) Module {
	modules.Lock()
	defer modules.Unlock()
	return moduleAt(moduleStep{m, name, key})
}

func moduleAt(step moduleStep) Module {
	module, made := modules.byStep[step]
	if made {
		return module
	}
	step.name, step.key.name = strings.Clone(step.name), strings.Clone(step.key.name) // They may be cut from a whole file.
	module = Module{&moduleNode{moduleStep: step, depth: step.parent.depth() + 1}}
	modules.byStep[step] = module
	module.node.static = moduleAt(moduleStep{step.parent.Static(), step.name, NoKey})
	return module
}

// IsRoot reports whether m is the root module.
func (m Module) IsRoot() bool { return m.node == nil }

var rootNode moduleNode

func (m Module) last() *moduleNode { return cmp.Or(m.node, &rootNode) }

// Parent is the module that calls m. The root is its own parent.
func (m Module) Parent() Module { return m.last().parent }

// Name is the label of the module block that made m.
func (m Module) Name() string { return m.last().name }

// Key is m's key within its module block.
func (m Module) Key() Key { return m.last().key }

// Static drops every key: the address of the module block in the configuration.
func (m Module) Static() Module { return m.last().static }

// WithKeys is the address with each key as change gives it.
func (m Module) WithKeys(change func(Key) Key) Module {
	if m.IsRoot() {
		return m
	}
	parent, key := m.Parent().WithKeys(change), change(m.Key())
	if parent == m.Parent() && key == m.Key() {
		return m
	}
	return parent.Child(m.Name(), key)
}

// Lineage lists m's ancestors below the root, outermost first, and then m.
func (m Module) Lineage() []Module {
	lineage := make([]Module, m.depth())
	for i := len(lineage) - 1; i >= 0; i-- {
		lineage[i], m = m, m.Parent()
	}
	return lineage
}

func (m Module) depth() int { return m.last().depth }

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
	spelling := m.node.spelling.Load()
	if spelling == nil {
		spelling = new(m.Parent().Qualify("module." + m.Name() + m.Key().String()))
		m.node.spelling.Store(spelling)
	}
	return *spelling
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
	if a.parent != b.parent {
		return a.parent.compare(b.parent)
	}
	return cmp.Or(cmp.Compare(a.name, b.name), a.key.Compare(b.key))
}

// StandsForMany reports whether the instances of the module, or of one around it, are not known.
func (m Module) StandsForMany() bool {
	return !m.IsRoot() && (m.Key() == AnyKey || m.Parent().StandsForMany())
}
