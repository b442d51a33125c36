package diagram

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Box is one block with all its instances, or a folded module.
type Box struct {
	Node graph.Node
	// Range is where it is declared, or zero.
	Range   hcl.Range
	In, Out []*Arrow
	Changes []*model.Change
	// Shares groups the changes that do something, the most destructive first.
	Shares []Share
	// Instances counts those that exist or are planned, the ones to be deleted too. Uncounted says that there may be more.
	Instances int
	Uncounted bool
	// repeated says that count, for_each or enabled is on the block or on a module around it.
	repeated bool
	// Blocks are the resource blocks that the box stands for: its own, or those in a module.
	Blocks []model.Resource
	// Folded says that the box is a whole module.
	Folded bool
	// Members are the diagram's own boxes that a box of a Level stands for. Group names them, if they are neither one nor a module.
	Members []*Box
	Group   string
	// Missing says why a placeholder's module is not at hand, and how to get it.
	Missing string
	// Undeclared says that the block is in the state or the plan, but not in the configuration.
	Undeclared bool
	InCycle    bool
}

// Empty reports whether the box is a block that is known to have no instances.
func (b *Box) Empty() bool {
	return b.Node.Kind == graph.Resource && b.repeated && b.Instances == 0 && !b.Uncounted
}

func (b *Box) absorb(block *Box) {
	b.Changes, b.Instances = append(b.Changes, block.Changes...), b.Instances+block.Instances
	b.Uncounted = b.Uncounted || block.Uncounted
	b.Blocks = append(b.Blocks, block.Blocks...)
}

// Parts are the diagram's own boxes that the box stands for.
func (b *Box) Parts() []*Box {
	if b.Members == nil {
		return []*Box{b}
	}
	return b.Members
}

// Opens reports whether the box is a module or a group of a Level, which has a level of its own.
func (b *Box) Opens() bool { return b.Members != nil && (b.Folded || b.Group != "") }

// Name is the box's address in its module, or the name of its group.
func (b *Box) Name() string {
	return cmp.Or(b.Group, strings.TrimPrefix(b.Node.String(), b.Home().Qualify("")))
}

// Home is the module that the box lies in.
func (b *Box) Home() model.Module {
	switch b.Node.Kind {
	case graph.Module, graph.ModuleClose, graph.Placeholder:
		return b.Node.Module.Parent()
	}
	return b.Node.Module
}

// Share is the changes of a box that are of one kind.
type Share struct {
	// Change is the first of them.
	Change *model.Change
	count  int
}

// sign is Terraform's symbol, with "?" where a prediction is not certain.
func (s Share) sign() string {
	if s.Change.Certain() {
		return s.Change.Actions.Symbol()
	}
	return s.Change.Actions.Symbol() + "?"
}

func sharesOf(changes []*model.Change) (shares []Share) {
	for _, alike := range memo.GroupBy(changes, func(change *model.Change) string { return Share{Change: change}.sign() }) {
		if !alike[0].Actions.Idle() {
			shares = append(shares, Share{alike[0], len(alike)})
		}
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(display.KindOf(a.Change), display.KindOf(b.Change)) })
	return shares
}

// label is the box's name in its module, with its action and count: "+ aws_instance.node ×3". Where the instances
// fare differently, each action has its own count: "aws_instance.node ×3 (-/+1 ~1)".
func (b *Box) label() string {
	label := b.Name()
	switch {
	case b.Opens():
		label = "▸ " + label + ": " + b.contents()
	case b.Folded:
		label = "▸ " + label
	case b.Node.Kind != graph.Resource:
	case b.Uncounted && b.repeated:
		label += " ×?"
	case b.repeated || b.Instances > 1:
		label += " ×" + strconv.Itoa(b.Instances)
	}
	shares := b.Shares
	if len(shares) == 0 {
		return label
	}
	if !b.Opens() && b.Node.Kind == graph.Resource && shares[0].count == len(b.Changes) && len(b.Changes) >= b.Instances {
		return shares[0].sign() + " " + label
	}
	counts := make([]string, len(shares))
	for i, share := range shares {
		counts[i] = share.sign() + strconv.Itoa(share.count)
	}
	return label + " (" + strings.Join(counts, " ") + ")"
}

