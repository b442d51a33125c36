package exercise

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
)

// scope is what a goal's expression can read. docs/development/course.md lists it.
func scope(code *config.Config, s scenario, plain, o *outcome) *hcl.EvalContext {
	names := map[string]cty.Value{
		"given": settled(cty.ObjectVal(s.given)), "outputs": cty.ObjectVal(o.outputs), "formatted": cty.BoolVal(o.formatted),
		"objects":   o.where(model.Creates|model.Deletes|model.Forgets, "create", "update", "replace", "no-op"),
		"created":   o.where(model.Creates, "create"),
		"updated":   o.where(model.Updates, "update"),
		"replaced":  o.where(model.Replaces, "replace"),
		"destroyed": o.where(model.Deletes|model.Replaces, "delete", "replace"),
		"forgotten": o.where(model.Forgets, "forget"),
		"changed":   o.where(model.AnyVerb, "create", "update", "replace", "delete", "forget"),
		"printed":   cty.StringVal(o.printed), "printed_by_default": cty.StringVal(plain.printed), "provisioners": provisionersOf(code.Root),
		"backend": backendOf(code.Root),
		"variables": describe(code.Root.Variables, func(v *config.Variable) map[string]cty.Value {
			return map[string]cty.Value{"sensitive": cty.BoolVal(v.Sensitive), "ephemeral": cty.BoolVal(v.Ephemeral)}
		}),
		"providers": describe(code.Root.Requirements, func(r *config.Requirement) map[string]cty.Value {
			return map[string]cty.Value{"source": cty.StringVal(r.Source), "version": cty.StringVal(config.ProviderConstraint(r.Version))}
		}),
		"modules": describe(code.Root.Calls, func(c *config.Call) map[string]cty.Value {
			return map[string]cty.Value{"source": cty.StringVal(c.Source), "version": cty.StringVal(c.Version)}
		}),
	}
	context := (&hcl.EvalContext{Functions: functions()}).NewChild()
	context.Variables, context.Functions = names, map[string]function.Function{"reads": readsFunction(code.Root)}
	return context
}

// where lists the objects with some verbs. It is unknown if an action that is in doubt could alter the list.
func (o *outcome) where(alter model.Verbs, verbs ...string) cty.Value {
	var found []cty.Value
	for _, object := range o.objects {
		if object.could&alter != 0 {
			return cty.DynamicVal
		}
		if slices.Contains(verbs, object.verb) {
			found = append(found, object.value())
		}
	}
	if o.hidden&alter != 0 {
		return cty.DynamicVal
	}
	return cty.TupleVal(found)
}

func (o object) value() cty.Value {
	var needs []cty.Value
	for _, name := range o.needs {
		needs = append(needs, cty.StringVal(name))
	}
	importID := cty.StringVal(o.importID)
	if o.byIdentity {
		importID = cty.UnknownVal(cty.String)
	}
	return cty.ObjectVal(map[string]cty.Value{
		"address": cty.StringVal(o.address.String()), "block": cty.StringVal(o.address.Block().String()), "type": cty.StringVal(o.address.Type),
		"module": cty.StringVal(o.address.Module.String()), "moved_from": cty.StringVal(o.movedFrom), "import_id": importID,
		"created_first": cty.BoolVal(o.createdFirst), "values": o.values, "needs": cty.TupleVal(needs),
	})
}

func describe[T any](declared map[string]T, attributes func(T) map[string]cty.Value) cty.Value {
	described := map[string]cty.Value{}
	for name, one := range declared {
		described[name] = cty.ObjectVal(attributes(one))
	}
	return cty.ObjectVal(described)
}

// backendOf is empty unless every setting is a constant, since Terraform refuses any other.
func backendOf(root *config.Module) cty.Value {
	if root.Backend == nil || len(root.Backend.Labels) == 0 {
		return cty.EmptyObjectVal
	}
	settings := map[string]cty.Value{"type": cty.StringVal(root.Backend.Labels[0])}
	for _, attribute := range root.Backend.Body.Attributes {
		value, faults := attribute.Value.Value(nil)
		if faults.HasErrors() {
			return cty.EmptyObjectVal
		}
		settings[attribute.Name] = value
	}
	return cty.ObjectVal(settings)
}

// functions are Terraform's, and allows(CONSTRAINT, VERSION).
var functions = sync.OnceValue(func() map[string]function.Function {
	all := map[string]function.Function{"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "allows": function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.String}, {Type: cty.String}}, Type: function.StaticReturnType(cty.Bool),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			verdicts, err := config.ResolveVersions(args[0].AsString(), []string{args[1].AsString()})
			return cty.BoolVal(err == nil && verdicts[0].Allowed), err
		},
	})}
	table := funcs.New(model.Terraform, nil)
	for _, name := range table.Names() {
		if _, has := all[name]; !has {
			all[name] = function.New(&function.Spec{
				VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true}, Type: function.StaticReturnType(cty.DynamicPseudoType),
				Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return table.Call(name, args) },
			})
		}
	}
	return all
})
