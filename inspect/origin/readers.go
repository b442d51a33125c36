package origin

import (
	"slices"
	"strings"

	"planwalk/analysis/stack"
	"planwalk/eval"
	"planwalk/eval/render"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
)

// Reader is a stack that depends on the one that is asked about.
type Reader struct {
	// Of names the stack that it reads, and Dir leads from that one's folder to its own.
	Name, Of, Dir string
	// Open gives nil if the stack cannot be read.
	Open func() *stack.Stack
}

// follow adds to each hop of a root output what the reader does with it.
func (r Reader) follow(outputs []*Hop) {
	if len(outputs) == 0 {
		return
	}
	a := r.Open()
	if a == nil {
		return
	}
	a.Evaluate(func(s *eval.Snapshot) {
		for _, h := range outputs {
			f := &forward{site: site{a, r.Name, r.Dir}, snapshot: s, seen: map[string]bool{}}
			output := strings.TrimPrefix(h.Subject.Name, "output.")
			for _, node := range a.Graph().Nodes() {
				h.Next = append(h.Next, r.usesAt(f, node, output)...)
			}
		}
	})
}

// usesAt finds the output where it comes in: at a data source that reads a state, or at a variable that a wrapper passes.
func (r Reader) usesAt(f *forward, node graph.Node, output string) []*Hop {
	m := f.near(node.Module, model.Root)
	switch {
	case m == nil:
	case node.Kind == graph.Resource && node.Resource.Mode == model.Data:
		return f.spread(slices.DeleteFunc(f.readsOf(node), func(edge graph.Edge) bool {
			return !r.reads(render.Read{Scope: m.Scope, Reference: edge.Reference, Path: config.PathOf(edge.Reference.Rest)}, output, map[string]bool{})
		}), m.Address)
	case node.Kind == graph.Variable && node.Module.IsRoot():
		if r.reads(render.Read{Scope: m.Scope, Reference: config.Reference{Kind: config.ToVariable, Name: node.Name}}, output, map[string]bool{}) {
			h := f.arrive(node, model.Root, nil)
			assignment, _ := f.snapshot.Assignment(node.Name)
			f.locate(h, assignment.Range)
			return []*Hop{h}
		}
	}
	return nil
}

// reads reports whether a reference takes in an output, alone or among all, directly or through a wrapper's names.
func (r Reader) reads(read render.Read, output string, seen map[string]bool) bool {
	name := read.Reference.Subject() + read.Path.Suffix()
	if seen[name] || len(seen) > mostHops {
		return false
	}
	seen[name] = true
	handovers, within := read.Scope.OutputPath(read.Reference, read.Path)
	if slices.ContainsFunc(handovers, func(h *eval.Handover) bool { return h.Stack == r.Of }) {
		return len(within) == 0 || within[0] == model.StringKey(output)
	}
	d, defined := eval.Define(read.Scope, read.Reference, read.Path)
	return defined && slices.ContainsFunc(render.ReadingOf(d.Scope, d.Expression, d.Path).Reads, func(next render.Read) bool { return r.reads(next, output, seen) })
}
