package eval

import (
	"errors"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// Assignment finds what gives a root variable its value. It reports false when the default, or nothing, does.
func (s *Snapshot) Assignment(name string) (config.Assignment, bool) {
	assignment, ok := s.assignments[name]
	return assignment, ok
}

// Variable is the value of a variable in a module instance. It is unknown if there is no such thing.
func (s *Snapshot) Variable(module model.Module, name string) cty.Value {
	if m := s.ModuleAt(module); m != nil {
		return m.Input(name).Value
	}
	return cty.DynamicVal
}

func (m *Module) Input(name string) Result {
	variable := m.Declared.Variables[name]
	if variable == nil {
		return UnknownBecause("var.%s is not declared", name)
	}
	return m.variables.Get(name, cyclic, func() Result {
		given, at := m.given(variable)
		if given.Value == cty.NilVal || given.Value.IsNull() && !variable.Nullable {
			given, at = m.fallback(variable, given, at)
		} else if !variable.Nullable && variable.Default != nil && term.Of(given.Value) != nil {
			given.Value = orDefault(given.Value, m.Scope.Value(variable.Default))
		}
		m.refuseEphemeral(given.Value, variable.Ephemeral, at, "var."+name+" needs ephemeral = true to take it")
		given = m.typed(declaredType{variable.Type, variable.TypeDefaults, "var." + name, "Invalid value for input variable", variable.IsSecret()}, given, at)
		if m.mode == Validating {
			given = Result{cty.UnknownVal(variable.Type.WithoutOptionalAttributesDeep()), Doubt{Reason: "it is not evaluated"}}
		}
		if variable.Sensitive {
			given.Value = m.conceal(given.Value)
		}
		if variable.Ephemeral {
			given.Value = m.ephemeral(given.Value)
			m.Secrets.AddMarked(given.Value)
		}
		return given
	})
}

// given is what the caller or the user passed, and where. Its value is cty.NilVal when they passed nothing.
func (m *Module) given(variable *config.Variable) (Result, hcl.Range) {
	if m.Caller != nil {
		argument := m.Argument(variable.Name)
		if argument == nil {
			return Result{}, variable.Range
		}
		return m.Caller.Evaluate(argument), argument.Range()
	}
	if m.mode == Validating {
		return Result{}, variable.Range
	}
	if fixed, ok := m.Fixed[variable.Name]; ok {
		return Result{Value: fixed}, variable.Range
	}
	assignment, ok := m.assignments[variable.Name]
	switch {
	case !ok:
		return Result{}, variable.Range
	case m.passed(variable.Name) != nil:
		return m.throughEnvironment(variable, assignment.Value), assignment.Value.Range()
	case assignment.Value != nil:
		return m.Scope.Evaluate(assignment.Value), assignment.Value.Range()
	case variable.Type.IsPrimitiveType() || !variable.Typed:
		return Result{Value: cty.StringVal(assignment.Raw)}, variable.Range
	}
	expression, diags := config.ParseExpression([]byte(assignment.Raw), assignment.Origin, hcl.InitialPos)
	if diags.HasErrors() || len(config.References(expression)) > 0 {
		m.Report(model.Error(variable.Range, "Invalid value for input variable",
			`%s gives var.%s a value that is not HCL. Write a list as ["a", "b"] and a map as {a = "b"}.`, assignment.Origin, variable.Name))
		return UnknownBecause("var.%s has an invalid value", variable.Name), variable.Range
	}
	return m.Scope.Evaluate(expression), variable.Range
}

// Argument is what the module block passes for a variable, or nil.
func (m *Module) Argument(name string) config.Expression {
	return ValueOf(m.Caller.In.Declared.Calls[m.Address.Name()].Arguments.Attribute(name))
}

func (m *Module) fallback(variable *config.Variable, given Result, at hcl.Range) (Result, hcl.Range) {
	if variable.Default != nil {
		return m.Scope.Evaluate(variable.Default), variable.Default.Range()
	}
	if given.Value != cty.NilVal {
		m.Report(model.Error(at, "Required variable not set", "var.%s has nullable = false and no default, so it cannot be null.", variable.Name))
	}
	leaf := term.Term{Source: term.Variable, Name: m.Address.Qualify("var." + variable.Name)}
	if variable.Type == cty.String { // Whoever plans gives it one, and a command line cannot give null.
		leaf.Type, leaf.Sure = cty.String, term.NotNull
	}
	return m.outside(leaf, leaf.Name+" has no value"), at
}

// declaredType is the type of a variable or an output.
type declaredType struct {
	cty.Type
	defaults *typeexpr.Defaults
	// subject has it, and summary is that of the fault for a value that does not fit.
	subject, summary string
	isSecret         bool
}

func (m *Module) typed(declared declaredType, given Result, at hcl.Range) Result {
	if declared.Type == cty.NilType || declared.Type == cty.DynamicPseudoType {
		return given
	}
	value := given.Value
	converted, err := convertTo(value, declared.Type, declared.defaults)
	if err == nil {
		return Result{converted, given.Doubt}
	}
	if limit, ok := errors.AsType[*model.LimitError](err); ok {
		m.refuse(at, limit)
	}
	if !holdsOpenObject(value.Type()) {
		problem := err.Error()
		if declared.isSecret || value.ContainsMarked() { // The keys of a secret may be secrets too.
			problem = secret.WithoutQuoted(problem, typeexpr.TypeString(declared.Type))
		}
		m.ReportIn(model.Error(at, declared.summary, "%s does not have its declared type: %s.", declared.subject, problem))
	}
	if m.Compares() {
		return Result{term.Applied("convert", cty.DynamicPseudoType, term.MayBeNull, value, shapeOf(declared.Type, declared.defaults)), given.Doubt}
	}
	invalid := UnknownBecause("%s could not be given its type", declared.subject)
	invalid.Value = cty.UnknownVal(declared.WithoutOptionalAttributesDeep())
	return invalid
}
