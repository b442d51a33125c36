package graph

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/loader/config"
	"planwalk/model"
)

// Build makes the graph of a configuration, be it whole, broken or a sketch.
func Build(c *config.Config) *Graph {
	g, count := newGraph(c), 1
	for _, module := range c.Modules() {
		count += len(module.Variables) + len(module.Locals) + len(module.Resources) + len(module.Outputs) + 2*len(module.Calls) + 2*max(1, len(module.Providers))
	}
	g.reserve(count)
	for address, module := range c.Modules() {
		g.declare(address, module)
	}
	declared := g.nodes
	for _, node := range declared {
		g.connectReferences(node)
	}
	g.connectProviders()
	for _, node := range g.nodes {
		g.connectModule(node)
	}
	g.connectRoot()
	return g
}

func (g *Graph) declare(address model.Module, module *config.Module) {
	for name, variable := range config.ByName(module.Variables) {
		g.add(Node{Kind: Variable, Module: address, Name: name}, variable.Range)
	}
	for name, local := range config.ByName(module.Locals) {
		g.add(Node{Kind: Local, Module: address, Name: name}, local.Range)
	}
	for _, resource := range module.SortedResources() {
		g.add(BlockNode(resource.In(address)), resource.Range)
	}
	for name, output := range config.ByName(module.Outputs) {
		g.add(Node{Kind: Output, Module: address, Name: name}, output.Range)
	}
	for name, call := range config.ByName(module.Calls) {
		child := address.Child(name, model.NoKey)
		if call.Module == nil {
			g.add(Node{Kind: Placeholder, Module: child}, call.Range)
			continue
		}
		g.add(Node{Kind: Module, Module: child}, call.Range)
		g.add(Node{Kind: ModuleClose, Module: child}, call.Range)
	}
}

func (g *Graph) connectReferences(node Node) {
	module := g.config.Module(node.Module)
	inside := reader{graph: g, from: node, scope: node.Module}
	outside := reader{graph: g, from: node, scope: node.Module.Parent()}
	switch node.Kind {
	case Resource:
		inside.resource(module.Resources[node.Resource])
	case Local:
		inside.expression(Reference, node.Name, module.Locals[node.Name].Value)
	case Output:
		output := module.Outputs[node.Name]
		inside.expression(Reference, "value", output.Value)
		inside.references(DependsOn, "depends_on", output.DependsOn)
		inside.conditions(Reference, output.Conditions)
	case Variable:
		if call := g.config.Call(node.Module); call != nil {
			if argument := call.Arguments.Attribute(node.Name); argument != nil {
				outside.expression(Reference, node.Name, argument.Value)
			}
		}
		inside.conditions(Validation, module.Variables[node.Name].Validations)
	case Module, Placeholder:
		call := g.config.Call(node.Module)
		if node.Kind == Placeholder {
			outside.body("", call.Arguments)
		}
		outside.repetition(call.Repetition)
		outside.references(DependsOn, "depends_on", call.DependsOn)
	}
}

// connectModule puts a node after the start of its module, and before its end.
func (g *Graph) connectModule(node Node) {
	owner := node.Module
	if node.Kind == Module || node.Kind == ModuleClose || node.Kind == Placeholder {
		owner = owner.Parent()
	}
	if node.Kind == Module {
		g.connect(Edge{From: Node{Kind: ModuleClose, Module: node.Module}, To: node, Reason: Completion})
	}
	if owner.IsRoot() || node.Kind == ProviderClose {
		return
	}
	if node.Kind != ModuleClose {
		g.connect(Edge{From: node, To: Node{Kind: Module, Module: owner}, Reason: Containment})
	}
	inCheck := node.Kind == Resource && g.config.Resource(node.Block()).InCheck
	if node.Kind != Module && !inCheck {
		g.connect(Edge{From: Node{Kind: ModuleClose, Module: owner}, To: node, Reason: Completion})
	}
}

