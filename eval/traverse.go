package eval

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

func lookupName(ctx *hcl.EvalContext, name string) (cty.Value, bool) {
	for ; ctx != nil; ctx = ctx.Parent() {
		if value, ok := ctx.Variables[name]; ok {
			return value, true
		}
	}
	return cty.NilVal, false
}

func (r *run) reference(node *hclsyntax.ScopeTraversalExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	root := node.Traversal.RootName()
	if value, ok := lookupName(ctx, root); ok {
		return r.traverse(value, node.Traversal[1:])
	}
	if r.templateDepth > 0 {
		return cty.DynamicVal, hcl.Diagnostics{missingTemplateVariable(node.Traversal)}
	}
	ref := config.ParseReference(node.Traversal)
	named, used := r.resolve(ref)
	r.doubt = r.doubt.Or(named.Doubt.of(ref))
	if ref.Kind == config.ToModule && used > 0 && r.In.Declared.Calls[ref.Name].Module != nil {
		r.risk(r.In.ExpandCall(r.In.Declared.Calls[ref.Name]).Scope(ref.Key()).When())
	}
	value, diags := r.traverse(r.probe.rewound(ref, used, named.Value), ref.Rest[used:])
	if (!value.IsKnown() || term.Of(value) != nil) && ref.Member() != "" && (ref.Kind == config.ToModule || ref.Resource.Mode == model.Data) {
		r.In.noteWanted(ref)
	}
	return value, diags
}

func (r *run) traverse(value cty.Value, steps hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	for _, step := range steps {
		key := model.NoKey
		switch step := step.(type) {
		case hcl.TraverseAttr:
			key = model.StringKey(step.Name)
		case hcl.TraverseIndex:
			key, _ = model.KeyOf(step.Key)
		}
		var part cty.Value
		var diags hcl.Diagnostics
		taken := false
		if term.InUse() {
			part, diags, taken = r.step(value, key.Value(), step.SourceRange())
		}
		if !taken && r.onlyProviderKnows(value, key) {
			return cty.DynamicVal, nil
		} else if !taken {
			part, diags = step.TraversalStep(value)
		}
		if value = part; diags.HasErrors() {
			return cty.DynamicVal, diags
		}
	}
	return value, nil
}

func (r *run) index(node *hclsyntax.IndexExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	collection, diags := r.eval(node.Collection, ctx)
	key, more := r.eval(node.Key, ctx)
	diags = append(diags, more...)
	if part, more, taken := r.step(collection, key, node.BracketRange); taken {
		return part, append(diags, more...)
	}
	if term.Of(collection) != nil && !key.IsKnown() {
		return cty.DynamicVal, diags
	}
	if name, _ := model.KeyOf(key); r.onlyProviderKnows(collection, name) {
		return cty.DynamicVal, diags
	}
	value, more := hcl.Index(collection, key, &node.BracketRange)
	return value, append(diags, more...)
}

// onlyProviderKnows reports whether a key asks an open object for an attribute that it lacks.
// That is no fault, and try() must not take it for one.
func (r *run) onlyProviderKnows(object cty.Value, key model.Key) bool {
	name, isName := key.Name()
	if !isName || !IsOpen(object.Type()) {
		return false
	}
	if object.Type().HasAttribute(name) {
		if !slices.Contains(provider.AssignedOnCreate, name) && !model.Attribute(name).In(object).IsKnown() {
			r.doubt.presumed = name
		}
		return false
	}
	if term.Of(model.Attribute(model.OpenAttribute).In(object)) != nil {
		return false
	}
	r.doubt = r.doubt.Or(Doubt{Reason: fmt.Sprintf("it reads %s, which planwalk cannot look up", model.Attribute(name))})
	return true
}

func IsOpen(kind cty.Type) bool { return kind.IsObjectType() && kind.HasAttribute(model.OpenAttribute) }

func holdsOpenObject(kind cty.Type) bool {
	var inner []cty.Type
	switch {
	case IsOpen(kind):
		return true
	case kind.IsObjectType():
		for _, attribute := range kind.AttributeTypes() {
			inner = append(inner, attribute)
		}
	case kind.IsTupleType():
		inner = kind.TupleElementTypes()
	case kind.IsCollectionType():
		inner = []cty.Type{kind.ElementType()}
	}
	return slices.ContainsFunc(inner, holdsOpenObject)
}
