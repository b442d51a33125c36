package eval

import (
	"errors"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/secret"
)

// Assignment finds what gives a root variable its value. It reports false when the default, or nothing, does.
func (s *Snapshot) Assignment(name string) (config.Assignment, bool) {
	assignment, ok := s.assignments[name]
	return assignment, ok
}

// Variable is the value of a variable in a module instance. It is unknown if there is no such thing.
func (s *Snapshot) Variable(module model.Module, name string) cty.Value {
	if m := s.module(module); m != nil {
		return m.variable(name).value
	}
	return cty.DynamicVal
}

func (m *moduleInstance) variable(name string) result {
	variable := m.config.Variables[name]
	if variable == nil {
		return unknownBecause("var.%s is not declared", name)
	}
	return m.variables.get(name, cyclic, func() result {
		given, at := m.given(variable)
		if given.value == cty.NilVal || given.value.IsNull() && !variable.Nullable {
			given, at = m.fallback(variable, given, at)
		}
		m.refuseEphemeral(given.value, variable.Ephemeral, at, "var."+name+" needs ephemeral = true to take it")
		given = m.typed(variable, given, at)
		if m.validating {
			given = result{cty.UnknownVal(variable.Type.WithoutOptionalAttributesDeep()), doubt{reason: "it is not evaluated"}}
		}
		if variable.Sensitive {
			given.value = m.conceal(given.value)
		}
		if variable.Ephemeral {
			given.value = given.value.Mark(model.Unstored)
			m.Secrets.AddMarked(given.value)
		}
		return given
	})
}

// given is what the caller or the user passed, and where. Its value is cty.NilVal when they passed nothing.
func (m *moduleInstance) given(variable *config.Variable) (result, hcl.Range) {
	if m.caller != nil {
		argument := m.argument(variable.Name)
		if argument == nil {
			return result{}, variable.Range
		}
		return m.caller.evaluate(argument), argument.Range()
	}
	if m.validating {
		return result{}, variable.Range
	}
	if fixed, ok := m.Fixed[variable.Name]; ok {
		return result{value: fixed}, variable.Range
	}
	assignment, ok := m.assignments[variable.Name]
	switch {
	case !ok:
		return result{}, variable.Range
	case assignment.Value != nil:
		return m.scope.evaluate(assignment.Value), assignment.Value.Range()
	case variable.Type.IsPrimitiveType() || !variable.Typed:
		return result{value: cty.StringVal(assignment.Raw)}, variable.Range
	}
	expression, diags := config.ParseExpression([]byte(assignment.Raw), assignment.Origin, hcl.InitialPos)
	if diags.HasErrors() || len(config.References(expression)) > 0 {
		m.report(model.Error(variable.Range, "Invalid value for input variable",
			`%s gives var.%s a value that is not HCL. Write a list as ["a", "b"] and a map as {a = "b"}.`, assignment.Origin, variable.Name))
		return unknownBecause("var.%s has an invalid value", variable.Name), variable.Range
	}
	return m.scope.evaluate(expression), variable.Range
}

// argument is what the module block passes for a variable, or nil.
func (m *moduleInstance) argument(name string) config.Expression {
	return valueOf(m.caller.module.config.Calls[m.address.Name()].Arguments.Attribute(name))
}

func (m *moduleInstance) fallback(variable *config.Variable, given result, at hcl.Range) (result, hcl.Range) {
	if variable.Default != nil {
		return m.scope.evaluate(variable.Default), variable.Default.Range()
	}
	if given.value != cty.NilVal {
		m.report(model.Error(at, "Required variable not set", "var.%s has nullable = false and no default, so it cannot be null.", variable.Name))
	}
	return unknownBecause("%s has no value", m.address.Qualify("var."+variable.Name)), at
}

func (m *moduleInstance) typed(variable *config.Variable, given result, at hcl.Range) result {
	if variable.Type == cty.DynamicPseudoType {
		return given
	}
	value := given.value
	if variable.TypeDefaults != nil && !value.IsNull() {
		value = variable.TypeDefaults.Apply(value)
	}
	converted, err := funcs.Convert(value, variable.Type)
	if err == nil {
		return result{converted, given.doubt}
	}
	if limit, ok := errors.AsType[*model.LimitError](err); ok {
		m.refuse(at, limit)
	}
	if !holdsOpenObject(value.Type()) {
		problem := err.Error()
		if variable.IsSecret() || value.ContainsMarked() { // The keys of a secret may be secrets too.
			problem = secret.WithoutQuoted(problem, typeexpr.TypeString(variable.Type))
		}
		m.reportIn(model.Error(at, "Invalid value for input variable", "var.%s does not have its declared type: %s.", variable.Name, problem))
	}
	invalid := unknownBecause("var.%s could not be given its type", variable.Name)
	invalid.value = cty.UnknownVal(variable.Type.WithoutOptionalAttributesDeep())
	return invalid
}
