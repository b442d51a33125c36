package config

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
)

// decoder fills one module from its blocks.
type decoder struct {
	*Config
	module   *Module
	declared map[string]hcl.Range
	// caller and calledBy are nil for the root module.
	caller   *decoder
	calledBy *Call
	statics  map[string]cty.Value
	// readsArguments says that the result holds for this call alone, as when a module's source reads a variable.
	readsArguments bool
}

func (d *decoder) decode(blocks []*Block) {
	// Variables and locals come first, since a module's source may read them.
	rank := map[string]int{"variable": -1, "locals": -1}
	slices.SortStableFunc(blocks, func(a, b *Block) int { return cmp.Compare(rank[a.Type], rank[b.Type]) })
	for _, block := range blocks {
		if d.wellFormed(block) {
			d.block(block)
		}
	}
}

func (d *decoder) wellFormed(block *Block) bool {
	labels, known := layouts[""][block.Type]
	if !known {
		if nearest := display.Nearest(block.Type, slices.Sorted(maps.Keys(layouts[""]))); nearest != "" {
			d.fail(block.Range, "Unsupported block type", "There is no %q block. Did you mean %q?", block.Type, nearest)
		} else {
			d.warn(block.Range, "Unsupported block type", "planwalk knows no %q block, and leaves it out.", block.Type)
		}
		return false
	}
	if len(block.Labels) != labels {
		d.fail(block.Range, "Wrong number of labels", "A %s block takes %s.", block.Type, display.Count(labels, "label"))
		return false
	}
	for _, label := range block.Labels {
		if !hclsyntax.ValidIdentifier(label) {
			d.fail(block.Range, "Invalid "+block.Type+" name", "A name starts with a letter or underscore, and has only letters, digits, underscores and dashes.")
			return false
		}
	}
	return labels == 0 || block.Type == "provider" || d.declare(identity(block), block.Type, block.Range)
}

func (d *decoder) declare(name, kind string, at hcl.Range) bool {
	if first, taken := d.declared[name]; taken {
		d.fail(at, "Duplicate "+kind, "%s is already declared at %s. Names are unique within a module.", name, display.Location(first))
		return false
	}
	d.declared[name] = at
	return true
}

func (d *decoder) block(block *Block) {
	switch block.Type {
	case "resource", "data", "ephemeral":
		d.resource(block)
	case "variable":
		d.variable(block)
	case "locals":
		for _, local := range block.Body.Attributes {
			if d.declare("local."+local.Name, "local value", local.Range) {
				d.module.Locals[local.Name] = local
			}
		}
	case "output":
		d.output(block)
	case "module":
		d.call(block)
	case "provider":
		d.provider(block)
	case "terraform":
		d.requirements(block)
	case "moved":
		d.moved(block)
	case "removed":
		d.removed(block)
	case "import":
		d.module.Imports = append(d.module.Imports, &Import{
			To: unquoted(d.require(block, "to")), ID: block.Body.take("id"), ForEach: block.Body.take("for_each"), Range: block.Range,
		})
	case "check":
		d.module.assertions = append(d.module.assertions, d.conditions(block.Body, "assert")...)
		for _, data := range block.Body.BlocksOf("data") {
			if d.wellFormed(data) {
				d.resource(data).InCheck = true
			}
		}
	}
}

func (d *decoder) output(block *Block) {
	body := block.Body
	d.module.Outputs[block.Labels[0]] = &Output{
		Name:        block.Labels[0],
		Description: d.text(body, "description"),
		Value:       d.require(block, "value"),
		Sensitive:   d.flag(body, "sensitive").On,
		DependsOn:   d.dependsOn(body),
		Conditions:  d.conditions(body, "precondition"),
		Range:       block.Range,
	}
	d.rejectRest(block, "value", "description", "sensitive", "depends_on", "precondition", "ephemeral", "deprecated", "type")
}

func (d *decoder) call(block *Block) {
	body := block.Body
	call := &Call{Name: block.Labels[0], Repetition: d.repetition(body), DependsOn: d.dependsOn(body), Arguments: body, Range: block.Range}
	source := d.require(block, "source")
	if value, ok := d.static(source, cty.String, 0); ok {
		call.Source = value.AsString()
	} else {
		call.Source, call.computed = d.Text(source.Range()), true
	}
	if call.Version = d.text(body, "version"); call.Version != "" && isLocal(call.Source) {
		d.fail(source.Range(), "Invalid version constraint", "Only a module from a registry has versions, and this source is a folder.")
	}
	if providers, ok := body.take("providers").(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range providers.Items {
			key := item.KeyExpr
			if wrapper, ok := key.(*hclsyntax.ObjectConsKeyExpr); ok {
				key = wrapper.Wrapped
			}
			call.Providers = append(call.Providers, PassedProvider{d.providerName(key), d.providerName(item.ValueExpr), item.ValueExpr.Range()})
		}
	}
	for _, lifecycle := range body.takeBlocks("lifecycle") {
		d.enabled(lifecycle.Body, &call.Repetition)
	}
	for _, inner := range body.Blocks {
		d.fail(inner.Range, "Unsupported block type", "A module block takes arguments only. Write %s = { … }.", inner.Type)
	}
	body.Blocks = nil
	d.module.Calls[call.Name] = call
}

func (d *decoder) provider(block *Block) {
	body := block.Body
	name := ProviderName{block.Labels[0], d.text(body, "alias")}
	body.take("version")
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

func (d *decoder) requirements(settings *Block) {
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

func (d *decoder) target(block *Block, name string) (model.Target, bool) {
	expression := unquoted(d.require(block, name))
	traversal, diags := hcl.AbsTraversalForExpr(expression)
	target, err := model.TargetOf(traversal)
	if (diags.HasErrors() || err != nil) && expression.Range() != block.Range {
		d.fail(expression.Range(), "Invalid address", "%s takes the plain address of a resource or a module.", name)
	}
	return target, err == nil
}

func (d *decoder) moved(block *Block) {
	from, fromOK := d.target(block, "from")
	to, toOK := d.target(block, "to")
	switch {
	case !fromOK || !toOK:
	case from.IsModule != to.IsModule:
		d.fail(block.Range, `Invalid "moved" addresses`, "from and to must both be resources, or both be modules.")
	default:
		d.module.Moved = append(d.module.Moved, &Moved{from, to, block.Range})
	}
}

func (d *decoder) removed(block *Block) {
	from, ok := d.target(block, "from")
	if !ok {
		return
	}
	// With no lifecycle block Terraform destroys, and OpenTofu forgets.
	removed := &Removed{from: from, Destroy: d.Engine != model.Tofu, Range: block.Range}
	for _, lifecycle := range block.Body.BlocksOf("lifecycle") {
		if destroy := d.flag(lifecycle.Body, "destroy"); destroy.written {
			removed.Destroy = destroy.On
		}
	}
	removed.Connection, removed.Provisioners = connection(block.Body), d.provisioners(block.Body)
	d.module.removed = append(d.module.removed, removed)
}
