package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/model"
)

// Group is one cause, and all that follows from it.
type Group struct {
	*Root
	// Certain says that it is proven for at least one of its changes.
	Certain bool
	Changes []*Explanation
	// Effects are the chains from the root, merged into a tree with repeated instances folded.
	Effects         []*Node
	Warnings, Notes []string
	Advice          []Advice

	rank int
}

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

func (r *Report) group() {
	var groups []*Group
	bySubject, trees := map[rootKey]*Group{}, map[*Group]*Node{}
	for _, e := range r.Changes {
		for _, cause := range e.Causes {
			key := rootKey{kind: cause.Kind, subject: cause.Subject}
			group := bySubject[key]
			if group == nil {
				group = &Group{Root: cause.Root, rank: cause.rank}
				groups, bySubject[key], trees[group] = append(groups, group), group, &Node{}
			}
			if cause.Certain && !group.Certain {
				group.Root, group.Certain = cause.Root, true
			}
			group.rank, group.Changes = min(group.rank, cause.rank), append(group.Changes, e)
			group.Warnings, group.Notes = addNew(group.Warnings, e.Warnings), addNew(group.Notes, e.Notes)
			group.Advice = addNew(group.Advice, e.Advice)
			trees[group].add(cause.Chain(), e.Change)
		}
	}
	for _, group := range groups {
		r.label(trees[group])
		group.Effects = trees[group].Children
	}
	slices.SortStableFunc(groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(min(a.rank, 1), min(b.rank, 1)), cmp.Compare(b.destroys(), a.destroys()), cmp.Compare(a.rank, b.rank),
			cmp.Compare(mechanisms[b.Kind], mechanisms[a.Kind]), cmp.Compare(len(b.Changes), len(a.Changes)))
	})
	r.Groups = groups
}

// mechanisms turn a harmless change into a destructive one, so they come before the change that sets them off.
var mechanisms = map[Kind]int{IndexShift: 1, DeferredRead: 1}

// addNew appends what is not in the list yet, up to as many remarks as anyone would read.
func addNew[T comparable](list, more []T) []T {
	const most = 20
	for _, item := range more {
		if len(list) < most && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (g *Group) destroys() int {
	count := 0
	for _, e := range g.Changes {
		if e.Change.Actions.Has(model.Delete) {
			count++
		}
	}
	return count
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
		if node.Step != nil && node.instance != nil && child.instance != nil && node.instance.Block() == child.instance.Block() && len(child.path) > 0 {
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

// Tally counts explained changes in words: "4 replacements and 1 update".
func Tally(explanations []*Explanation) string {
	counts := map[string]int{}
	for _, e := range explanations {
		counts[e.Change.Actions.Verb()]++
	}
	var parts []string
	for _, kind := range [][2]string{{"replace", "replacement"}, {"delete", "delete"}, {"update", "update"}} {
		if count := counts[kind[0]]; count > 0 {
			parts = append(parts, display.Count(count, kind[1]))
		}
	}
	return display.List(parts, len(parts))
}

// Headline sums a report up: "2 causes explain 47 replacements".
func (r *Report) Headline() string {
	certain := 0
	for _, group := range r.Groups {
		if group.Certain {
			certain++
		}
	}
	switch possible := len(r.Groups) - certain; {
	case len(r.Changes) == 0:
		return "Nothing is replaced, deleted or updated"
	case possible == 0 && certain == 1:
		return "1 cause explains " + Tally(r.Changes)
	case possible == 0:
		return display.Count(certain, "cause") + " explain " + Tally(r.Changes)
	case certain == 0:
		return display.Count(possible, "possible cause") + " for " + Tally(r.Changes)
	default:
		return fmt.Sprintf("%d certain and %s for %s", certain, display.Count(possible, "possible cause"), Tally(r.Changes))
	}
}

// Sentence is a cause as a clause: "var.image changed".
func (r *Root) Sentence() string { return r.Subject + " " + r.Detail }

// Summary says in a line why the object changes: "Replaced because var.image changed".
func (e *Explanation) Summary() string {
	verb := strings.TrimPrefix(effectOf(e.Change), "is ")
	var clauses []string
	for _, cause := range e.Causes {
		if cause.Certain || len(clauses) == 0 {
			clauses = append(clauses, cause.Sentence())
		}
	}
	return strings.ToUpper(verb[:1]) + verb[1:] + " because " + display.List(clauses, 2)
}
