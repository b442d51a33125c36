package plan

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// Sketch rebuilds as much of the configuration as plan JSON holds. A nil outline gives an empty one.
func (o *Outline) Sketch(plan *model.Plan, engine model.Engine) *config.Config {
	sketch := &config.Config{Root: config.NewModule("."), Engine: engine, Sources: map[string][]byte{}, Sketch: true}
	if o == nil || o.Root == nil {
		return sketch
	}
	sketch.Root = o.Root.sketch(".")
	for _, provider := range config.ByName(o.Providers) {
		provider.addTo(sketch)
	}
	passProviders(sketch.Root)
	restoreRepetition(sketch, plan.Changes)
	return sketch
}

func (m *outlineModule) sketch(dir string) *config.Module {
	module := config.NewModule(dir)
	for name, variable := range m.Variables {
		module.Variables[name] = &config.Variable{
			Name: name, Description: variable.Description, Type: cty.DynamicPseudoType,
			Default: constant(variable.Default), Sensitive: variable.Sensitive, Nullable: true,
		}
	}
	for name, output := range m.Outputs {
		module.Outputs[name] = &config.Output{
			Name: name, Description: output.Description, Value: output.Expression.sketch(),
			Sensitive: output.Sensitive, DependsOn: references(output.DependsOn),
		}
	}
	for i := range m.Resources {
		if address, err := model.ParseInstance(m.Resources[i].Address); err == nil {
			module.Resources[address.ResourceName] = m.Resources[i].sketch(address.ResourceName)
		}
	}
	for name, call := range m.Calls {
		module.Calls[name] = call.sketch(name)
	}
	return module
}

func (r *outlineResource) sketch(name model.ResourceName) *config.Resource {
	resource := &config.Resource{
		ResourceName: name,
		Repetition:   config.Repetition{Count: r.Count.sketch(), ForEach: r.ForEach.sketch()},
		Body:         r.Expressions.sketch(),
		DependsOn:    references(r.DependsOn),
	}
	// The key is "aws", "aws.west" or "module.app:aws.west".
	provider := r.ProviderConfigKey[strings.LastIndex(r.ProviderConfigKey, ":")+1:]
	resource.Provider.Name, resource.Provider.Alias, _ = strings.Cut(provider, ".")
	for _, provisioner := range r.Provisioners {
		resource.Provisioners = append(resource.Provisioners, &config.Provisioner{Type: provisioner.Type, Body: provisioner.Expressions.sketch()})
	}
	return resource
}

func (c *outlineCall) sketch(name string) *config.Call {
	call := &config.Call{
		Name: name, Source: c.Source, Version: c.VersionConstraint,
		Repetition: config.Repetition{Count: c.Count.sketch(), ForEach: c.ForEach.sketch()},
		Arguments:  c.Expressions.sketch(),
		DependsOn:  references(c.DependsOn),
	}
	if c.Module == nil {
		call.Missing, call.Remedy = config.Absence{Kind: config.NotInPlan}, "Pass its configuration with --config."
	} else {
		call.Module = c.Module.sketch(c.Source)
	}
	return call
}

func (p *outlineProvider) addTo(sketch *config.Config) {
	address, err := model.ParseModule(p.ModuleAddress)
	module := sketch.Module(address)
	if err != nil || module == nil {
		return
	}
	module.Requirements[p.Name] = &config.Requirement{Source: p.FullName, Version: p.VersionConstraint}
	if len(p.Expressions) > 0 || p.Alias != "" { // Any other entry may be a requirement alone.
		name := config.ProviderName{Name: p.Name, Alias: p.Alias}
		module.Providers[name] = &config.Provider{ProviderName: name, Body: p.Expressions.sketch()}
	}
}

// passProviders hands aliased providers down to the modules that use them, since plan JSON names
// the configuration that a resource ends up with and leaves out the way there.
// It returns the providers that the module takes from its caller.
func passProviders(module *config.Module) []config.ProviderName {
	var used []config.ProviderName
	for _, resource := range module.Resources {
		used = append(used, resource.Provider)
	}
	for _, call := range module.Calls {
		if call.Module == nil {
			continue
		}
		inner := passProviders(call.Module)
		if slices.ContainsFunc(inner, func(name config.ProviderName) bool { return name.Alias != "" }) {
			for _, name := range inner {
				call.Providers = append(call.Providers, config.PassedProvider{Inner: name, Outer: name})
			}
		}
		used = append(used, inner...)
	}
	slices.SortFunc(used, func(a, b config.ProviderName) int { return strings.Compare(a.String(), b.String()) })
	return slices.DeleteFunc(slices.Compact(used), func(name config.ProviderName) bool { return module.Providers[name] != nil })
}

// restoreRepetition reads count and for_each off the instances' keys. Plan JSON leaves them
// out when they are neither constant nor refer to anything, as with toset(["a", "b"]).
func restoreRepetition(sketch *config.Config, changes []*model.Change) {
	var previous model.Resource
	for _, change := range changes {
		if change.Address.Resource == previous || change.Actions.Is(model.Delete) && change.Reason != "" || change.Actions.Is(model.Forget) {
			continue
		}
		previous = change.Address.Resource
		if resource := sketch.Resource(previous); resource != nil {
			repeatBy(&resource.Repetition, change.Address.Key)
		}
		for _, module := range previous.Module.Lineage() {
			if call := sketch.Call(module); call != nil {
				repeatBy(&call.Repetition, module.Key())
			}
		}
	}
}

func repeatBy(repetition *config.Repetition, key model.Key) {
	if name, _ := repetition.Argument(); name != "" || key == model.NoKey {
		return
	}
	if _, isIndex := key.Index(); isIndex {
		repetition.Count = opaque(nil)
	} else {
		repetition.ForEach = opaque(nil)
	}
}

// FillMissing gives each module block whose files are not at hand the module of the sketch, and returns their addresses.
// Such a block keeps its Missing text, which tells it from one that was read.
func FillMissing(written, sketch *config.Config) []model.Module {
	var filled []model.Module
	for address, module := range written.Modules() {
		for name, call := range config.ByName(module.Calls) {
			child := address.Child(name, model.NoKey)
			if standIn := sketch.Module(child); call.Module == nil && standIn != nil {
				declareLocals(standIn)
				call.Module = standIn
				filled = append(filled, child)
			}
		}
	}
	return filled
}

// declareLocals makes the locals that a sketched module refers to unknown, so that they are not taken for mistakes.
func declareLocals(module *config.Module) {
	var found []config.Reference
	for _, output := range module.Outputs {
		found = append(found, config.References(output.Value)...)
	}
	for _, provider := range module.Providers {
		found = append(found, provider.Body.References()...)
	}
	for _, resource := range module.Resources {
		_, repetition := resource.Argument()
		found = append(append(found, resource.Body.References()...), config.References(repetition)...)
		for _, provisioner := range resource.Provisioners {
			found = append(found, provisioner.Body.References()...)
		}
	}
	for _, call := range module.Calls {
		_, repetition := call.Argument()
		found = append(append(found, call.Arguments.References()...), config.References(repetition)...)
		if call.Module != nil {
			declareLocals(call.Module)
		}
	}
	for _, reference := range found {
		if reference.Kind == config.ToLocal {
			module.Locals[reference.Name] = &config.Attribute{Name: reference.Name, Value: opaque(nil)}
		}
	}
}
