package apply

import (
	"fmt"
	"slices"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/model"
)

func (b *builder) notices() []string {
	var notices []string
	var applied, unexpanded, strays int
	for _, op := range b.applied {
		if op.IsJoin() {
			continue
		}
		applied++
		if op.Change.Address.StandsForMany() {
			unexpanded++
		}
		if b.config.Resource(op.Change.Address.Resource) == nil {
			strays++
		}
	}
	switch placeholder := slices.IndexFunc(b.graph.Nodes(), func(n graph.Node) bool { return n.Kind == graph.Placeholder }); {
	case applied == 0:
	case b.config.Sketch:
		notices = append(notices, "The order may lack edges, or keep outdated ones from the state: "+
			"plan JSON leaves out locals, lifecycle and dynamic blocks. Pass --config DIR.")
	case placeholder >= 0:
		notices = append(notices, fmt.Sprintf("The order is incomplete: %s is not installed.", b.graph.Nodes()[placeholder]))
	case strays > 0:
		notices = append(notices, fmt.Sprintf("The order may lack edges: the configuration has no block for %s.", display.Count(strays, "operation")))
	}
	if b.likelyCreateFirst != nil && applied > 0 {
		notices = append(notices, "Only a state file records which deleted objects are under create_before_destroy, "+
			"so their place in the order is a guess. Pass --state FILE.")
	}
	if doubted := slices.DeleteFunc(slices.Clone(b.plan.Changes), (*model.Change).Certain); len(doubted) > 0 {
		notices = append(notices, fmt.Sprintf("The prediction is unsure of %s, so the real apply may have other operations.", display.Count(len(doubted), "change")))
	}
	if unexpanded > 0 {
		notices = append(notices, fmt.Sprintf("The number of instances is unknown for %s marked [*]; each is played as one.", display.Count(unexpanded, "block")))
	}
	return notices
}
