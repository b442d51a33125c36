// Package inputs describes a module's variables and outputs, and what each variable reaches or switches.
package inputs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph"
	"planwalk/inspect/origin"
	"planwalk/loader/config"
	"planwalk/model"
)

// Interface is what one module instance takes and gives. Its text is safe, and its values are masked.
type Interface struct {
	Module model.Module
	// Absent says that the module's block has no such instance, so there are no values.
	Absent  bool
	Inputs  []*Input
	Outputs []Output
	// Children are the modules that it calls: each instance, or the block of one that has none.
	Children []model.Module
}

// Input is a variable, its value, and what it controls.
type Input struct {
	Field
	Description string
	Sensitive   bool
	// Given says that something gives it a value, so that the default does not count. Origin says what does.
	Given  bool
	Origin string
	// From lists the places that hand the value on to Origin, nearest first. At the last one it is written or computed.
	From []*origin.Hop
	// Range is the variable block's header.
	Range    hcl.Range
	Switches []Switch
	Reaches  []InputUse
	// Outputs are those of its own module that it reaches.
	Outputs   []string
	Unused    bool
	Conflicts []Conflict
}

// Output is an output block and its value.
type Output struct {
	Name, Description string
	Sensitive         bool
	Value             cty.Value
	Range             hcl.Range
}

// Unset reports whether the input needs a value and has none.
func (in *Input) Unset() bool { return in.Required && !in.Given }

// Spelled is the input's value on one line of some width.
func (in *Input) Spelled(width int) string {
	switch {
	case in.Unset():
		return "(not set)"
	case in.Value == cty.NilVal:
		return "(no instance)"
	}
	return display.Short(in.Value, width)
}

// Clashes reports whether the input and one that it conflicts with are both set.
func (in *Input) Clashes() bool {
	return slices.ContainsFunc(in.Conflicts, func(c Conflict) bool { return c.BothSet })
}

// Flags are the words that set an input apart from the rest.
func (in *Input) Flags() []string {
	var flags []string
	for _, flag := range []string{"required", "sensitive", "unused", "conflict"} {
		if in.Is(flag) {
			flags = append(flags, flag)
		}
	}
	return flags
}

// InputFilters are the kinds of input that Is knows.
var InputFilters = []string{"required", "set", "switch", "unused", "sensitive", "conflict"}

// Is reports whether the input is of a kind in InputFilters.
func (in *Input) Is(kind string) bool {
	return map[string]bool{
		"required": in.Required, "set": in.Given, "switch": len(in.Switches) > 0,
		"unused": in.Unused, "sensitive": in.Sensitive, "conflict": in.Clashes(),
	}[kind]
}

// SearchText is what a search looks through, in lower case.
func (in *Input) SearchText() string {
	words := []string{in.Name, in.Description}
	for _, field := range in.Nested() {
		words = append(words, field.Path)
	}
	return strings.ToLower(strings.Join(words, " "))
}

// SearchText is what a search looks through, in lower case.
func (o Output) SearchText() string { return strings.ToLower(o.Name + " " + o.Description) }

// HasWords reports whether text in lower case holds every word of a query.
func HasWords(text, query string) bool {
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(text, word) })
}

// FindModule reads the address of a module, which may leave out "module." and its keys.
// A block with several instances stands for the first.
func FindModule(a *stack.Stack, text string) (model.Module, error) {
	if text != "" && !strings.HasPrefix(text, "module.") {
		text = "module." + text
	}
	module, err := model.ParseModule(text)
	if err != nil {
		return module, err
	}
	if call := a.Config.Call(module); call != nil && call.Module == nil {
		return module, fmt.Errorf("%s is %s", module, call.Missing)
	}
	if a.Config.Module(module) == nil {
		var names []string
		for address := range a.Config.Modules() {
			names = append(names, address.String())
		}
		if len(names) == 1 {
			return module, fmt.Errorf("there is no %s: the configuration has no child module at hand", module)
		}
		return module, fmt.Errorf("there is no %s. The modules are %s", module, display.List(names[1:], 10))
	}
	a.Evaluate(func(s *eval.Snapshot) {
		switch instances := s.ModuleInstances(module.Static()); {
		case len(instances) == 0 || slices.Contains(instances, module):
		case module == module.Static():
			module = instances[0]
		default:
			err = fmt.Errorf("there is no instance %s. The first is %s", module, a.Text(instances[0].String()))
		}
	})
	return module, err
}

