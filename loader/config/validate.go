package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/display"
	"planwalk/model"
)

// validator finds the faults of one module that show without evaluating it.
type validator struct {
	*Config
	module *Module
	// dynamic is the innermost dynamic block around what is being checked, or nil.
	dynamic *Block
}

// context is what a block offers to its expressions beyond the module's names.
type context struct {
	Repetition
	self bool
	// name is set where the block may not read itself.
	name string
	// iterators are the names that the dynamic blocks around it bind.
	iterators []string
	// guarded says that a failure may be caught, or lie on a branch that is not taken.
	guarded bool
}

func (v validator) validate() {
	for _, local := range ByName(v.module.Locals) {
		v.expression(local.Value, context{name: "local." + local.Name})
	}
	for _, variable := range ByName(v.module.Variables) {
		v.variable(variable)
	}
	v.conditions(v.module.assertions, context{})
	v.imports()
	v.moves()
	v.removals()
	for _, output := range ByName(v.module.Outputs) {
		v.expression(output.Value, context{})
		v.references(output.DependsOn, context{})
		if output.Ephemeral && v.module == v.Root {
			v.fail(output.Range, "Ephemeral output not allowed", "The outputs of the root module are stored, so none can be ephemeral.")
		}
		if output.Deprecated != "" && v.module == v.Root && v.Engine == model.Terraform {
			v.fail(output.Range, "Root module output deprecated", "Only the output of a module that another calls can be deprecated.")
		}
		v.conditions(output.Conditions, context{})
	}
	for _, resource := range v.module.SortedResources() {
		v.resource(resource)
	}
	for _, call := range ByName(v.module.Calls) {
		v.call(call)
	}
	for _, provider := range slices.SortedFunc(maps.Values(v.module.Providers), func(a, b *Provider) int { return cmp.Compare(a.String(), b.String()) }) {
		v.body(provider.Body, context{Repetition: Repetition{ForEach: provider.ForEach}})
	}
}

func (v validator) variable(variable *Variable) {
	v.conditions(variable.Validations, context{})
	for _, validation := range variable.Validations {
		if !slices.ContainsFunc(References(validation.Test), func(ref Reference) bool { return ref.Kind == ToVariable && ref.Name == variable.Name }) {
			v.fail(validation.Test.Range(), "Invalid variable validation condition", "The condition must read var.%s, or it tests nothing of it.", variable.Name)
		}
	}
}

func (v validator) resource(resource *Resource) {
	_, repeater := resource.Argument()
	v.expression(repeater, context{})
	v.references(resource.DependsOn, context{})
	v.providerInstance(resource.Provider, resource.ProviderKey, resource.ProviderRange)
	v.actionTriggers(resource)
	inside := context{Repetition: resource.Repetition}
	v.body(resource.Body, context{Repetition: resource.Repetition, name: resource.String()})
	for _, trigger := range resource.ReplaceTriggeredBy {
		v.references(References(trigger), inside)
		v.restrict(References(trigger), "Invalid reference in replace_triggered_by", "It watches only resources. Put any other value in a terraform_data, and name that.",
			func(ref Reference) bool { return ref.Kind == ToResource && ref.Resource.Mode == model.Managed })
	}
	v.conditions(resource.Conditions, inside)
	inside.self = true
	v.references(resource.Connection.References(), inside)
	for _, provisioner := range resource.Provisioners {
		references := slices.Concat(provisioner.Body.References(), provisioner.Connection.References())
		v.references(references, inside)
		if provisioner.OnDestroy {
			if provisioner.Connection == nil {
				references = append(references, resource.Connection.References()...)
			}
			v.restrict(references, "Invalid reference from destroy provisioner", "It reads only self, count.index and each.key, since all else may be gone when it runs.",
				func(ref Reference) bool { return ref.Kind == ToSelf || ref.Kind == ToPath || ref.Kind == ToTerraform })
		}
	}
}

