package inputs

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
)

// Switch is a block whose count or for_each an input reaches.
type Switch struct {
	Address string
	// argument is "count", "for_each" or "enabled", and expression its text.
	argument, expression string
	// instances is how many the block has now, or negative if that is not known.
	instances int
}

// Rule is the argument as it is written, if the source is at hand.
func (s Switch) Rule() string { return strings.TrimSuffix(s.argument+" = "+s.expression, " = ") }

// State says whether the block is on.
func (s Switch) State() string {
	switch {
	case s.instances < 0:
		return "unknown"
	case s.instances == 0:
		return "off"
	case s.instances == 1 && s.argument != "for_each":
		return "on"
	}
	return display.Count(s.instances, "instance")
}

// InputUse is a block that an input's value flows into.
type InputUse struct {
	Address string
	// Arguments read the input, through nothing but locals and modules. A block with none reads another that does.
	Arguments []string
	// Off says that the block is known to have no instances.
	Off bool
}

// Unswitched is Reaches without what Switches says already.
func (in *Input) Unswitched() []InputUse {
	return slices.DeleteFunc(slices.Clone(in.Reaches), func(reach InputUse) bool {
		return slices.ContainsFunc(in.Switches, func(block Switch) bool {
			return block.Address == reach.Address && (reach.Arguments == nil || slices.Equal(reach.Arguments, []string{block.argument}))
		})
	})
}

// usage traces the variables of one module instance.
type usage struct {
	*stack.Stack
	snapshot *eval.Snapshot
	module   model.Module
	switches map[graph.Node]Switch
	mentions func() map[string]int
}

func newUsage(a *stack.Stack, s *eval.Snapshot, module model.Module) *usage {
	return &usage{a, s, module, map[graph.Node]Switch{}, sync.OnceValue(func() map[string]int { return mentions(a.Config, a.Config.Module(module).Dir) })}
}

func (u *usage) trace(input *Input, variable graph.Node) {
	arguments := map[graph.Node][]string{}
	for _, edge := range u.flood(variable, func(_, next graph.Edge) bool { return next.To.Kind != graph.Resource }) {
		if name := u.Text(edge.Argument); name != "" && !slices.Contains(arguments[edge.From], name) {
			arguments[edge.From] = append(arguments[edge.From], name)
		}
	}
	for _, node := range u.ends(u.flood(variable, func(_, _ graph.Edge) bool { return true })) {
		switch node.Kind {
		case graph.Resource, graph.Module, graph.Placeholder, graph.Provider:
			input.Reaches = append(input.Reaches, InputUse{u.Text(node.String()), arguments[node], u.isOff(node)})
		case graph.Output:
			if node.Module == variable.Module {
				input.Outputs = append(input.Outputs, u.Text(node.Name))
			}
		}
	}
	deciding := slices.DeleteFunc(u.flood(variable, decides), func(edge graph.Edge) bool { return edge.Reason != graph.Repetition })
	for _, node := range u.ends(deciding) {
		input.Switches = append(input.Switches, u.switchOf(node))
	}
	input.Unused = len(input.Reaches) == 0 && !u.Config.Sketch && !u.Config.Broken && u.isUnused(variable, map[graph.Node]bool{})
}

// flood lists the edges along which a value flows from a node. passes is asked at each node on the way.
func (u *usage) flood(start graph.Node, passes func(entry, next graph.Edge) bool) []graph.Edge {
	type step struct {
		node graph.Node
		edge int
	}
	taken, edges := map[step]bool{}, []graph.Edge{{From: start}}
	for i := 0; i < len(edges); i++ {
		for index, next := range u.Graph().NeededBy(edges[i].From) {
			if carriesValue(next) && !taken[step{next.To, index}] && passes(edges[i], next) {
				taken[step{next.To, index}] = true
				edges = append(edges, next)
			}
		}
	}
	return edges[1:]
}

func carriesValue(edge graph.Edge) bool {
	switch edge.Reason {
	case graph.Reference, graph.Repetition, graph.ReplaceTriggeredBy:
		return true
	case graph.Containment: // A module's count decides whether its resources exist.
		return edge.From.Kind == graph.Resource || edge.From.Kind == graph.Module || edge.From.Kind == graph.Output
	}
	return edge.Reason == graph.Completion && edge.From.Kind == graph.ModuleClose && edge.To.Kind == graph.Output
}

