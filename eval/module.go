package eval

import (
	"iter"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// Module holds all that has been evaluated in one instance of a module.
type Module struct {
	*Snapshot
	Address  model.Module
	Declared *config.Module
	Scope    *Scope
	// Caller is where the module block's arguments are evaluated. It is nil for the root.
	Caller *Scope

	variables, locals, outputs, wholeCalls memo.Map[string, Result]
	resources                              memo.Map[model.ResourceName, Result]
	expansions                             memo.Map[string, *Expansion]
	children                               map[model.Module]*Module
	// invariants are the sub-expressions that are the same for every instance of a block.
	invariants map[config.Expression]invariant
}

func (s *Snapshot) newModule(address model.Module, module *config.Module, caller *Scope) *Module {
	m := &Module{Snapshot: s, Address: address, Declared: module, Caller: caller}
	m.Scope = &Scope{In: m, Each: cty.DynamicVal}
	return m
}

// ModuleAt finds a module instance, or nil if it does not exist or its source is not at hand.
func (s *Snapshot) ModuleAt(address model.Module) *Module {
	if address.IsRoot() {
		return s.RootModule
	}
	parent := s.ModuleAt(address.Parent())
	if parent == nil || parent.Declared.Calls[address.Name()] == nil {
		return nil
	}
	return parent.Child(parent.Declared.Calls[address.Name()], address.Key())
}

func (m *Module) Child(call *config.Call, key model.Key) *Module {
	address := m.Address.Child(call.Name, key)
	if child, ok := m.children[address]; ok {
		return child
	}
	caller := m.ExpandCall(call).Scope(key)
	if caller == nil || call.Module == nil {
		return nil
	}
	if m.children == nil {
		m.children = map[model.Module]*Module{}
	}
	m.children[address] = m.newModule(address, call.Module, caller)
	return m.children[address]
}

// descendants yields the module instance and all inside it.
func (m *Module) descendants(yield func(*Module) bool) bool {
	if !yield(m) {
		return false
	}
	for _, call := range config.ByName(m.Declared.Calls) {
		for _, key := range m.ExpandCall(call).Keys {
			if child := m.Child(call, key); child != nil && !child.descendants(yield) {
				return false
			}
		}
	}
	return true
}

func (s *Snapshot) AllModules() iter.Seq[*Module] {
	return func(yield func(*Module) bool) { s.RootModule.descendants(yield) }
}

// ModuleInstances lists the instances of a module block, across all instances of its callers.
func (s *Snapshot) ModuleInstances(static model.Module) []model.Module {
	if static.IsRoot() {
		return []model.Module{model.Root}
	}
	var instances []model.Module
	for _, parent := range s.ModuleInstances(static.Parent()) {
		if expansion := s.ExpandCall(parent, static.Name()); expansion != nil {
			for _, key := range expansion.Keys {
				instances = append(instances, parent.Child(static.Name(), key))
			}
		}
	}
	return instances
}

func (m *Module) Local(name string) Result {
	local := m.Declared.Locals[name]
	if local == nil {
		return UnknownBecause("the definition of local.%s is not at hand", name)
	}
	return m.locals.Get(name, cyclic, func() Result { return m.Scope.Evaluate(local.Value) })
}

func (m *Module) Output(output *config.Output) Result {
	return m.outputs.Get(output.Name, cyclic, func() Result {
		declared := declaredType{output.Type, output.TypeDefaults, "output." + output.Name, "Invalid output value", output.Sensitive || output.Ephemeral}
		evaluated := m.typed(declared, m.Scope.Evaluate(output.Value), output.Value.Range())
		if output.Sensitive {
			m.Secrets.Add(secret.InOutput(evaluated.Value)...)
			evaluated.Value = evaluated.Value.Mark(model.Sensitive)
		}
		if output.Ephemeral {
			evaluated.Value = m.ephemeral(evaluated.Value)
		}
		return evaluated
	})
}

// call gives the value of a module reference, and the part of the traversal that is still to be followed.
// A reference to one output evaluates only that output: two modules may feed each other.
func (m *Module) call(ref config.Reference) (Result, int) {
	call := m.Declared.Calls[ref.Name]
	switch {
	case call == nil:
		return UnknownBecause("module.%s is not declared", ref.Name), 0
	case call.Module == nil:
		if assumed, used := m.assumedOutput(ref); used > 0 {
			return Result{Value: assumed}, used
		}
		return m.absentCall(call), 0
	}
	if output := call.Module.Outputs[ref.Member()]; output != nil {
		if child := m.Child(call, ref.Key()); child != nil {
			if ref.Key() == model.NoKey {
				return child.Output(output), 1
			}
			return child.Output(output), 2
		}
	}
	return m.wholeCalls.Get(call.Name, cyclic, func() Result {
		return m.ExpandCall(call).collect(func(key model.Key) Result { return m.Child(call, key).allOutputs() })
	}), 0
}

func (m *Module) allOutputs() Result {
	var all Result
	values := map[string]cty.Value{}
	for name, output := range config.ByName(m.Declared.Outputs) {
		one := m.Output(output)
		values[name], all.Doubt = one.Value, all.Doubt.Or(one.Doubt)
	}
	all.Value = cty.ObjectVal(values)
	return all
}

// Resource gives the value of a whole block: one object, or a tuple or map of them.
func (m *Module) Resource(name model.ResourceName) Result {
	block := m.Declared.Resources[name]
	if block == nil {
		return UnknownBecause("%s is not declared", name)
	}
	return m.resources.Get(name, cyclic, func() Result {
		expansion := m.ExpandResource(block)
		return expansion.collect(func(key model.Key) Result {
			if name.Mode == model.Ephemeral {
				expansion.Scope(key).ArgumentsOf(block.Body)
				opened := m.outside(term.Term{Source: term.Lookup, Name: name.In(m.Address).String()}, name.String()+" is opened only while Terraform runs")
				return Result{m.ephemeral(opened.Value), opened.Doubt}
			}
			instance := name.In(m.Address).Instance(key)
			return m.withAssumptions(instance, m.objects.Object(instance, block, expansion.Scope(key)))
		})
	})
}
