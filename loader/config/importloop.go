package config

import (
	"slices"

	"planwalk/model"
)

// importLoop reports an import block that needs the very resource which waits for it:
//
//	import { to = a.b  id = a.b.name }
func (v validator) importLoop(block *Import, target model.Target) {
	search := needSearch{&Config{Root: v.module}, target.In(target.Module.Static()), map[need]bool{}}
	for _, argument := range []struct {
		name  string
		value Expression
	}{{"import id", block.ID}, {"import identity", block.identity}, {"for_each", block.ForEach}} {
		for _, ref := range References(argument.value) {
			if ref.Kind == ToResource && ref.Resource.In(model.Root) == search.wanted {
				v.fail(ref.Range, "Invalid "+argument.name+" argument", "%s has no value until it is imported, so its import block cannot read it.", search.wanted)
			} else if search.finds(model.Root, ref) {
				v.fail(ref.Range, "Cycle in an import block", "%s needs %s, which has no value until it is imported.", ref.Subject(), search.wanted)
			}
		}
	}
}

// needSearch looks for one resource among all that references need, directly or not.
type needSearch struct {
	within *Config
	wanted model.Resource
	seen   map[need]bool
}

type need struct {
	module          model.Module
	subject, member string
}

func (s needSearch) finds(address model.Module, refs ...Reference) bool {
	return slices.ContainsFunc(refs, func(ref Reference) bool {
		if ref.Kind == ToResource && ref.Resource.In(address) == s.wanted {
			return true
		}
		key := need{address, ref.Subject(), ref.Member()}
		if s.seen[key] {
			return false
		}
		s.seen[key] = true
		return s.findsBehind(address, ref)
	})
}

func (s needSearch) findsBehind(address model.Module, ref Reference) bool {
	module := s.within.Module(address)
	switch local, resource, call := module.Locals[ref.Name], module.Resources[ref.Resource], module.Calls[ref.Name]; {
	case ref.Kind == ToLocal && local != nil:
		return s.finds(address, References(local.Value)...)
	case ref.Kind == ToResource && resource != nil:
		_, repeater := resource.Argument()
		return s.finds(address, slices.Concat(resource.Body.References(), References(repeater), resource.DependsOn)...)
	case ref.Kind == ToVariable && !address.IsRoot():
		argument := s.within.Call(address).Arguments.Attribute(ref.Name)
		return argument != nil && s.finds(address.Parent(), References(argument.Value)...)
	case ref.Kind == ToModule && call != nil && call.Module != nil:
		output := call.Module.Outputs[ref.Member()]
		return output != nil && s.finds(address.Child(call.Name, model.NoKey), References(output.Value)...)
	}
	return false
}
