package config

import (
	"fmt"
	"maps"
	"slices"

	"planwalk/display"
	"planwalk/model"
)

// validator finds the faults of one module that show without evaluating it.
type validator struct {
	*Config
	module *Module
}

// context is what a block offers to its expressions beyond the module's names.
type context struct {
	Repetition
	self bool
}

func (v validator) validate() {
	for _, local := range ByName(v.module.Locals) {
		v.references(References(local.Value), context{})
	}
	for _, variable := range ByName(v.module.Variables) {
		v.conditions(variable.Validations, context{})
	}
	for _, output := range ByName(v.module.Outputs) {
		v.references(slices.Concat(References(output.Value), output.DependsOn), context{})
		v.conditions(output.Conditions, context{})
	}
	for _, resource := range v.module.SortedResources() {
		v.resource(resource)
	}
	for _, call := range ByName(v.module.Calls) {
		v.call(call)
	}
	for _, provider := range v.module.Providers {
		v.references(provider.Body.References(), context{Repetition: Repetition{ForEach: provider.ForEach}})
	}
}

func (v validator) resource(resource *Resource) {
	_, repeater := resource.Argument()
	v.references(slices.Concat(References(repeater), resource.DependsOn), context{})
	inside := context{Repetition: resource.Repetition}
	v.references(resource.Body.References(), inside)
	for _, trigger := range resource.ReplaceTriggeredBy {
		v.references(References(trigger), inside)
	}
	inside.self = true
	v.conditions(resource.Conditions, inside)
	v.references(resource.Connection.References(), inside)
	for _, provisioner := range resource.Provisioners {
		v.references(slices.Concat(provisioner.Body.References(), provisioner.Connection.References()), inside)
	}
}

func (v validator) conditions(conditions []*Condition, inside context) {
	for _, condition := range conditions {
		v.references(slices.Concat(References(condition.Test), References(condition.Message)), inside)
	}
}

func (v validator) call(call *Call) {
	_, repeater := call.Argument()
	v.references(slices.Concat(References(repeater), call.DependsOn), context{})
	v.references(call.Arguments.References(), context{Repetition: call.Repetition})
	if call.Module == nil {
		return
	}
	for _, argument := range call.Arguments.Attributes {
		if call.Module.Variables[argument.Name] == nil {
			v.fail(argument.Range, "Unsupported argument", "module.%s declares no variable %q.%s",
				call.Name, argument.Name, suggest(argument.Name, call.Module.Variables))
		}
	}
	for name, variable := range ByName(call.Module.Variables) {
		if variable.Default == nil && call.Arguments.Attribute(name) == nil {
			v.fail(call.Range, "Missing required argument", "module.%s needs %q, since that variable has no default.", call.Name, name)
		}
	}
}

func (v validator) references(references []Reference, inside context) {
	for _, ref := range references {
		if len(v.Diagnostics) > model.MaxDiagnostics {
			return // Each suggestion compares with every name.
		}
		if summary, detail := v.fault(ref, inside); summary != "" {
			v.fail(ref.Range, summary, "%s", detail)
		}
	}
}

func (v validator) fault(ref Reference, inside context) (summary, detail string) {
	undeclared := func(kind, suggestion string) (string, string) {
		return "Reference to undeclared " + kind, ref.Subject() + " is not declared in this module." + suggestion
	}
	switch {
	case ref.Kind == Invalid:
		return "Invalid reference", fmt.Sprintf("%s alone names nothing. A reference has at least two parts, as in var.%[1]s, and text needs quotes.", ref.Name)
	case ref.Kind == ToVariable && v.module.Variables[ref.Name] == nil:
		return undeclared("input variable", suggest(ref.Name, v.module.Variables))
	case ref.Kind == ToLocal && v.module.Locals[ref.Name] == nil:
		return undeclared("local value", suggest(ref.Name, v.module.Locals))
	case ref.Kind == ToModule && v.module.Calls[ref.Name] == nil:
		return undeclared("module", suggest(ref.Name, v.module.Calls))
	case ref.Kind == ToModule:
		return missingOutput(ref, v.module.Calls[ref.Name])
	case ref.Kind == ToResource && v.module.Resources[ref.Resource] == nil:
		declared := map[string]bool{}
		for name := range v.module.Resources {
			declared[name.String()] = true
		}
		return undeclared("resource", suggest(ref.Subject(), declared))
	case ref.Kind == ToResource && ref.Key() == model.NoKey && ref.Member() != "" && v.module.Resources[ref.Resource].Count != nil:
		return "Missing resource instance key", fmt.Sprintf("%s has count, so it is a list. Write %[1]s[0].%s or %[1]s[*].%[2]s.", ref.Subject(), ref.Member())
	case ref.Kind == ToCount && inside.Count == nil:
		return `Reference to "count" in non-counted context`, "count.index exists only inside a block that has count."
	case ref.Kind == ToEach && inside.ForEach == nil:
		return `Reference to "each" in context without for_each`, "each exists only inside a block that has for_each."
	case ref.Kind == ToSelf && !inside.self:
		return `Invalid "self" reference`, "self exists only in provisioner, connection and postcondition blocks."
	}
	if members, fixed := fixedMembers[ref.Kind]; fixed && !slices.Contains(members, ref.Name) {
		return "Invalid attribute", fmt.Sprintf("There is no %s.%s", ref.Subject(), DidYouMean(ref.Name, members))
	}
	return "", ""
}

var fixedMembers = map[ReferenceKind][]string{
	ToCount: {"index"}, ToEach: {"key", "value"}, ToPath: {"module", "root", "cwd"}, ToTerraform: {"workspace", "applying"},
}

func missingOutput(ref Reference, call *Call) (summary, detail string) {
	name := ref.Member()
	if call.Module == nil || name == "" || call.Module.Outputs[name] != nil || call.ForEach != nil && ref.Key() == model.NoKey {
		return "", ""
	}
	return "Unsupported attribute", fmt.Sprintf("%s has no output %q.%s", ref.Subject(), name, suggest(name, call.Module.Outputs))
}

func suggest[T any](name string, declared map[string]T) string {
	return DidYouMean(name, slices.Sorted(maps.Keys(declared)))
}

// DidYouMean is a sentence to append to a diagnostic's detail, or "" if no candidate is near.
func DidYouMean(name string, candidates []string) string {
	if nearest := display.Nearest(name, candidates); nearest != "" {
		return fmt.Sprintf(" Did you mean %q?", nearest)
	}
	return ""
}
