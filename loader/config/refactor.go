package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
)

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

func (d *decoder) importBlock(block *Block) {
	body := block.Body
	to, id, identity := unquoted(d.require(block, "to")), body.take("id"), body.take("identity")
	switch {
	case (id == nil) == (identity == nil):
		d.fail(block.Range, "Invalid import block", "An import block has either id or identity.")
	case d.caller != nil && d.Engine == model.Tofu:
		d.fail(block.Range, "Invalid import configuration", "OpenTofu takes import blocks only in the root module.")
	}
	d.module.Imports = append(d.module.Imports, &Import{To: to, ID: id, identity: identity, ForEach: body.take("for_each"), Range: block.Range})
}

// Target reads the address in an import block. keyOf works out its computed keys; if it is nil they are left out.
func (i *Import) Target(keyOf func(Expression) cty.Value) (model.Target, bool) {
	target, err := model.TargetOf(importTraversal(i.To, keyOf))
	return target, err == nil && !target.IsModule
}

func importTraversal(expression Expression, keyOf func(Expression) cty.Value) hcl.Traversal {
	switch node := expression.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return node.Traversal
	case *hclsyntax.RelativeTraversalExpr:
		return slices.Concat(importTraversal(node.Source, keyOf), node.Traversal)
	case *hclsyntax.IndexExpr:
		traversal := importTraversal(node.Collection, keyOf)
		if keyOf == nil {
			return traversal
		}
		return append(slices.Clip(traversal), hcl.TraverseIndex{Key: keyOf(node.Key)})
	}
	return nil
}

// declares reports whether the module has the block at an address relative to it, whatever its keys.
// That is not known inside a module that is not at hand.
func (m *Module) declares(target model.Target) (declared, known bool) {
	for _, step := range target.Module.Lineage() {
		call := m.Calls[step.Name()]
		if call == nil {
			return false, true
		}
		if m = call.Module; m == nil {
			return target.IsModule && step == target.Module, target.IsModule && step == target.Module
		}
	}
	return target.IsModule || m.Resources[target.ResourceName] != nil, true
}

func (v validator) imports() {
	for _, block := range v.module.Imports {
		v.references(References(block.ForEach), context{})
		v.references(slices.Concat(References(block.ID), References(block.identity)), context{Repetition: Repetition{ForEach: block.ForEach}})
		target, ok := block.Target(nil)
		switch declared, known := v.module.declares(target); {
		case block.To.Range() == block.Range: // It is missing, which is reported.
		case !ok || target.Mode != model.Managed:
			v.fail(block.To.Range(), "Invalid import address", "Only an instance of a managed resource can be imported.")
		case known && !declared:
			v.fail(block.To.Range(), "Configuration for import target does not exist",
				"%s is not declared. Write its block, or have the plan write one with -generate-config-out.", target)
		default:
			v.importLoop(block, target)
		}
	}
}

// moves finds the moved blocks that contradict each other. Those that are wrong for the instances
// which exist show only in evaluation.
func (v validator) moves() {
	next, previous := map[model.Target]*Moved{}, map[model.Target]*Moved{}
	for _, moved := range v.module.Moved {
		switch same, merged := next[moved.From], previous[moved.To]; {
		case moved.From == moved.To:
			v.fail(moved.Range, "Redundant move statement", "from and to are the same.")
			continue
		case same != nil && same.To != moved.To:
			v.fail(moved.Range, "Ambiguous move statements", "%s already moves to %s, at %s.", moved.From, same.To, display.Location(same.Range))
		case merged != nil && merged.From != moved.From:
			v.fail(moved.Range, "Ambiguous move statements", "%s already comes from %s, at %s.", moved.To, merged.From, display.Location(merged.Range))
		}
		next[moved.From], previous[moved.To] = moved, moved
	}
	walked := map[*Moved]*Moved{}
	for _, start := range v.module.Moved {
		step := start
		for ; step != nil && walked[step] == nil; step = next[step.To] {
			walked[step] = start
		}
		if step != nil && walked[step] == start && step.From != step.To {
			v.fail(step.Range, "Cyclic dependency in move statements", "The moves from %s lead back to it, so it has no final place.", step.From)
		}
	}
}

func (v validator) removals() {
	for _, removed := range v.module.removed {
		from := removed.from
		switch declared, _ := v.module.declares(from); {
		case from.Key != model.NoKey || from.Module != from.Module.Static():
			v.fail(removed.Range, "Instance keys not allowed", "A removed block names a whole block, with no key.")
		case from.Mode != model.Managed:
			v.fail(removed.Range, "Data source address not allowed", "A data source is never destroyed. Delete its block, and that is all.")
		case declared && from.IsModule:
			v.fail(removed.Range, "Removed module still exists", "%s is still declared. A removed block takes the place of its module block.", from)
		case declared:
			v.fail(removed.Range, "Removed resource still exists", "%s is still declared. A removed block takes the place of its resource block.", from)
		}
		for _, provisioner := range removed.Provisioners {
			if !provisioner.OnDestroy || from.IsModule {
				v.fail(provisioner.Range, "Invalid provisioner block", "A removed block takes provisioners only for a resource, and only with when = destroy.")
			}
		}
	}
}
