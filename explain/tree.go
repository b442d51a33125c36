package explain

import (
	"cmp"
	"fmt"
	"slices"

	"planwalk/display"
	"planwalk/model"
)

// Node is one line in the tree of a cause's effects.
type Node struct {
	// Step is that of the first instance, where several are folded.
	*Step
	// Label is the subject with its instances folded: "aws_instance.node[0..2].ami".
	Label string
	// Folded says that the line stands for several values, of which Before and After are one.
	Folded bool
	// Changes are those whose chains end here.
	Changes  []*model.Change
	Children []*Node

	instances []model.Instance
	byFold    map[string]*Node
}

func (n *Node) add(chain []*Step, change *model.Change) {
	for _, step := range chain {
		key := step.fold + "\x00" + step.Note
		child := n.byFold[key]
		if child == nil {
			if child = (&Node{Step: step}); n.byFold == nil {
				n.byFold = map[string]*Node{}
			}
			n.byFold[key], n.Children = child, append(n.Children, child)
		}
		if step.instance != nil {
			child.instances = append(child.instances, *step.instance)
		} else if step.Subject != child.Subject {
			child.Label, child.Folded = step.fold, true
		}
		n = child
	}
	n.Changes = append(n.Changes, change)
}

func (r *Report) label(node *Node) {
	for _, child := range node.Children {
		child.Label = r.text(cmp.Or(child.Label, child.Subject))
		slices.SortFunc(child.instances, model.Instance.Compare)
		if instances := slices.Compact(child.instances); len(instances) > 1 {
			child.Label, child.Folded = r.text(folded(instances)+child.path.Suffix()), true
		}
		bothObjects := node.Step != nil && node.instance != nil && child.instance != nil
		if bothObjects && node.instance.Block() == child.instance.Block() && len(child.path) > 0 {
			child.Label = r.text(child.path.Suffix()) // The line above names the object.
		}
		r.label(child)
	}
}

// folded spells sorted instances of one block as one address: "aws_instance.node[0..2]".
func folded(instances []model.Instance) string {
	first, last := instances[0], instances[len(instances)-1]
	if first.Resource != last.Resource {
		return fmt.Sprintf("%s(×%d)", first.Block(), len(instances))
	}
	keys := make([]model.Key, len(instances))
	for i, instance := range instances {
		keys[i] = instance.Key
	}
	return first.Resource.String() + display.Keys(keys)
}