// Describe describes a module instance. It is empty if the module is not at hand.
func Describe(a *stack.Stack, module model.Module) *Interface {
	described, declared := &Interface{Module: module}, a.Config.Module(module)
	if declared == nil {
		return described
	}
	a.Evaluate(func(s *eval.Snapshot) {
		scope, usage := s.ModuleScope(module), newUsage(a, s, module)
		described.Absent = scope == nil
		for name := range declared.Variables { // Evaluating them all first brings every secret to light.
			s.Variable(module, name)
		}
		for name, output := range config.ByName(declared.Outputs) {
			described.Outputs = append(described.Outputs, describeOutput(a, scope, name, output))
		}
		for name, variable := range config.ByName(declared.Variables) {
			input := describeInput(a, s, module, variable)
			usage.trace(input, graph.Node{Kind: graph.Variable, Module: module.Static(), Name: name})
			described.Inputs = append(described.Inputs, input)
		}
		described.Children = children(s, module, declared)
	})
	for _, input := range described.Inputs {
		if input.Given && !described.Absent {
			for _, trail := range origin.Back(a, origin.Subject{Target: model.ModuleTarget(module), Name: "var." + input.Name}) {
				input.From = trail.Way()[1:]
			}
		}
	}
	noteConflicts(described.Inputs)
	return described
}

func children(s *eval.Snapshot, module model.Module, declared *config.Module) []model.Module {
	var found []model.Module
	for name, call := range config.ByName(declared.Calls) {
		keys := []model.Key{model.NoKey}
		if expansion := s.ExpandCall(module, name); expansion != nil && len(expansion.Keys) > 0 {
			keys = expansion.Keys
		}
		for _, key := range keys {
			if call.Module != nil {
				found = append(found, module.Child(name, key))
			}
		}
	}
	return found
}

func describeOutput(a *stack.Stack, scope *eval.Scope, name string, output *config.Output) Output {
	value := cty.DynamicVal
	if scope != nil && output.Value != nil {
		value = scope.Value(output.Value)
	}
	return Output{a.Text(name), paragraph(a, output.Description), output.Sensitive, masked(a, value, output.Sensitive), output.Range}
}

func masked(a *stack.Stack, value cty.Value, sensitive bool) cty.Value {
	if sensitive {
		value = value.Mark(model.Sensitive)
	}
	return a.Secrets.Mask(value)
}

func paragraph(a *stack.Stack, text string) string {
	return display.SafeLines(strings.TrimSpace(a.Secrets.Scrub(text)))
}

func describeInput(a *stack.Stack, s *eval.Snapshot, module model.Module, variable *config.Variable) *Input {
	input := &Input{Description: paragraph(a, variable.Description), Sensitive: variable.Sensitive, Range: variable.Range}
	input.Name, input.Path, input.Required = a.Text(variable.Name), a.Text(variable.Name), variable.Default == nil
	if !input.Required {
		input.Default = masked(a, s.ModuleScope(model.Root).Value(variable.Default), variable.IsSecret())
	}
	if s.ModuleScope(module) != nil {
		input.Value = a.Secrets.Mask(s.Variable(module, variable.Name))
	}
	open(a, &input.Field, variable.Type, variable.TypeDefaults, variable.IsSecret())
	if module.IsRoot() {
		if assignment, assigned := origin.Assigned(s, variable); assigned {
			input.Given, input.Origin = true, cmp.Or(display.Location(assignment.Range), assignment.Origin)
		}
	} else if argument := a.Config.Call(module).Arguments.Attribute(variable.Name); argument != nil {
		caller := s.ModuleScope(module)
		if input.Given = variable.Nullable || caller == nil || !caller.Caller().Value(argument.Value).IsNull(); input.Given {
			input.Origin = cmp.Or(display.Location(argument.Range), "the module block")
		}
	}
	if !input.Given && !input.Required {
		input.Origin = "default"
	}
	input.Origin = a.Text(input.Origin)
	return input
}