// decides keeps a resource's tags from seeming to decide length(resource): only its own count does, or the argument that is read.
func decides(entry, next graph.Edge) bool {
	if next.To.Kind != graph.Resource || next.To.Resource.Mode != model.Managed {
		return true
	}
	argument, _, _ := strings.Cut(entry.Argument, ".")
	return entry.Reason == graph.Repetition || entry.Reason == graph.Containment || next.Reference.Member() == argument
}

// ends lists the nodes that edges lead to, in the order of the graph.
func (u *usage) ends(edges []graph.Edge) []graph.Node {
	indexes := make([]int, len(edges))
	for i, edge := range edges {
		indexes[i], _ = u.Graph().Index(edge.From)
	}
	slices.Sort(indexes)
	var nodes []graph.Node
	for _, index := range slices.Compact(indexes) {
		nodes = append(nodes, u.Graph().Nodes()[index])
	}
	return nodes
}

func (u *usage) isOff(node graph.Node) bool {
	if node.Kind != graph.Resource {
		return false
	}
	block := u.Config.Resource(node.Block())
	if block == nil {
		return false
	}
	argument, _ := block.Argument()
	return argument != "" && u.switchOf(node).instances == 0
}

func (u *usage) switchOf(node graph.Node) Switch {
	if _, described := u.switches[node]; !described {
		u.switches[node] = u.describeSwitch(node)
	}
	return u.switches[node]
}

func (u *usage) describeSwitch(node graph.Node) Switch {
	var repetition config.Repetition
	parent := node.Module
	expand := func(module model.Module) *eval.Expansion { return u.snapshot.ExpandResource(node.Resource.In(module)) }
	switch node.Kind {
	case graph.Resource:
		repetition = u.Config.Resource(node.Block()).Repetition
	case graph.Module, graph.Placeholder:
		parent, repetition = parent.Parent(), u.Config.Call(parent).Repetition
		expand = func(module model.Module) *eval.Expansion { return u.snapshot.ExpandCall(module, node.Module.Name()) }
	default:
		return Switch{Address: u.Text(node.String()), argument: "for_each", instances: -1}
	}
	argument, expression := repetition.Argument()
	text := u.Secrets.Scrub(u.Config.Text(expression.Range()))
	described := Switch{Address: u.Text(node.String()), argument: argument, expression: display.Safe(strings.Join(strings.Fields(text), " "))}
	for _, module := range u.snapshot.ModuleInstances(parent) {
		sibling := u.module.Static().Contains(parent) && !u.module.Contains(module)
		if expansion := expand(module); expansion != nil && !sibling {
			if expansion.Unknown != "" || module.Key() == model.AnyKey {
				described.instances = -1
				break
			}
			described.instances += len(expansion.Keys)
		}
	}
	return described
}

// isUnused reports whether nothing reads a variable or a local, but its own validation and locals that are unused too.
func (u *usage) isUnused(node graph.Node, seen map[graph.Node]bool) bool {
	if seen[node] {
		return true
	}
	seen[node] = true
	subject, explained := graph.Node{Kind: node.Kind, Name: node.Name}.String(), 0
	for _, edge := range u.Graph().NeededBy(node) {
		if edge.Reason == graph.Completion || edge.From == node {
			continue
		}
		if explained++; edge.From.Kind != graph.Local || !u.isUnused(edge.From, seen) {
			return false
		}
	}
	if node.Kind == graph.Variable {
		for _, validation := range u.Config.Module(node.Module).Variables[node.Name].Validations {
			for _, ref := range slices.Concat(config.References(validation.Test), config.References(validation.Message)) {
				if ref.Subject() == subject {
					explained++
				}
			}
		}
	}
	return u.mentions()[subject] <= explained
}

// mentions counts each "a.b" in a module's files, outside comments. The graph knows nothing of what
// check, import and backend blocks read, so a mention that it cannot explain is taken for a use.
func mentions(c *config.Config, dir string) map[string]int {
	counts := map[string]int{}
	for name, text := range c.Sources {
		if path.Dir(name) != cmp.Or(dir, ".") {
			continue
		}
		tokens, _ := hclsyntax.LexConfig(text, name, hcl.InitialPos)
		for i := 2; i < len(tokens); i++ {
			if tokens[i-1].Type == hclsyntax.TokenDot {
				counts[string(tokens[i-2].Bytes)+"."+string(tokens[i].Bytes)]++
			}
		}
	}
	return counts
}
