package templates

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/analysis/stack"
	"planwalk/eval"
	"planwalk/eval/funcs"
	"planwalk/eval/render"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/provider"
)

// Files lists the configuration's own files, and the templates and other files that it reads.
// A folder that fileset or template_dir looks through ends in a slash.
func Files(a *stack.Stack) []string {
	names := slices.Collect(maps.Keys(a.Config.Sources))
	for _, node := range a.Graph().Nodes() {
		readers := slices.DeleteFunc(expressionsOf(a, node), func(e config.Expression) bool { return !callsAny(e, readsFiles) })
		if isTemplate := node.Kind == graph.Resource && provider.RendersText(node.Resource); isTemplate || len(readers) > 0 {
			a.Evaluate(func(s *eval.Snapshot) { names = append(names, filesReadBy(s, node, readers, isTemplate)...) })
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

func readsFiles(function string) bool {
	return function == "templatefile" || function == "fileset" || funcs.ReadsFile(function)
}

func callsAny(expression config.Expression, matches func(function string) bool) bool {
	if call, ok := config.Unwrap(expression).(*hclsyntax.FunctionCallExpr); ok && matches(eval.FunctionName(call)) {
		return true
	}
	return expression != nil && slices.ContainsFunc(config.Children(expression), func(child config.Expression) bool { return callsAny(child, matches) })
}

func filesReadBy(s *eval.Snapshot, node graph.Node, readers []config.Expression, isTemplate bool) []string {
	var names []string
	var search render.TemplateSearch
	for _, scope := range scopesOf(s, node) {
		for _, reader := range readers {
			for _, file := range scope.Effects(reader).Files {
				if names = append(names, file.Name); eval.FunctionName(file.Call) == "fileset" {
					names = append(names, path.Dir(file.Name)+"/")
				}
			}
		}
		if isTemplate {
			for _, document := range search.InResource(scope, node.Resource)[0].Render() {
				if names = append(names, document.File); provider.Facts(node.Resource.Type).Computes == provider.TemplateFolder && document.File != "" {
					names = append(names, path.Dir(document.File)+"/", path.Clean(strings.TrimSuffix(document.File, document.Name))+"/")
				}
			}
		}
	}
	return names
}

// scopesOf lists the places where a node's expressions are evaluated, one for each instance.
func scopesOf(s *eval.Snapshot, node graph.Node) []*eval.Scope {
	var scopes []*eval.Scope
	for _, module := range s.ModuleInstances(node.Module) {
		switch scope := s.ModuleScope(module); {
		case scope == nil:
		case node.Kind == graph.Module:
			scopes = append(scopes, scope.Caller())
		case node.Kind == graph.Resource:
			expansion := s.ExpandResource(node.Resource.In(module))
			for _, key := range expansion.Keys {
				scopes = append(scopes, expansion.Scope(key))
			}
		default:
			scopes = append(scopes, scope)
		}
	}
	return scopes
}
