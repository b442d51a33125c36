package eval

import (
	"planwalk/loader/config"
	"planwalk/model"
)

// Definition is the expression that a reference stands for.
type Definition struct {
	Scope      *Scope
	Expression config.Expression
	// Path is what is read of the expression's value.
	Path model.Path
	// Name is what Module calls it: "local.name", "var.size", or an output's own name.
	Module model.Module
	Name   string
	// Secret says that it is declared one.
	Secret bool
}

// Define follows a reference one hop: to what gives a local, a module's variable, an output, each.value or a wrapper's name its value.
// path is all that is read of it, the reference's own steps included. It reports false for any other reference.
func Define(scope *Scope, ref config.Reference, path model.Path) (Definition, bool) {
	m := scope.In
	d := Definition{Scope: m.Scope, Path: path, Module: m.Address, Name: ref.Subject()}
	switch variable, e := m.Declared.Variables[ref.Name], scope.expansion; {
	case ref.Kind == config.ToLocal:
		d.Expression = ValueOf(m.Declared.Locals[ref.Name])
	case ref.Kind == config.ToWrapper && m.Config.Wrapper() != nil:
		d.Expression = m.Config.Wrapper().Define(ref.Name)
	case ref.Kind == config.ToVariable && m.Caller == nil && variable != nil:
		d.Expression, d.Secret = m.passed(ref.Name), variable.IsSecret()
	case ref.Kind == config.ToVariable && m.Caller != nil && variable != nil:
		if d.Expression, d.Secret = variable.Default, variable.IsSecret(); m.Argument(ref.Name) != nil {
			d.Scope, d.Expression = m.Caller, m.Argument(ref.Name)
		}
	case ref.Kind == config.ToEach && ref.Name == "value" && e != nil && model.IsMapping(e.Value.Type()): // In a set, the value is the key.
		d.Expression, d.Path = e.ForEach, model.Path{scope.key}.Join(path...)
	case ref.Kind == config.ToModule && m.Declared.Calls[ref.Name] != nil:
		key, path := SplitKey(m.Declared.Calls[ref.Name].Repetition, path)
		if child := m.Child(m.Declared.Calls[ref.Name], key); child != nil && len(path) > 0 {
			name, _ := path[0].Name()
			if output := child.Declared.Outputs[name]; output != nil {
				d = Definition{child.Scope, output.Value, path[1:], child.Address, name, output.Sensitive}
			}
		}
	}
	return d, d.Expression != nil
}

// SplitKey takes the instance key off the front of a path into a block's value.
func SplitKey(repetition config.Repetition, path model.Path) (model.Key, model.Path) {
	switch {
	case repetition.Count == nil && repetition.ForEach == nil:
		return model.NoKey, path
	case len(path) == 0:
		return model.AnyKey, nil
	}
	return path[0], path[1:]
}
