package origin

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
)

// Forward gives a trail from a named value or a resource, or from each named value of a module, to the arguments that read it.
// It goes through locals, module calls and outputs, on every branch, and from a root output into the readers.
func Forward(a *stack.Stack, subject Subject, readers []Reader) (trails []*Hop) {
	var outputs []*Hop
	a.Evaluate(func(s *eval.Snapshot) {
		start := func(node graph.Node) {
			f := &forward{site: site{Stack: a}, snapshot: s, seen: map[string]bool{}}
			h := f.arrive(node, subject.Module, nil)
			trails, outputs = append(trails, h), append(outputs, f.outputs...)
		}
		if !subject.IsModule {
			if node := graph.BlockNode(subject.Resource); a.Graph().Has(node) {
				start(node)
			}
		} else if declared := a.Config.Module(subject.Module); declared != nil {
			for _, name := range namesIn(declared) {
				if node, ok := a.Graph().Find(subject.Module.Static().Qualify(name)); ok && (subject.Name == "" || subject.Name == name) {
					start(node)
				}
			}
		}
	})
	for _, reader := range readers {
		reader.follow(outputs)
	}
	return trails
}

// forward makes one trail, within one stack.
type forward struct {
	site
	snapshot *eval.Snapshot
	seen     map[string]bool
	// outputs are the hops of root outputs, which other stacks may read.
	outputs []*Hop
}

// arrive makes the hop of a node that some edges lead to, from a module instance. With no edges, it is where the trail starts.
func (f *forward) arrive(node graph.Node, from model.Module, entries []graph.Edge) *Hop {
	m, h := f.near(node.Module, from), f.hop(node.String(), Subject{})
	if f.locate(h, f.Graph().Range(node)); entries != nil {
		f.locate(h, entries[0].Range)
	}
	var expression config.Expression
	switch node.Kind {
	case graph.Variable, graph.Local, graph.Output:
		h, expression = f.value(h, node, m)
	case graph.Resource:
		if h = f.argument(h, node, m, entries); entries != nil {
			return h
		}
	default:
		h.Label += f.Text(argumentSuffix(entries))
		return h
	}
	if m != nil {
		from = m.Address
	}
	if node.Kind == graph.Output && node.Module.IsRoot() {
		f.outputs = append(f.outputs, h)
	}
	edges := slices.DeleteFunc(f.readsOf(node), func(edge graph.Edge) bool { return !carries(expression, pathRead(edge), entries) })
	here := node.String()
	for _, entry := range entries {
		here += " " + entry.Argument
	}
	switch {
	case len(edges) == 0:
	case f.seen[here]:
		h.Note = seenNote
	case len(f.seen) > mostHops:
		h.Note = cutNote
	default:
		f.seen[here] = true
		h.Next = f.spread(edges, from)
	}
	return h
}

// spread gives a hop for each named value, and for each argument of a block, that some edges lead to.
func (f *forward) spread(edges []graph.Edge, from model.Module) (hops []*Hop) {
	type end struct {
		node     graph.Node
		argument string
	}
	for _, entries := range memo.GroupBy(edges, func(edge graph.Edge) end {
		if kind := edge.From.Kind; kind == graph.Variable || kind == graph.Local || kind == graph.Output {
			return end{node: edge.From}
		}
		return end{edge.From, edge.Argument}
	}) {
		hops = append(hops, f.arrive(entries[0].From, from, entries))
	}
	return hops
}

// readsOf lists the expressions that read a node. An output is read too by whatever reads its whole module.
func (f *forward) readsOf(node graph.Node) (edges []graph.Edge) {
	for _, edge := range f.Graph().NeededBy(node) {
		switch {
		case edge.Reason == graph.Reference, edge.Reason == graph.Repetition, edge.Reason == graph.ReplaceTriggeredBy:
			edges = append(edges, edge)
		case edge.Reason == graph.Completion && node.Kind == graph.Output && edge.From.Kind == graph.ModuleClose:
			edges = append(edges, f.readsOf(edge.From)...)
		}
	}
	return edges
}

// pathRead is what an edge reads of a named value.
func pathRead(edge graph.Edge) model.Path {
	read := config.PathOf(edge.Reference.Rest)
	if edge.Reference.Kind != config.ToModule {
		return read
	}
	if at := slices.Index(read, model.StringKey(edge.To.Name)); at >= 0 && edge.To.Kind == graph.Output {
		return read[at+1:]
	}
	return nil
}

