package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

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
		if !model.IsIdentifier(label) {
			d.fail(block.Range, "Invalid "+block.Type+" name", "A name starts with a letter or underscore, and has only letters, digits, underscores and dashes.")
			return false
		}
	}
	return labels == 0 || block.Type == "provider" || d.declare(identity(block), block.Type, block.Range)
}

func (d *decoder) declare(name, kind string, at hcl.Range) bool {
	if first, taken := d.declared[name]; taken {
		d.duplicate(name, kind, at, first)
		return false
	}
	d.declared[name] = at
	return true
}

func (d *decoder) duplicate(name, kind string, at, first hcl.Range) {
	d.fail(at, "Duplicate "+kind, "%s is already declared at %s. Names are unique within a module.", name, display.Location(first))
}

func (d *decoder) block(block *Block) {
	switch block.Type {
	case "resource", "data", "ephemeral":
		d.resource(block)
	case "variable":
		d.variable(block)
	case "locals":
		for _, local := range block.Body.Attributes {
			if first := d.module.Locals[local.Name]; first != nil {
				d.duplicate("local."+local.Name, "local value", local.Range, first.Range)
			} else {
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
		d.backend(block)
	case "moved":
		d.moved(block)
	case "removed":
		d.removed(block)
	case "import":
		d.importBlock(block)
	case "action":
		d.module.actions["action."+strings.Join(block.Labels, ".")] = true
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
	output := &Output{
		Name:        block.Labels[0],
		Description: d.text(body, "description"),
		Deprecated:  d.text(body, "deprecated"),
		Value:       d.require(block, "value"),
		Sensitive:   d.flag(body, "sensitive").On,
		Ephemeral:   d.flag(body, "ephemeral").On,
		DependsOn:   d.dependsOn(body),
		Conditions:  d.conditions(body, "precondition"),
		Range:       block.Range,
	}
	if written := body.take("type"); written != nil && d.Engine == model.Tofu {
		d.fail(written.Range(), "Unsupported argument", "Only Terraform lets an output have a type. If this is written for it, pass --engine terraform.")
	} else if written != nil {
		output.Type, output.TypeDefaults = d.typeConstraint(unquoted(written))
	}
	d.module.Outputs[output.Name] = output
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
			call.Providers = append(call.Providers, PassedProvider{d.providerName(key), d.providerName(item.ValueExpr), item.ValueExpr.Range(), d.providerKey(item.ValueExpr)})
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