// restrict reports the references that are neither allowed, count.index nor each.key.
func (v validator) restrict(references []Reference, summary, rule string, allowed func(Reference) bool) {
	for _, ref := range references {
		if !allowed(ref) && ref.Kind != ToCount && ref.Subject() != "each.key" {
			v.fail(ref.Range, summary, "%s", rule)
		}
	}
}

func (v validator) conditions(conditions []*Condition, inside context) {
	for _, condition := range conditions {
		inside.self = condition.Post
		v.expression(condition.Test, inside)
		v.expression(condition.Message, inside)
	}
}

func (v validator) call(call *Call) {
	_, repeater := call.Argument()
	v.expression(repeater, context{})
	v.references(call.DependsOn, context{})
	v.body(call.Arguments, context{Repetition: call.Repetition})
	for _, passed := range call.Providers {
		v.providerInstance(passed.Outer, passed.Key, passed.Range)
	}
	if call.Module == nil {
		return
	}
	v.passedProviders(call)
	for _, argument := range call.Arguments.Attributes {
		if variable := call.Module.Variables[argument.Name]; variable != nil && variable.Deprecated != "" {
			v.warn(argument.Range, "Deprecated variable", "module.%s says of %s: %s", call.Name, argument.Name, variable.Deprecated)
		} else if variable == nil {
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

func (v validator) actionTriggers(resource *Resource) {
	for _, trigger := range resource.ActionTriggers {
		for _, action := range trigger.Actions {
			if name := ActionName(action); !v.module.actions[name] {
				v.fail(action.Range(), "Reference to undeclared action", "%s is not declared in this module.%s", name, suggest(name, v.module.actions))
				v.Diagnostics[len(v.Diagnostics)-1].Extra = undeclared{}
			}
		}
	}
}

func (v validator) body(body *Body, inside context) {
	for _, attribute := range body.Attributes {
		v.expression(attribute.Value, inside)
	}
	for _, block := range body.Blocks {
		within, inner := v, inside
		if block.ForEach != nil {
			v.expression(block.ForEach, inside)
			within.dynamic, inner.iterators = block, append(slices.Clip(inside.iterators), block.Iterator)
		}
		within.body(block.Body, inner)
	}
}

func (v validator) expression(expression Expression, inside context) {
	references := referencesBesides(expression, inside.iterators)
	if slices.ContainsFunc(references, func(ref Reference) bool { return ref.Kind == ToModule }) {
		inside.guarded = isGuarded(expression)
	}
	v.references(references, inside)
}

// isGuarded reports whether an expression can succeed though a part of it would fail, as try(module.a.gone, null) does.
func isGuarded(expression Expression) bool {
	guarded := false
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.ConditionalExpr, *hclsyntax.ForExpr, *hclsyntax.BinaryOpExpr:
			guarded = true
		case *hclsyntax.FunctionCallExpr:
			guarded = guarded || node.Name == "try" || node.Name == "can"
		}
		return nil
	})
	return guarded
}

// dormant is the warning that stands for a fault in the content of a dynamic block until the block has an element.
func dormant(fault *hcl.Diagnostic) *hcl.Diagnostic {
	warning := *fault
	warning.Severity, warning.Detail = hcl.DiagWarning, fault.Detail+" A plan fails here once the dynamic block has an element."
	return &warning
}

func (v validator) references(references []Reference, inside context) {
	for _, ref := range references {
		if len(v.Diagnostics) > model.MaxDiagnostics {
			return // Each suggestion compares with every name.
		}
		summary, detail := v.fault(ref, inside)
		if summary == "" {
			v.deprecatedOutput(ref)
			continue
		}
		fault := model.Error(ref.Range, summary, "%s", detail)
		if v.isUndeclared(ref) {
			fault.Extra = undeclared{}
		}
		if v.dynamic != nil {
			v.Dormant[v.dynamic], fault = append(v.Dormant[v.dynamic], fault), dormant(fault)
		}
		v.Diagnostics = append(v.Diagnostics, fault)
	}
}

