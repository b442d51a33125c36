package changes

import (
	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/graph"
	"planwalk/model"
)

// Reached is a resource block or a root output that depends on something, directly or not.
type Reached struct {
	Node  graph.Node
	Range hcl.Range
	// Changes are the block's own, without the no-ops.
	Changes []*model.Change
}

// Reach lists all that a variable, local, output or resource reaches, whether or not it changes in this plan.
func Reach(a *analysis.Analysis, from graph.Node) []Reached {
	changes := map[model.Resource][]*model.Change{}
	for _, change := range a.Plan.Changes {
		if block := change.Address.Block(); !change.Actions.Is(model.NoOp) {
			changes[block] = append(changes[block], change)
		}
	}
	var reached []Reached
	for _, node := range a.Graph().Downstream(from) {
		switch {
		case node.Kind == graph.Resource:
			reached = append(reached, Reached{node, a.Graph().Range(node), changes[node.Block()]})
		case node.Kind == graph.Placeholder || node.Kind == graph.Output && node.Module.IsRoot():
			reached = append(reached, Reached{Node: node, Range: a.Graph().Range(node)})
		}
	}
	return reached
}
