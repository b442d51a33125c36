package tour

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// Weights put what can lose data before what can be replaced, and that before what is merely reached.
const (
	perStore       = 1_000_000
	perReplacement = 1_000
)

// managed yields the resource blocks of every module that is at hand.
func (v *visit) managed() iter.Seq2[model.Resource, *config.Resource] {
	return func(yield func(model.Resource, *config.Resource) bool) {
		for address, module := range v.Analysis.Config.Modules() {
			for _, block := range module.SortedResources() {
				if block.Mode == model.Managed && !yield(block.In(address), block) {
					return
				}
			}
		}
	}
}

func holdsData(block model.Resource) bool {
	holds, _ := provider.HoldsData(block.Type)
	return holds
}

// forces reports whether the catalog knows that a change to an argument, such as "disk.size", replaces the object.
func (v *visit) forces(block model.Resource, argument string) bool {
	schema := v.Analysis.Schema(block)
	for name := range strings.SplitSeq(argument, ".") {
		name, _, _ = strings.Cut(name, "[")
		if schema == nil || schema.Fields[name] == nil || block.Mode != model.Managed {
			return false
		} else if field := schema.Fields[name]; field.Block == nil {
			return field.Replace == catalog.Forces
		}
		schema = schema.Fields[name].Block
	}
	return false
}

// forcedBy lists the blocks with an argument that forces replacement and reads a node, through nothing but named values.
// It follows whole values, so one field of an object stands for all: such a block may be replaced, and need not be.
func (v *visit) forcedBy(from graph.Node) (blocks []model.Resource, weight int) {
	seen := map[graph.Node]bool{}
	for queue := []graph.Node{from}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range v.Analysis.Graph().NeededBy(queue[0]) {
			switch next := edge.From; {
			case seen[next] || edge.Reason != graph.Reference:
			case next.Kind == graph.Variable || next.Kind == graph.Local || next.Kind == graph.Output:
				seen[next], queue = true, append(queue, next)
			case next.Kind == graph.Resource && v.forces(next.Block(), edge.Argument):
				seen[next], blocks, weight = true, append(blocks, next.Block()), weight+perReplacement
				if holdsData(next.Block()) {
					blocks, weight = slices.Insert(blocks[:len(blocks)-1], 0, next.Block()), weight+perStore
				}
			}
		}
	}
	return blocks, weight
}

func listed(blocks []model.Resource) string {
	var names []string
	for _, block := range blocks {
		if names = append(names, "`"+block.String()+"`"); holdsData(block) {
			names[len(names)-1] += " (which holds data)"
		}
	}
	return display.List(names, 2)
}

func (v *visit) inputs(stop *Stop) {
	a := v.Analysis
	for name, variable := range config.ByName(a.Config.Root.Variables) {
		node := graph.Node{Kind: graph.Variable, Name: name}
		reached := len(slices.DeleteFunc(a.Graph().Downstream(node), func(n graph.Node) bool { return n.Kind != graph.Resource || n.Resource.Mode != model.Managed }))
		if reached == 0 {
			continue
		}
		forced, weight := v.forcedBy(node)
		item := Item{Subject: "var." + name, Note: "reaches " + display.Count(reached, "block"), weight: weight + reached}
		if item.Detail = "It has a default."; variable.Default == nil {
			item.Detail = "It is required."
		}
		if forced != nil {
			item.Note += fmt.Sprintf(", may replace %d", len(forced))
			item.Detail += " It feeds an argument that forces replacement in " + listed(forced) + "."
		}
		v.addAt(stop, variable.Range, item)
	}
}

// blocks notes what holds data and what is dangerous to edit, and the types of which it is not known whether they hold any.
func (v *visit) blocks(data, dangers *Stop, untold map[string]bool) {
	resources := v.Analysis.Graph().Resources()
	for address, block := range v.managed() {
		holds, known := provider.HoldsData(block.Type)
		if !known {
			untold[display.Safe(block.Type)] = true
		}
		if holds {
			v.store(data, dangers, address, block, len(resources.NeededBy(graph.BlockNode(address))))
		}
		if count := block.Count; count != nil && picksByIndex(block, func(argument string) bool { return v.forces(address, argument) }) {
			v.addBlock(dangers, address, count.Range(), Item{
				Note: "count over a list", weight: 3 * perReplacement,
				Detail: "Its instances are picked from a list by `count.index`. Removing or reordering an element can replace those after it.",
			})
		}
		const many = 3
		if forced, weight := v.forcedBy(graph.BlockNode(address)); weight >= many*perReplacement {
			v.addBlock(dangers, address, block.Range, Item{
				Note: "may take " + display.Count(len(forced), "block") + " with it", weight: min(weight, perStore),
				Detail: "Replacing it may replace " + listed(forced) + ", where an argument that forces replacement reads it.",
			})
		}
	}
}

// addBlock puts a block with no instances last. It is still listed, since the inputs in use may be others than those given here.
func (v *visit) addBlock(stop *Stop, address model.Resource, at hcl.Range, item Item) {
	if item.Subject = address.String(); v.planned != nil && !v.planned[address] {
		item.Note, item.Detail, item.weight = "switched off", "With these inputs it has no instances. "+item.Detail, -1
	}
	v.addAt(stop, at, item)
}

func (v *visit) store(data, dangers *Stop, address model.Resource, block *config.Resource, users int) {
	item := Item{Note: "no prevent_destroy", Detail: "Nothing in its `lifecycle` stops a plan that destroys it."}
	item.weight = perStore + users
	if block.PreventDestroy.On {
		item.Note, item.Detail, item.weight = "prevent_destroy", "A plan that destroys it is refused, for as long as its block is there.", users
	}
	v.addBlock(data, address, block.Range, item)
	var forcing []*config.Attribute
	var names []string
	for _, attribute := range block.Body.Attributes {
		if v.forces(address, attribute.Name) && !block.IgnoreAll && !slices.ContainsFunc(block.IgnoreChanges, model.Attribute(attribute.Name).Overlaps) {
			forcing, names = append(forcing, attribute), append(names, attribute.Name)
		}
	}
	if forcing != nil && !block.PreventDestroy.On {
		v.addBlock(dangers, address, forcing[0].Range, Item{
			Note: "an edit can lose its data", weight: perStore + users,
			Detail: "A change to `" + strings.Join(names, "` or `") + "` destroys it, and makes a new one.",
		})
	}
}

// picksByIndex reports whether count is a list's length, and some argument that a function picks reads count.index.
func picksByIndex(block *config.Resource, picks func(argument string) bool) bool {
	call, isCall := config.Unwrap(block.Count).(*hclsyntax.FunctionCallExpr)
	return isCall && call.Name == "length" && slices.ContainsFunc(block.Body.Attributes, func(attribute *config.Attribute) bool {
		return picks(attribute.Name) && slices.ContainsFunc(config.References(attribute.Value), func(ref config.Reference) bool { return ref.Kind == config.ToCount })
	})
}
