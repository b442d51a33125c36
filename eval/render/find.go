package render

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/eval"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Template is a call or a block that renders text. Finding one is cheap: nothing is rendered until Render.
type Template struct {
	// Kind is the function's name, or the block's type.
	Kind string
	// Block is zero for a call.
	Block model.Instance
	// Argument is where in the inspected block the text ends up. It is empty for that block itself, a local or an output.
	Argument string
	Range    hcl.Range

	place place
}

// TemplateSearch finds templates, and keeps what it learns for the next question. The zero value is ready to use.
type TemplateSearch struct {
	rounds memo.Map[placeKey, map[model.Key]place]
}

// InExpression lists the templates whose text flows into an expression, on the branches that it takes.
func (t *TemplateSearch) InExpression(scope *eval.Scope, expression config.Expression) []Template {
	var f finder
	f.search(place{search: t, scope: scope, expression: expression})
	return f.found
}

// InResource lists the templates that a resource instance is, or whose text flows into its arguments and provisioners.
func (t *TemplateSearch) InResource(scope *eval.Scope, name model.ResourceName) []Template {
	block := scope.In.Declared.Resources[name]
	var f finder
	if provider.RendersText(block.ResourceName) {
		f.block(place{search: t, scope: scope}, block)
	} else {
		f.body(place{search: t, scope: scope}, "", block.Body)
	}
	for _, provisioner := range block.Provisioners {
		f.body(place{search: t, scope: scope.WithSelf(scope.Object(block))}, provisioner.Type+" provisioner: ", provisioner.Body)
	}
	return f.found
}

type finder struct {
	argument string
	found    []Template
	seen     map[placeKey]bool
}

type placeKey struct {
	scope      *eval.Scope
	expression config.Expression
	path       string
}

// visits reports whether a place is new.
func (f *finder) visits(p place) bool {
	key := placeKey{p.scope, p.expression, p.path.String()}
	if f.seen[key] || len(f.seen) > model.MaxSteps || len(p.path) > model.MaxNesting {
		return false
	}
	if f.seen == nil {
		f.seen = map[placeKey]bool{}
	}
	f.seen[key] = true
	return true
}

func (f *finder) body(p place, prefix string, body *config.Body) {
	for _, name := range eval.FieldNames(body) {
		f.argument = prefix + name
		f.search(p.at(p.scope.In.Field(body, name)))
	}
}

func (f *finder) search(p place) {
	if p.expression == nil {
		return
	}
	if p = p.origin(); !f.visits(p) {
		return
	}
	if template, ok := p.template(); ok && template.Block == (model.Instance{}) {
		template.Argument = f.argument
		f.found = append(f.found, template)
	}
	switch node := config.Unwrap(p.expression).(type) {
	case *hclsyntax.ScopeTraversalExpr:
		block, scopes, _ := p.blocks()
		for _, scope := range scopes {
			f.block(p.in(scope, nil, nil), block)
		}
	case *hclsyntax.ForExpr:
		for _, round := range p.rounds(node) {
			f.search(round)
		}
	default:
		for _, child := range config.Children(node) {
			f.search(p.at(child, keptPath(node, p.path)...))
		}
	}
}

// keptPath is the path within the operands of an expression whose result has the shape of one of them.
func keptPath(node config.Expression, path model.Path) model.Path {
	if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && !call.ExpandFinal && slices.Contains([]string{"merge", "try", "coalesce"}, eval.FunctionName(call)) {
		return path
	}
	return nil
}

// block adds a block that is a template, and then the templates that feed it. One that is the whole
// of a cloud-init part is shown as that part, and so is not listed again.
func (f *finder) block(p place, block *config.Resource) {
	if !f.visits(p) {
		return
	}
	f.found = append(f.found, p.blockTemplate(block, f.argument))
	for _, name := range eval.FieldNames(block.Body) {
		field := p.at(p.scope.In.Field(block.Body, name))
		if name == "part" {
			for index := range model.Length(p.scope.Value(field.expression)) {
				f.part(partContent(field, index))
			}
			continue
		}
		f.search(field)
	}
}

func (f *finder) part(content place) {
	start := len(f.found)
	f.search(content)
	if template, whole := content.origin().template(); whole && len(f.found) > start && f.found[start].Range == template.Range {
		f.found = slices.Delete(f.found, start, start+1)
	}
}

func partContent(parts place, index int) place {
	return parts.at(parts.expression, model.IntKey(index), model.StringKey("content"))
}

func (p place) blockTemplate(block *config.Resource, argument string) Template {
	address := block.In(p.scope.Module()).Instance(p.scope.Key())
	return Template{Kind: block.Type, Block: address, Argument: argument, Range: block.Range, place: p}
}

// template is the one template whose text is exactly the value at a place.
func (p place) template() (Template, bool) {
	if call, ok := config.Unwrap(p.expression).(*hclsyntax.FunctionCallExpr); ok && len(call.Args) == 2 {
		name := eval.FunctionName(call)
		return Template{Kind: name, Range: call.Range(), place: p}, name == "templatefile" || name == "templatestring"
	}
	block, scopes, rest := p.blocks()
	if len(scopes) != 1 || provider.Facts(block.Type).Computes != provider.Template || !slices.Equal(rest, model.Attribute("rendered")) {
		return Template{}, false
	}
	return p.in(scopes[0], nil, nil).blockTemplate(block, ""), true
}

// blocks gives the instances that a reference to a template block names, and the path that is read in them.
func (p place) blocks() (block *config.Resource, scopes []*eval.Scope, rest model.Path) {
	node, ok := config.Unwrap(p.expression).(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return nil, nil, nil
	}
	ref := config.ParseReference(node.Traversal)
	if block = p.scope.In.Declared.Resources[ref.Resource]; block == nil || !provider.RendersText(ref.Resource) {
		return nil, nil, nil
	}
	expansion, rest := p.scope.In.ExpandResource(block), config.PathOf(ref.Rest).Join(p.path...)
	if len(rest) > 0 && expansion.Scope(rest[0]) != nil {
		return block, []*eval.Scope{expansion.Scope(rest[0])}, rest[1:]
	}
	for _, key := range expansion.Keys {
		scopes = append(scopes, expansion.Scope(key))
	}
	return block, scopes, rest
}

// product is what the template's block makes. A call has none.
func (t Template) product() provider.Product { return provider.Facts(t.Kind).Computes }
