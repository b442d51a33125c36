// Package templates lists what in a stack renders a template, renders it with secrets hidden, and finds who takes the result.
package templates

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/eval"
	"planwalk/eval/render"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Renderer is a resource instance, a local or an output that is a template or holds the text of one.
type Renderer struct {
	// Instance has only its Module set for a local or an output, whose Name is then "local.x" or "output.x".
	Instance model.Instance
	Name     string
	// Address is fit to show.
	Address string
	// Kinds names its templates, each kind once.
	Kinds []string

	templates []render.Template
}

// Rendering is what one template renders to. Its text is cleared of secrets, but may hold control characters.
type Rendering struct {
	Kind string
	// Block is the address of a template that is a block, and Argument says where the text ends up.
	Block, Argument string
	Range           hcl.Range
	Documents       []render.Document
	// Encoded is the rendered attribute of a cloud-init document, masked. It is null for any other template.
	Encoded cty.Value
	// destination and Consumers are those of a template folder.
	destination string
	Consumers   []string
}

// Renderers lists all that renders a template, in the order of the graph.
func Renderers(a *stack.Stack) []Renderer {
	var renderers []Renderer
	nodes, search := nearTemplates(a), &render.TemplateSearch{}
	a.Evaluate(func(s *eval.Snapshot) {
		for _, node := range nodes {
			for _, scope := range scopesOf(s, node) {
				if renderer := rendererAt(a, search, node, scope); renderer.Kinds != nil {
					renderers = append(renderers, renderer)
				}
			}
		}
	})
	return renderers
}

// nearTemplates narrows the search to the nodes that a template's text could reach.
func nearTemplates(a *stack.Stack) []graph.Node {
	near := map[graph.Node]bool{}
	var spread func(graph.Node)
	spread = func(node graph.Node) {
		seen := near[node]
		near[node] = true
		if !seen && (node.Kind != graph.Resource || provider.RendersText(node.Resource)) {
			for _, edge := range a.Graph().NeededBy(node) {
				spread(edge.From)
			}
		}
	}
	for _, node := range a.Graph().Nodes() {
		if node.Kind == graph.Resource && provider.RendersText(node.Resource) || slices.ContainsFunc(expressionsOf(a, node), callsTemplate) {
			spread(node)
		}
	}
	return slices.DeleteFunc(slices.Clone(a.Graph().Nodes()), func(node graph.Node) bool {
		return !near[node] || node.Kind != graph.Resource && node.Kind != graph.Local && node.Kind != graph.Output
	})
}

func expressionsOf(a *stack.Stack, node graph.Node) []config.Expression {
	switch module := a.Config.Module(node.Module); node.Kind {
	case graph.Local:
		return []config.Expression{module.Locals[node.Name].Value}
	case graph.Output:
		return []config.Expression{module.Outputs[node.Name].Value}
	case graph.Module:
		call := a.Config.Call(node.Module)
		return append(expressionsIn(call.Arguments), call.ForEach)
	case graph.Resource:
		block := module.Resources[node.Resource]
		expressions := append(expressionsIn(block.Body), block.ForEach)
		for _, provisioner := range block.Provisioners {
			expressions = append(expressions, expressionsIn(provisioner.Body)...)
		}
		return expressions
	}
	return nil
}

func expressionsIn(body *config.Body) []config.Expression {
	var expressions []config.Expression
	for _, attribute := range body.Attributes {
		expressions = append(expressions, attribute.Value)
	}
	for _, block := range body.Blocks {
		expressions = append(append(expressions, block.ForEach), expressionsIn(block.Body)...)
	}
	return expressions
}

func callsTemplate(expression config.Expression) bool {
	return callsAny(expression, func(function string) bool { return strings.HasPrefix(function, "template") })
}

func rendererAt(a *stack.Stack, search *render.TemplateSearch, node graph.Node, scope *eval.Scope) Renderer {
	renderer := Renderer{Instance: node.Resource.In(scope.Module()).Instance(scope.Key())}
	if node.Kind == graph.Resource {
		renderer.Address, renderer.templates = a.Text(a.Address(renderer.Instance)), search.InResource(scope, node.Resource)
	} else {
		renderer.Name = graph.Node{Kind: node.Kind, Name: node.Name}.String()
		renderer.Address, renderer.templates = a.Text(scope.Module().Qualify(renderer.Name)), search.InExpression(scope, expressionsOf(a, node)[0])
	}
	for _, template := range renderer.templates {
		if !slices.Contains(renderer.Kinds, template.Kind) {
			renderer.Kinds = append(renderer.Kinds, template.Kind)
		}
	}
	return renderer
}

// Render renders the templates of one of this analysis's Renderers. The error is a limit that was passed.
func Render(a *stack.Stack, renderer Renderer) (renderings []Rendering, err error) {
	a.Evaluate(func(s *eval.Snapshot) {
		for _, template := range renderer.templates {
			rendering := Rendering{Kind: template.Kind, Argument: a.Text(template.Argument), Range: template.Range, Documents: template.Render(), Encoded: model.Null}
			if template.Block != (model.Instance{}) {
				rendering.Block = a.Text(a.Address(template.Block))
			}
			switch provider.Facts(template.Kind).Computes {
			case provider.TemplateFolder:
				rendering.destination, rendering.Consumers = consumers(a, s, template)
			case provider.CloudInit, provider.LegacyCloudInit:
				rendering.Encoded = template.Attribute("rendered")
			}
			renderings = append(renderings, rendering)
		}
		err = s.Err()
	})
	// Only now is every secret known that evaluation can meet.
	for i := range renderings {
		clearRendering(a, &renderings[i])
	}
	return renderings, err
}

func clearRendering(a *stack.Stack, rendering *Rendering) {
	rendering.Encoded = a.Secrets.Mask(rendering.Encoded)
	for i := range rendering.Documents {
		document := &rendering.Documents[i]
		document.Name, document.Variables = a.Text(document.Name), a.Secrets.Mask(document.Variables)
		document.Source, document.Text = a.Secrets.Scrub(document.Source), a.Secrets.Scrub(document.Text)
		document.Faults = a.Presentable(document.Faults)
	}
}