// Remark says in a few words what is unusual about the box, or nothing.
func (b *Box) Remark() string {
	switch {
	case b.Opens():
		return b.lacks()
	case b.Folded:
		return display.Count(len(b.Blocks), "block") + " folded"
	case b.Node.Kind == graph.Placeholder:
		return "not installed"
	case b.Undeclared:
		return "not in the configuration"
	case slices.ContainsFunc(b.Changes, func(c *model.Change) bool { return c.Importing }):
		return "with an import"
	case slices.ContainsFunc(b.Changes, func(c *model.Change) bool { return c.MovedFrom != nil }):
		return "with a move"
	}
	return ""
}

// census sorts the plan's changes and the state's objects by the node that holds them.
type census struct {
	stack     *stack.Stack
	changes   map[graph.Node][]*model.Change
	instances map[graph.Node]map[model.Instance]bool
	// undeclared lists the blocks that the graph has no node for.
	undeclared []graph.Node
}

func takeCensus(a *stack.Stack) *census {
	c := &census{stack: a, changes: map[graph.Node][]*model.Change{}, instances: map[graph.Node]map[model.Instance]bool{}}
	for _, change := range a.Plan.Changes {
		node := c.count(change.Address)
		c.changes[node] = append(c.changes[node], change)
	}
	// A data source that was read while planning has no change.
	for _, object := range a.Plan.Prior.Objects {
		if _, declared := a.Graph().Holder(object.Address.Resource); declared && object.Address.Mode == model.Data {
			c.count(object.Address)
		}
	}
	return c
}

func (c *census) count(instance model.Instance) graph.Node {
	node, declared := c.stack.Graph().Holder(instance.Resource)
	if !declared {
		node = graph.BlockNode(instance.Resource)
	}
	if c.instances[node] == nil {
		c.instances[node] = map[model.Instance]bool{}
		if !declared {
			c.undeclared = append(c.undeclared, node)
		}
	}
	c.instances[node][instance] = true
	return node
}

func (c *census) of(node graph.Node) *Box {
	config := c.stack.Config
	box := &Box{Node: node, Changes: c.changes[node]}
	for instance := range c.instances[node] {
		unknown := instance.StandsForMany()
		box.Uncounted, box.repeated = box.Uncounted || unknown, box.repeated || instance.Key != model.NoKey
		if !unknown {
			box.Instances++
		}
	}
	if node.Kind == graph.Resource {
		box.Blocks = []model.Resource{node.Block()}
	}
	if node.Kind == graph.Placeholder {
		for _, changes := range memo.GroupBy(box.Changes, func(c *model.Change) model.Resource { return c.Address.Block() }) {
			box.Blocks = append(box.Blocks, changes[0].Address.Block())
		}
		box.Missing = config.Call(node.Module).Missing.String() + ". " + config.Call(node.Module).Remedy
		box.Uncounted = box.Uncounted || c.stack.Plan.Source == model.FromPrediction
	}
	if block := config.Resource(node.Block()); node.Kind == graph.Resource && block != nil {
		argument, _ := block.Argument()
		box.repeated = box.repeated || argument != "" || slices.ContainsFunc(node.Module.Lineage(), func(m model.Module) bool {
			argument, _ := config.Call(m).Argument()
			return argument != ""
		})
		if c.instances[node] == nil {
			box.Instances, box.Uncounted = c.expand(node)
		}
	}
	return box
}

// expand counts the instances of a block that the plan is silent on, such as an ephemeral resource or one that
// -target skips.
func (c *census) expand(node graph.Node) (instances int, uncounted bool) {
	c.stack.Evaluate(func(snapshot *eval.Snapshot) {
		for _, module := range snapshot.ModuleInstances(node.Module) {
			expansion := snapshot.ExpandResource(node.Resource.In(module))
			if uncounted = expansion == nil || expansion.Unknown != "" || module.StandsForMany(); uncounted {
				return
			}
			instances += len(expansion.Keys)
		}
	})
	if !uncounted {
		return instances, false
	}
	// A finished plan lists every instance, so its silence settles what evaluation cannot.
	plan := c.stack.Plan
	return 0, plan.Errored || plan.Source == model.FromPrediction || node.Resource.Mode == model.Ephemeral
}
