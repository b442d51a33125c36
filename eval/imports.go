package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

// importID gives the id in the import block that names the instance, if one does.
func (p *predictor) importID(address model.Instance) (cty.Value, bool) {
	if p.applied != nil {
		return cty.NilVal, false
	}
	for _, block := range p.snapshot.Config.Root.Imports {
		// Only a block for this very resource is evaluated: another's for_each may well read this instance.
		if target, ok := importTarget(nil, block.To); ok && target.Block() == address.Block() {
			if id, named := p.importTargets(block)[address]; named {
				return id, true
			}
		}
	}
	return cty.NilVal, false
}

func (p *predictor) importTargets(block *config.Import) map[model.Instance]cty.Value {
	return p.imports.get(block, nil, func() map[model.Instance]cty.Value {
		root := p.snapshot.root
		scopes := []*Scope{root.scope}
		if block.ForEach != nil {
			scopes = nil
			collection := root.scope.evaluate(block.ForEach).value
			for key, each := range model.Elements(collection) {
				if collection.Type().IsSetType() {
					key, _ = model.KeyOf(each)
				}
				scopes = append(scopes, &Scope{module: root, key: key, each: each})
			}
		}
		targets := map[model.Instance]cty.Value{}
		for _, scope := range scopes {
			if target, ok := importTarget(scope, block.To); ok {
				targets[target.Instance] = cty.DynamicVal
				if block.ID != nil {
					targets[target.Instance] = converted(scope.Value(block.ID), cty.String)
				}
			}
		}
		return targets
	})
}

// importTarget reads the address in an import block. With a nil scope, computed keys are left out.
func importTarget(scope *Scope, to config.Expression) (model.Target, bool) {
	target, err := model.TargetOf(importTraversal(scope, to))
	return target, err == nil && !target.IsModule
}

func importTraversal(scope *Scope, expression config.Expression) hcl.Traversal {
	switch node := expression.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return node.Traversal
	case *hclsyntax.RelativeTraversalExpr:
		return slices.Concat(importTraversal(scope, node.Source), node.Traversal)
	case *hclsyntax.IndexExpr:
		traversal := importTraversal(scope, node.Collection)
		if scope == nil {
			return traversal
		}
		return append(slices.Clip(traversal), hcl.TraverseIndex{Key: scope.Value(node.Key)})
	}
	return nil
}
