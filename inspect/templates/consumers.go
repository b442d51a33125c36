package templates

import (
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/render"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// consumers says where a template folder is written, and which blocks take it from there: by a reference,
// or by naming the path.
func consumers(a *stack.Stack, s *eval.Snapshot, folder render.Template) (destination string, consumers []string) {
	written := folder.Attribute("destination_dir")
	resources, start := a.Graph().Resources(), graph.BlockNode(folder.Block.Resource)
	takers := []graph.Node{start}
	for _, block := range a.Config.Module(folder.Block.Module).SortedResources() {
		address := block.In(folder.Block.Module)
		node, argument := graph.BlockNode(address), pathArgument(s, address, block, written)
		if argument == nil || node == start {
			continue
		}
		words := address.String() + ": " + argument.Name + " names the path (" + display.Location(argument.Range) + ")"
		if !slices.Contains(resources.Upstream(node), start) {
			words += ", but nothing makes it wait for the folder"
		}
		takers, consumers = append(takers, node), append(consumers, a.Text(words))
	}
	for i := 0; i < len(takers); i++ {
		// An archive hands the files on. A resource is where they end up.
		if i > 0 && takers[i].Resource.Mode != model.Data && provider.Facts(takers[i].Resource.Type).Computes != provider.Archive {
			continue
		}
		for _, edge := range resources.NeededBy(takers[i]) {
			if edge.Reason == graph.Reference && !slices.Contains(takers, edge.From) {
				takers, consumers = append(takers, edge.From), append(consumers, a.Text(edge.From.String()+": "+edge.Explain()))
			}
		}
	}
	return display.Value(a.Secrets.Mask(written)), consumers
}

// pathArgument finds an argument of a block, or of its provisioners, that spells out a path within a folder.
func pathArgument(s *eval.Snapshot, address model.Resource, block *config.Resource, folder cty.Value) *config.Attribute {
	expansion := s.ExpandResource(address)
	if expansion == nil || len(expansion.Keys) == 0 {
		return nil
	}
	arguments := slices.Clone(block.Body.Attributes)
	for _, provisioner := range block.Provisioners {
		arguments = append(arguments, provisioner.Body.Attributes...)
	}
	for _, argument := range arguments {
		isPath := slices.Contains([]string{"source", "source_dir", "source_file", "script", "working_dir"}, argument.Name)
		refers := slices.ContainsFunc(config.References(argument.Value), func(ref config.Reference) bool { return ref.Kind == config.ToResource })
		if isPath && !refers && liesWithin(expansion.Scope(expansion.Keys[0]).Value(argument.Value), folder) {
			return argument
		}
	}
	return nil
}

func liesWithin(file, folder cty.Value) bool {
	inner, isInner := model.TextOf(file)
	outer, isOuter := model.TextOf(folder)
	return isInner && isOuter && strings.HasPrefix(path.Clean(inner)+"/", path.Clean(outer)+"/")
}
