package eval

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// Scope is a place where expressions are evaluated: a module instance, or one instance of a block in it.
type Scope struct {
	In   *Module
	key  model.Key
	Each cty.Value
	// expansion is what the key comes from. It is nil outside a repeated block.
	expansion *Expansion
	// entry is what the instance is made from, where its key or its being there turns on a token. Otherwise it is nil.
	entry *term.Entry
	self  cty.Value
	// names holds the iterators of enclosing dynamic blocks and for expressions, or a template's variables.
	names *hcl.EvalContext
}

// scopes are those of a block's instances. There is one for each block in each module instance, so a map apiece would weigh much.
type scopes struct{ sorted []*Scope }

func (s *scopes) search(key model.Key) (int, bool) {
	return slices.BinarySearchFunc(s.sorted, key, func(sc *Scope, key model.Key) int { return sc.key.Compare(key) })
}

func (s *scopes) find(key model.Key) *Scope {
	if at, found := s.search(key); found {
		return s.sorted[at]
	}
	return nil
}

func (s *scopes) add(sc *Scope) {
	if last := len(s.sorted) - 1; last < 0 || s.sorted[last].key.Compare(sc.key) < 0 {
		s.sorted = append(s.sorted, sc)
	} else if at, found := s.search(sc.key); found {
		s.sorted[at] = sc
	} else {
		s.sorted = slices.Insert(s.sorted, at, sc)
	}
}

// ModuleScope is where a module instance's locals and outputs are evaluated. It is nil if there is no such instance.
func (s *Snapshot) ModuleScope(module model.Module) *Scope {
	if m := s.ModuleAt(module); m != nil {
		return m.Scope
	}
	return nil
}

// InstanceScope is where a resource instance's body is evaluated. It is nil if there is no such instance.
func (s *Snapshot) InstanceScope(instance model.Instance) *Scope {
	if expansion := s.ExpandResource(instance.Resource); expansion != nil {
		return expansion.Scope(instance.Key)
	}
	return nil
}

// Caller is where the arguments of the scope's module are evaluated. It is nil in the root module.
func (sc *Scope) Caller() *Scope { return sc.In.Caller }

// Module is the address of the module instance that the scope is in.
func (sc *Scope) Module() model.Module { return sc.In.Address }

// Snapshot is the evaluation that the scope belongs to.
func (sc *Scope) Snapshot() *Snapshot { return sc.In.Snapshot }

// Key is the scope's count index or for_each key.
func (sc *Scope) Key() model.Key { return sc.key }

// ForEach is the for_each that the scope is an instance of, or nil.
func (sc *Scope) ForEach() config.Expression {
	if sc.expansion == nil {
		return nil
	}
	return sc.expansion.ForEach
}

// With returns a scope in which a name, such as a dynamic block's iterator, has a value.
func (sc *Scope) With(name string, value cty.Value) *Scope {
	inner := *sc
	inner.names = sc.names.NewChild()
	inner.names.Variables = map[string]cty.Value{name: value}
	return &inner
}

// WithSelf returns a scope for provisioners and postconditions, in which self is the given object.
func (sc *Scope) WithSelf(self cty.Value) *Scope {
	inner := *sc
	inner.self = self
	return &inner
}

// Value evaluates an expression. What cannot be evaluated is unknown, and is not reported as a fault.
func (sc *Scope) Value(expression config.Expression) cty.Value {
	value, _ := sc.NewRun().Top(expression)
	return value
}

// Referenced is the value of what a reference names, before its keys and attributes are followed.
func (sc *Scope) Referenced(ref config.Reference) cty.Value {
	ref.Rest = nil
	named, _ := sc.resolve(ref)
	return named.Value
}

// Evaluate is Value for the configuration's own needs: faults are reported, and doubt is kept.
func (sc *Scope) Evaluate(expression config.Expression) Result {
	r := &run{Scope: sc, counts: true}
	value, diags := r.Top(expression)
	sc.In.steps += r.steps - allowance
	if diags.HasErrors() {
		r.doubt = r.doubt.Or(Doubt{Reason: "an expression that it needs cannot be evaluated"})
	}
	sc.report(sc.withoutSecrets(expression, "", diags)...)
	if !r.doubt.Hard && (r.doubt.Reason != "" || r.doubt.presumed != "") && value.IsWhollyKnown() {
		return Result{Value: value}
	}
	return Result{value, r.doubt}
}

// resolve gives the value that a reference names, and how many steps of its Rest that has used up.
func (sc *Scope) resolve(ref config.Reference) (Result, int) {
	m := sc.In
	switch ref.Kind {
	case config.ToVariable:
		return m.Input(ref.Name), 0
	case config.ToLocal:
		return m.Local(ref.Name), 0
	case config.ToWrapper:
		return m.wrapperName(ref.Name), 0
	case config.ToResource:
		return m.Resource(ref.Resource), 0
	case config.ToModule:
		return m.call(ref)
	case config.ToCount, config.ToEach:
		return sc.repetition(ref), 0
	case config.ToSelf:
		if sc.self != cty.NilVal {
			return Result{Value: sc.self}, 0
		}
	case config.ToPath, config.ToTerraform:
		if ref.Subject() == "terraform.workspace" {
			return m.workspace(), 0
		} else if value, ok := m.setting(ref.Subject()); ok {
			return Result{Value: value}, 0
		}
	}
	return UnknownBecause("%s has no value here", ref.Subject()), 0
}

func (sc *Scope) repetition(ref config.Reference) Result {
	if sc.entry != nil && ref.Name != "value" {
		return Result{Value: sc.entry.Key}
	}
	if sc.key == model.NoKey || sc.key == model.AnyKey && sc.entry == nil {
		return UnknownBecause("the instances of its block are not known")
	}
	if ref.Name == "value" && sc.expansion != nil {
		return Result{sc.Each, sc.expansion.Doubt}
	} else if ref.Name == "value" {
		return Result{Value: sc.Each}
	}
	return Result{Value: sc.key.Value()}
}

func (m *Module) setting(name string) (cty.Value, bool) {
	switch name {
	case "path.module":
		return cty.StringVal(m.Declared.Dir), !m.Config.Sketch
	case "path.root":
		return cty.StringVal("."), true
	case "path.cwd":
		if m.Config.Files != nil {
			return cty.StringVal(m.Config.Files.Abs(cmp.Or(m.Cwd, "."))), true
		}
	case "terraform.applying":
		return m.ephemeral(cty.False), true
	}
	return cty.NilVal, false
}

// Object is the value of the instance of a block that the scope belongs to.
func (sc *Scope) Object(block *config.Resource) cty.Value {
	whole := sc.In.Resource(block.ResourceName).Value
	if sc.expansion != nil && sc.expansion.values != nil {
		return sc.expansion.values[sc.key]
	}
	if block.Count == nil && block.ForEach == nil {
		return whole
	}
	return model.Path{sc.key}.In(whole)
}

// EachScope is a scope in which each has a key and a value, for a block that makes no instances.
func (m *Module) EachScope(key model.Key, each cty.Value) *Scope {
	return &Scope{In: m, key: key, Each: each}
}

// When is the condition under which the scope's instance exists, given that its module does.
func (sc *Scope) When() cty.Value {
	if sc.entry == nil {
		return cty.True
	}
	return sc.entry.When
}

// mayNotExist reports whether the scope's instance, or a module around it, may be none that Terraform evaluates.
func (sc *Scope) mayNotExist() bool {
	return sc.entry != nil || sc.In.Caller != nil && (sc.In.Caller.key == model.AnyKey || sc.In.Caller.mayNotExist())
}
