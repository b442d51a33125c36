package eval

import (
	"iter"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/secret"
)

// moduleInstance holds all that has been evaluated in one instance of a module.
type moduleInstance struct {
	*Snapshot
	address model.Module
	config  *config.Module
	scope   *Scope
	// caller is where the module block's arguments are evaluated. It is nil for the root.
	caller *Scope

	variables, locals, outputs, wholeCalls memo[string, result]
	resources                              memo[model.ResourceName, result]
	expansions                             memo[string, *Expansion]
	providers                              memo[config.ProviderName, settings]
	children                               map[model.Module]*moduleInstance
	// invariants are the sub-expressions that are the same for every instance of a block.
	invariants map[config.Expression]invariant
}

func (s *Snapshot) newModule(address model.Module, module *config.Module, caller *Scope) *moduleInstance {
	m := &moduleInstance{Snapshot: s, address: address, config: module, caller: caller}
	m.scope = &Scope{module: m, each: cty.DynamicVal}
	return m
}

// module finds a module instance, or nil if it does not exist or its source is not at hand.
func (s *Snapshot) module(address model.Module) *moduleInstance {
	if address.IsRoot() {
		return s.root
	}
	parent := s.module(address.Parent())
	if parent == nil || parent.config.Calls[address.Name()] == nil {
		return nil
	}
	return parent.child(parent.config.Calls[address.Name()], address.Key())
}

func (m *moduleInstance) child(call *config.Call, key model.Key) *moduleInstance {
	address := m.address.Child(call.Name, key)
	if child, ok := m.children[address]; ok {
		return child
	}
	caller := m.expandCall(call).Scope(key)
	if caller == nil || call.Module == nil {
		return nil
	}
	if m.children == nil {
		m.children = map[model.Module]*moduleInstance{}
	}
	m.children[address] = m.newModule(address, call.Module, caller)
	return m.children[address]
}

// descendants yields the module instance and all inside it.
func (m *moduleInstance) descendants(yield func(*moduleInstance) bool) bool {
	if !yield(m) {
		return false
	}
	for _, call := range config.ByName(m.config.Calls) {
		for _, key := range m.expandCall(call).Keys {
			if child := m.child(call, key); child != nil && !child.descendants(yield) {
				return false
			}
		}
	}
	return true
}

func (s *Snapshot) allModules() iter.Seq[*moduleInstance] {
	return func(yield func(*moduleInstance) bool) { s.root.descendants(yield) }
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

func (m *moduleInstance) local(name string) result {
	local := m.config.Locals[name]
	if local == nil {
		return unknownBecause("the definition of local.%s is not at hand", name)
	}
	return m.locals.get(name, cyclic, func() result { return m.scope.evaluate(local.Value) })
}

func (m *moduleInstance) output(output *config.Output) result {
	return m.outputs.get(output.Name, cyclic, func() result {
		evaluated := m.scope.evaluate(output.Value)
		if output.Sensitive {
			m.Secrets.Add(secret.InOutput(evaluated.value)...)
			evaluated.value = evaluated.value.Mark(model.Sensitive)
		}
		if output.Ephemeral {
			evaluated.value = evaluated.value.Mark(model.Unstored)
		}
		return evaluated
	})
}

// call gives the value of a module reference, and the part of the traversal that is still to be followed.
// A reference to one output evaluates only that output: two modules may feed each other.
func (m *moduleInstance) call(ref config.Reference) (result, int) {
	call := m.config.Calls[ref.Name]
	switch {
	case call == nil:
		return unknownBecause("module.%s is not declared", ref.Name), 0
	case call.Module == nil:
		if assumed, used := m.assumedOutput(ref); used > 0 {
			return result{value: assumed}, used
		}
		return unknownBecause("%s is %s", m.address.Child(call.Name, model.NoKey), call.Missing), 0
	}
	if output := call.Module.Outputs[ref.Member()]; output != nil {
		if child := m.child(call, ref.Key()); child != nil {
			if ref.Key() == model.NoKey {
				return child.output(output), 1
			}
			return child.output(output), 2
		}
	}
	return m.wholeCalls.get(call.Name, cyclic, func() result {
		return m.expandCall(call).collect(func(key model.Key) result { return m.child(call, key).allOutputs() })
	}), 0
}

func (m *moduleInstance) allOutputs() result {
	var all result
	values := map[string]cty.Value{}
	for name, output := range config.ByName(m.config.Outputs) {
		one := m.output(output)
		values[name], all.doubt = one.value, all.doubt.or(one.doubt)
	}
	all.value = cty.ObjectVal(values)
	return all
}

// resource gives the value of a whole block: one object, or a tuple or map of them.
func (m *moduleInstance) resource(name model.ResourceName) result {
	block := m.config.Resources[name]
	if block == nil {
		return unknownBecause("%s is not declared", name)
	}
	return m.resources.get(name, cyclic, func() result {
		expansion := m.expandResource(block)
		return expansion.collect(func(key model.Key) result {
			if name.Mode == model.Ephemeral {
				expansion.Scope(key).arguments(block.Body)
				opened := unknownBecause("%s is opened only while Terraform runs", name)
				return result{opened.value.Mark(model.Unstored), opened.doubt}
			}
			instance := name.In(m.address).Instance(key)
			return m.withAssumptions(instance, m.objects.object(instance, block, expansion.Scope(key)))
		})
	})
}
