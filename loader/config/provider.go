package config

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/model"
)

func (d *decoder) provider(block *Block) {
	body := block.Body
	name := ProviderName{block.Labels[0], d.text(body, "alias")}
	body.take("version")
	for _, argument := range body.Attributes {
		switch {
		case argument.Name == "count" || argument.Name == "depends_on" || argument.Name == "for_each" && d.Engine != model.Tofu:
			d.fail(argument.Range, "Reserved argument name in provider block", "A provider block takes no %s. Only OpenTofu repeats one, with for_each.", argument.Name)
		case argument.Name == "for_each" && name.Alias == "":
			d.fail(argument.Range, `Alias required when using "for_each"`, "The default configuration of a provider is always a single one.")
		}
	}
	if !d.declare("provider "+name.String(), "provider configuration", block.Range) {
		return
	}
	d.module.Providers[name] = &Provider{ProviderName: name, ForEach: body.take("for_each"), Body: d.dynamicBlocks(body), Range: block.Range}
}

// providerName reads aws or aws.west, and drops OpenTofu's instance key after it.
func (d *decoder) providerName(expression Expression) ProviderName {
	expression = unquoted(expression)
	if indexed, ok := expression.(*hclsyntax.IndexExpr); ok {
		expression = indexed.Collection
	}
	traversal, diags := hcl.AbsTraversalForExpr(expression)
	if diags.HasErrors() {
		d.fail(expression.Range(), "Invalid provider configuration reference", "A provider is named directly, as in aws or aws.west.")
		return ProviderName{}
	}
	alias, _ := nameAt(traversal, 1)
	return ProviderName{traversal.RootName(), alias}
}

// backend notes where the state is kept. Override files come last, and so win.
func (d *decoder) backend(settings *Block) {
	for _, block := range settings.Body.Blocks {
		if block.Type == "cloud" || block.Type == "backend" && len(block.Labels) == 1 {
			if stem, _ := splitExtension(path.Base(block.Range.Filename)); !IsOverride(stem) && d.caller == nil {
				d.declare("a backend", "backend configuration", block.Range)
			}
			d.module.Backend = block
		}
	}
}

func (d *decoder) requirements(settings *Block) {
	if constraint, ok := constantText(settings.Body.take("required_version")); ok {
		if stem, _ := splitExtension(path.Base(settings.Range.Filename)); IsOverride(stem) {
			d.module.RequiredVersions = nil
		}
		d.module.RequiredVersions = append(d.module.RequiredVersions, constraint)
	}
	for _, block := range settings.Body.BlocksOf("required_providers") {
		if stem, _ := splitExtension(path.Base(block.Range.Filename)); !IsOverride(stem) {
			d.declare("required_providers", "required providers configuration", block.Range)
		}
		for _, entry := range block.Body.Attributes {
			requirement := &Requirement{Range: entry.Range}
			requirement.Version, _ = constantText(entry.Value)
			if object, ok := entry.Value.(*hclsyntax.ObjectConsExpr); ok {
				fields := &Body{}
				for _, item := range object.Items {
					name, _ := constantText(item.KeyExpr)
					fields.Attributes = append(fields.Attributes, &Attribute{Name: name, Value: item.ValueExpr})
				}
				requirement.Source, requirement.Version = d.text(fields, "source"), d.text(fields, "version")
				for _, alias := range d.list(fields, "configuration_aliases") {
					requirement.Aliases = append(requirement.Aliases, d.providerName(alias).Alias)
				}
			}
			d.module.Requirements[entry.Name] = requirement
		}
	}
}

// providerKey is the key in aws.by_region[each.key], or nil.
func (d *decoder) providerKey(expression Expression) (key Expression) {
	switch node := unquoted(expression).(type) {
	case *hclsyntax.IndexExpr:
		key = node.Key
	case *hclsyntax.ScopeTraversalExpr:
		if index, ok := node.Traversal[len(node.Traversal)-1].(hcl.TraverseIndex); ok {
			key = &hclsyntax.LiteralValueExpr{Val: index.Key, SrcRange: index.SrcRange}
		}
	}
	if key != nil && d.Engine != model.Tofu {
		d.fail(expression.Range(), "Invalid provider configuration reference", "Only OpenTofu has instances of a provider. If this is written for it, pass --engine tofu.")
	}
	return key
}

// providerInstance holds a use of a provider against its block: it takes a key if, and only if, the block has for_each.
func (v validator) providerInstance(name ProviderName, key Expression, at hcl.Range) {
	switch provider := v.module.Providers[name]; {
	case provider == nil || v.Engine != model.Tofu:
	case provider.ForEach != nil && key == nil:
		v.fail(at, "Invalid provider configuration", "%s has for_each, so it needs a key, as in %[1]s[each.key].", name)
	case provider.ForEach == nil && key != nil:
		v.fail(at, "Invalid provider configuration", "%s has no for_each, so it takes no key.", name)
	}
}

// passedProviders holds a module block against the providers that its module declares.
func (v validator) passedProviders(call *Call) {
	for name, requirement := range ByName(call.Module.Requirements) {
		for _, alias := range requirement.Aliases {
			wanted := ProviderName{name, alias}
			if call.Module.Providers[wanted] == nil && !slices.ContainsFunc(call.Providers, func(p PassedProvider) bool { return p.Inner == wanted }) {
				v.fail(call.Range, "Missing required provider configuration", "module.%s needs %s in its providers argument.", call.Name, wanted)
			}
		}
	}
	if argument, _ := call.Argument(); argument == "" && call.DependsOn == nil {
		return
	}
	for _, module := range (&Config{Root: call.Module}).Modules() {
		for _, provider := range module.Providers {
			if len(provider.Body.Attributes)+len(provider.Body.Blocks) > 0 {
				v.fail(call.Range, "Module is incompatible with count, for_each, and depends_on",
					"module.%s configures a provider of its own. Configure it in the caller, and pass it in.", call.Name)
				return
			}
		}
	}
}
