package cause

import (
	"cmp"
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
	// Prefix is the module that the label starts with, up to its last dot. A label that is only an attribute has that of the line above.
	Prefix string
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
		key := step.Fold + "\x00" + step.Note
		child := n.byFold[key]
		if child == nil {
			if child = (&Node{Step: step}); n.byFold == nil {
				n.byFold = map[string]*Node{}
			}
			n.byFold[key], n.Children = child, append(n.Children, child)
		}
		if step.Object != nil {
			child.instances = append(child.instances, *step.Object)
		} else if step.Subject != child.Subject {
			child.Label, child.Folded = step.Fold, true
		}
		n = child
	}
	n.Changes = append(n.Changes, change)
}

func (r *Report) label(node *Node) {
	for _, child := range node.Children {
		child.Label = r.Text(cmp.Or(child.Label, child.Subject))
		slices.SortFunc(child.instances, model.Instance.Compare)
		if child.instances = slices.Compact(child.instances); len(child.instances) > 1 {
			child.Label, child.Folded = r.Text(display.Instances(child.instances)+child.Path.Suffix()), true
		}
		module := child.Module
		if child.Object != nil {
			module = child.Object.Module
		}
		if child.Folded && (child.Object == nil || !display.OfOneResource(child.instances)) {
			module = module.Static()
		}
		child.Prefix = r.Text(module.Qualify(""))
		bothObjects := node.Step != nil && node.Object != nil && child.Object != nil
		if bothObjects && node.Object.Block() == child.Object.Block() && len(child.Path) > 0 {
			child.Label, child.Prefix = r.Text(child.Path.Suffix()), node.Prefix // The line above names the object.
		}
		r.label(child)
		child.instances, child.byFold = nil, nil // Only the building of the tree needs these.
	}
}