func (g *Graph) connectRoot() {
	root, others := Node{Kind: Root}, g.nodes
	g.add(root, hcl.Range{})
	for i, node := range others {
		if len(g.down[i]) == 0 {
			g.connect(Edge{From: root, To: node, Reason: Completion})
		}
	}
}

// reader turns the references of one node, written in one module, into edges.
type reader struct {
	graph     *Graph
	from      Node
	scope     model.Module
	iterators []string
}

func (r reader) resource(resource *config.Resource) {
	r.body("", resource.Body)
	r.repetition(resource.Repetition)
	for _, trigger := range resource.ReplaceTriggeredBy {
		r.expression(ReplaceTriggeredBy, "replace_triggered_by", trigger)
	}
	r.body("connection.", resource.Connection)
	for _, provisioner := range resource.Provisioners {
		if !provisioner.OnDestroy {
			r.body(provisioner.Type+".", provisioner.Body)
			r.body(provisioner.Type+".connection.", provisioner.Connection)
		}
	}
	r.conditions(Reference, resource.Conditions)
	r.references(DependsOn, "depends_on", resource.DependsOn)
}

func (r reader) repetition(repetition config.Repetition) {
	argument, expression := repetition.Argument()
	r.references(Repetition, argument, config.References(expression))
}

func (r reader) conditions(reason Reason, conditions []*config.Condition) {
	for _, condition := range conditions {
		argument := "precondition"
		if reason == Validation {
			argument = "validation"
		} else if condition.Post {
			argument = "postcondition"
		}
		r.expression(reason, argument, condition.Test)
		r.expression(reason, argument, condition.Message)
	}
}

func (r reader) body(prefix string, body *config.Body) {
	if body == nil {
		return
	}
	for _, attribute := range body.Attributes {
		r.expression(Reference, prefix+attribute.Name, attribute.Value)
	}
	for _, block := range body.Blocks {
		inner := r
		if block.ForEach != nil {
			r.references(Reference, prefix+block.Type+".for_each", config.References(block.ForEach))
			inner.iterators = append(slices.Clone(r.iterators), block.Iterator)
		}
		inner.body(prefix+block.Type+".", block.Body)
	}
}

// expression looks into an object literal, so that an edge can name the key: "triggers.members".
func (r reader) expression(reason Reason, argument string, expression config.Expression) {
	object, ok := expression.(*hclsyntax.ObjectConsExpr)
	if !ok {
		r.references(reason, argument, config.References(expression))
		return
	}
	for _, item := range object.Items {
		r.references(reason, argument, config.References(item.KeyExpr))
		if key := hcl.ExprAsKeyword(item.KeyExpr); key != "" {
			r.expression(reason, argument+"."+key, item.ValueExpr)
		} else {
			r.expression(reason, argument, item.ValueExpr)
		}
	}
}

func (r reader) references(reason Reason, argument string, references []config.Reference) {
	for _, reference := range references {
		if root, _, _ := strings.Cut(reference.Subject(), "."); slices.Contains(r.iterators, root) {
			continue
		}
		if to, ok := r.resolve(reference); ok {
			r.graph.connect(Edge{From: r.from, To: to, Reason: reason, Argument: argument, Reference: reference, Range: reference.Range})
		}
	}
}

func (r reader) resolve(reference config.Reference) (Node, bool) {
	switch reference.Kind {
	case config.ToVariable:
		return Node{Kind: Variable, Module: r.scope, Name: reference.Name}, true
	case config.ToLocal:
		return Node{Kind: Local, Module: r.scope, Name: reference.Name}, true
	case config.ToResource:
		return BlockNode(reference.Resource.In(r.scope)), true
	case config.ToModule:
		child := r.scope.Child(reference.Name, model.NoKey)
		if output := (Node{Kind: Output, Module: child, Name: reference.Member()}); r.graph.Has(output) {
			return output, true
		}
		if placeholder := (Node{Kind: Placeholder, Module: child}); r.graph.Has(placeholder) {
			return placeholder, true
		}
		return Node{Kind: ModuleClose, Module: child}, true
	}
	return Node{}, false
}