// carries reports whether a part of an expression holds one of the references that lead to it.
// With local.both = { a = var.a, b = var.b }, whatever reads local.both.b does not use var.a.
func carries(expression config.Expression, part model.Path, entries []graph.Edge) bool {
	object, isObject := config.Unwrap(expression).(*hclsyntax.ObjectConsExpr)
	if !isObject || len(part) == 0 || entries == nil {
		return true
	}
	return slices.ContainsFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool {
		holds := func(e config.Expression) bool {
			return slices.ContainsFunc(entries, func(entry graph.Edge) bool { return entry.Range.Empty() || e.Range().Overlaps(entry.Range) })
		}
		name, _ := item.KeyExpr.Value(nil)
		if key, isConstant := model.KeyOf(name); isConstant && key.Value().Type() == part[0].Value().Type() && key != part[0] {
			return false
		}
		return holds(item.KeyExpr) || holds(item.ValueExpr) && carries(item.ValueExpr, part[1:], entries)
	})
}

// near is the instance of a module that lies closest to another instance, or nil if it has none.
func (f *forward) near(static, from model.Module) *eval.Module {
	instances := f.snapshot.ModuleInstances(static)
	for ; ; from = from.Parent() {
		if at := slices.IndexFunc(instances, from.Contains); at >= 0 {
			return f.snapshot.ModuleAt(instances[at])
		} else if from.IsRoot() {
			return nil
		}
	}
}

// value fills in the hop of a variable, a local or an output, and gives the expression behind it if there is one.
func (f *forward) value(h *Hop, node graph.Node, m *eval.Module) (*Hop, config.Expression) {
	if m == nil {
		h.Note = "no instances"
		return h, nil
	}
	name := graph.Node{Kind: node.Kind, Name: node.Name}.String()
	own := f.hop(f.qualified(m.Address, name), named(m.Address, name))
	own.At, own.file = h.At, h.file
	var expression config.Expression
	switch output := m.Declared.Outputs[node.Name]; {
	case node.Kind == graph.Variable:
		if own.Value = f.masked(m.Input(node.Name).Value, false); m.Caller != nil {
			expression = m.Argument(node.Name)
		}
	case node.Kind == graph.Local:
		own.Value, expression = f.masked(m.Local(node.Name).Value, false), eval.ValueOf(m.Declared.Locals[node.Name])
	case output != nil && output.Value != nil:
		own.Value, expression = f.masked(m.Scope.Value(output.Value), output.Sensitive), output.Value
	}
	return own, expression
}

// argument fills in the hop of a resource. It has a value only if the block has one instance, since each may have another.
func (f *forward) argument(h *Hop, node graph.Node, m *eval.Module, entries []graph.Edge) *Hop {
	if m == nil || m.Declared.Resources[node.Resource] == nil {
		h.Label, h.Note = h.Label+f.Text(argumentSuffix(entries)), "no instances"
		return h
	}
	block := m.Declared.Resources[node.Resource]
	expansion, key := m.ExpandResource(block), model.NoKey
	if len(expansion.Keys) > 0 {
		key = expansion.Keys[0]
	}
	own := f.hop(f.qualified(m.Address, node.Resource.String())+argumentSuffix(entries), Subject{Target: model.Target{Instance: block.In(m.Address).Instance(key)}})
	own.At, own.file = h.At, h.file
	switch {
	case entries == nil:
	case entries[0].Reason == graph.Repetition:
		own.Value = f.masked(expansion.Value, false)
	case len(expansion.Keys) == 0:
		own.Note = "no instances"
	case len(expansion.Keys) > 1:
		own.Note = display.Count(len(expansion.Keys), "instance")
	default:
		own.Value = f.written(expansion.Scope(key), block, entries[0])
	}
	return own
}

// written is the value of the argument in which an edge's reference stands, or cty.NilVal if a dynamic block may make several.
func (f *forward) written(scope *eval.Scope, block *config.Resource, entry graph.Edge) cty.Value {
	var at model.Path
	for body := block.Body; ; {
		if i := slices.IndexFunc(body.Attributes, func(a *config.Attribute) bool { return a.Range.Overlaps(entry.Range) }); i >= 0 {
			attribute := body.Attributes[i]
			at = at.Join(model.StringKey(attribute.Name))
			value := scope.Value(attribute.Value)
			for key := range strings.SplitSeq(strings.TrimPrefix(entry.Argument, strings.Join(names(at), ".")), ".") {
				if key != "" {
					value = model.Attribute(key).In(value)
				}
			}
			if value.IsNull() {
				return cty.NilVal
			}
			return f.masked(value, isSecretArgument(scope, block.ResourceName, at))
		}
		i := slices.IndexFunc(body.Blocks, func(b *config.Block) bool { return b.ForEach == nil && b.Body.Range.Overlaps(entry.Range) })
		if i < 0 {
			return cty.NilVal
		}
		at, body = at.Join(model.StringKey(body.Blocks[i].Type)), body.Blocks[i].Body
	}
}

func names(at model.Path) (all []string) {
	for _, key := range at {
		name, _ := key.Name()
		all = append(all, name)
	}
	return all
}

func argumentSuffix(entries []graph.Edge) string {
	if entries == nil || entries[0].Argument == "" {
		return ""
	}
	return "." + entries[0].Argument
}