func (v validator) deprecatedOutput(ref Reference) {
	if ref.Kind != ToModule || v.module.Calls[ref.Name].Module == nil {
		return
	}
	if output := v.module.Calls[ref.Name].Module.Outputs[ref.Member()]; output != nil && output.Deprecated != "" {
		v.warn(ref.Range, "Deprecated output", "%s says of %s: %s", ref.Subject(), output.Name, output.Deprecated)
	}
}

// undeclared marks a diagnostic, as its Extra.
type undeclared struct{}

// IsUndeclared reports whether a fault is a reference to something that no file of the module declares.
func IsUndeclared(d *hcl.Diagnostic) bool { return d.Extra == undeclared{} }

func (v validator) isUndeclared(ref Reference) bool {
	m := v.module
	return ref.Kind == ToVariable && m.Variables[ref.Name] == nil || ref.Kind == ToLocal && m.Locals[ref.Name] == nil ||
		ref.Kind == ToModule && m.Calls[ref.Name] == nil || ref.Kind == ToResource && m.Resources[ref.Resource] == nil
}

func (v validator) fault(ref Reference, inside context) (summary, detail string) {
	missing := func(kind, suggestion string) (string, string) {
		return "Reference to undeclared " + kind, ref.Subject() + " is not declared in this module." + suggestion
	}
	switch {
	case ref.Kind == Invalid:
		return "Invalid reference", fmt.Sprintf("%s alone names nothing. A reference has at least two parts, as in var.%[1]s, and text needs quotes.", ref.Name)
	case inside.name != "" && ref.Subject() == inside.name:
		return "Self-referential block", inside.name + " reads itself, and has no value until all of it has been worked out."
	case ref.Kind == ToVariable && v.module.Variables[ref.Name] == nil:
		return missing("input variable", suggest(ref.Name, v.module.Variables))
	case ref.Kind == ToLocal && v.module.Locals[ref.Name] == nil:
		return missing("local value", suggest(ref.Name, v.module.Locals))
	case ref.Kind == ToModule && v.module.Calls[ref.Name] == nil:
		return missing("module", suggest(ref.Name, v.module.Calls))
	case ref.Kind == ToModule && !inside.guarded:
		return missingOutput(ref, v.module.Calls[ref.Name])
	case ref.Kind == ToResource && v.module.Resources[ref.Resource] == nil:
		declared := map[string]bool{}
		for name := range v.module.Resources {
			declared[name.String()] = true
		}
		return missing("resource", suggest(ref.Subject(), declared))
	case ref.Kind == ToResource && ref.Key() == model.NoKey && ref.Member() != "" && v.module.Resources[ref.Resource].Count != nil:
		return "Missing resource instance key", fmt.Sprintf("%s has count, so it is a list. Write %[1]s[0].%s or %[1]s[*].%[2]s.", ref.Subject(), ref.Member())
	case ref.Kind == ToResource && isIndexOfSingle(ref, v.module.Resources[ref.Resource]):
		return "Unexpected resource instance key", fmt.Sprintf("%s has neither count nor for_each, so it takes no key.", ref.Subject())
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

func isIndexOfSingle(ref Reference, resource *Resource) bool {
	_, isIndex := ref.Key().Index()
	return isIndex && resource.Count == nil && resource.ForEach == nil
}

var fixedMembers = map[ReferenceKind][]string{
	ToCount: {"index"}, ToEach: {"key", "value"}, ToPath: {"module", "root", "cwd"}, ToTerraform: {"workspace", "applying"},
}

func missingOutput(ref Reference, call *Call) (summary, detail string) {
	name := ref.Member()
	if call.Count != nil && name != "" && ref.Key() == model.NoKey {
		return "Missing module instance key", fmt.Sprintf("%s has count, so it is a list. Write %[1]s[0].%s or %[1]s[*].%[2]s.", ref.Subject(), name)
	}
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
