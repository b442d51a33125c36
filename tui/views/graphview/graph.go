// Package graphview draws the dependency graph, and walks its edges. A scope says which boxes are in the picture, a sheet or an
// outline draws that, and an edge list gives the references behind the selected box.
package graphview

import (
	"context"
	"math"
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph"
	"planwalk/inspect/diagram"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// LargeGraph is the number of boxes past which a picture is laid out only when the user asks, and then in the background.
const LargeGraph = 40

const diagramJob = "Building the graph"

// graphView keeps the diagram and the selection, and has its parts follow them.
type graphView struct {
	shell    shell.Host
	playback *shell.Playback
	shows    diagram.DiagramOptions
	// built is the analysis that the scope's diagram is of. That stays on screen while another is made.
	built *analysis.Analysis
	// pending is the question that waits for the diagram.
	pending *shell.Question
	// published is the shell's selection as it was when the focus was set.
	published shell.Selection

	scope scope
	light highlight
	board board
	edges edgeList
}

func New(s shell.Host, playback *shell.Playback) *graphView {
	v := &graphView{shell: s, playback: playback, scope: newScope()}
	v.light = highlight{shell: s, playback: playback, scope: &v.scope}
	v.edges.init(s, &v.scope)
	v.board.init(s, &v.scope, &v.light, &v.edges, v.choose)
	v.scope.fits = v.board.fits
	return v
}

func (v *graphView) Load() {
	if v.built != v.shell.Analysis() {
		v.build()
		return
	}
	v.light.match()
	if matches := v.light.matches; len(matches) > 0 {
		focus := v.locate()
		if !slices.Contains(matches, focus) {
			focus = matches[0]
		}
		v.goTo(focus)
	}
}

// build makes the diagram anew, and keeps the selected node if that still has a box.
func (v *graphView) build() {
	a, shows := v.shell.Analysis(), v.shows
	v.shell.Background(diagramJob, func(context.Context, func(string)) func() {
		diagram := diagram.Build(a.Stack, shows)
		return func() {
			// A lesson talks of boxes by name, and a cycle is best seen whole, so neither is folded away.
			if v.built == nil && (v.shell.HasSidePanel() || len(diagram.Cycles) > 0) {
				if v.scope.extent = everything; len(diagram.Boxes) > LargeGraph {
					v.scope.extent = nearby
				}
			}
			sameAnalysis, was := v.built == a, v.scope.focus
			v.built, v.scope.diagram, v.scope.picture, v.scope.focus, v.scope.box = a, diagram, nil, nil, nil
			if was != nil {
				v.scope.focus = v.nearest(was.Node)
			}
			if !sameAnalysis || !v.shell.Shows(v) {
				v.shell.Refresh(shell.GraphKey)
			}
			if v.shell.Shows(v) {
				v.light.match()
				v.Reveal()
			}
			question := v.pending
			if v.pending = nil; question != nil && v.shell.Shows(v) {
				v.Answer(*question)
			}
		}
	})
}

func (v *graphView) Reveal() {
	if v.built != v.shell.Analysis() && !v.shell.Working(diagramJob) { // The user cancelled it.
		v.build()
	}
	focus := v.locate()
	if v.published = v.shell.Selection(); focus == nil {
		return
	}
	if !v.scope.holds(focus) && v.scope.picture != nil {
		v.scope.depth = 0
	}
	v.show(focus)
}

// Answer implements shell.Answerer.
func (v *graphView) Answer(question shell.Question) {
	switch {
	case v.shell.Working(diagramJob):
		v.pending = &question
	case v.scope.focus == nil:
	case question == shell.WhatDependsOnIt:
		v.scope.cameForIt = true
		v.listDependents(v.shell.Label(v.shell.Selection()), v.selectedNodes())
	case question == shell.WhereIsIt && v.shell.Selection().IsModule && v.shell.Selection().Name == "":
		v.scope.openAt(v.shell.Selection().Module.Static())
		v.show(v.scope.focus)
	case question == shell.WhereIsIt && v.scope.diagram.Find(v.selectedNode()) == nil && !v.showsItsKind():
		v.shows.Full, v.shows.Empty = v.shows.Full || v.shell.Selection().IsModule, v.shows.Empty || !v.shell.Selection().IsModule
		v.published, v.pending = shell.Selection{}, &question
		v.build()
	case question == shell.WhereIsIt:
		v.scope.dive()
		v.show(v.scope.focus)
	}
}

func (v *graphView) showsItsKind() bool {
	return v.shell.Selection().IsModule && v.shows.Full || !v.shell.Selection().IsModule && v.shows.Empty
}

func (v *graphView) listDependents(name display.Text, nodes []graph.Node) {
	if !v.scope.showDependents(name.String(), nodes, v.shell.Analysis().Graph()) {
		v.shell.Say(display.Format("No block is known to depend on %s.", name))
	}
	v.show(v.scope.focus)
}

func (v *graphView) selectedNode() graph.Node {
	if !v.shell.Selection().IsModule {
		return graph.BlockNode(v.shell.Selection().Resource)
	}
	module := v.shell.Selection().Module.Static()
	address := module.String()
	if v.shell.Selection().Name != "" {
		address = module.Qualify(v.shell.Selection().Name)
	}
	node, _ := v.shell.Analysis().Graph().Find(address)
	return node
}

// selectedNodes is the selection's node or, for a module, those of all the boxes in it.
func (v *graphView) selectedNodes() (nodes []graph.Node) {
	if v.shell.Selection().IsModule && v.shell.Selection().Name == "" {
		nodes = nodesOf(v.scope.diagram.Named(v.shell.Selection().Module.Static().String()))
	}
	if nodes == nil {
		return []graph.Node{v.selectedNode()}
	}
	return nodes
}

// locate finds the diagram's box for the shell's selection. On the first visit, a cycle comes before it.
func (v *graphView) locate() *diagram.Box {
	d, focus := v.scope.diagram, v.scope.focus
	if len(d.Boxes) == 0 {
		return nil
	}
	if focus != nil && v.shell.Selection() == v.published {
		return focus
	}
	box := v.nearest(v.selectedNodes()[0])
	if focus == nil && len(d.Cycles) > 0 && (box == nil || !box.InCycle) {
		edge, _ := d.Cycles[0].Weakest()
		return d.Find(edge.From)
	}
	if box == nil {
		return firstChanged(d.Boxes)
	}
	return box
}

func firstChanged(boxes []*diagram.Box) *diagram.Box {
	return boxes[max(0, slices.IndexFunc(boxes, func(b *diagram.Box) bool { return len(b.Shares) > 0 }))]
}

// nearest is a node's box or, failing that, the first that depends on it or that it depends on. It may be nil.
func (v *graphView) nearest(node graph.Node) *diagram.Box {
	d, g := v.scope.diagram, v.shell.Analysis().Graph()
	if box := d.Find(node); box != nil {
		return box
	}
	for _, other := range slices.Concat(g.Downstream(node), g.Upstream(node)) {
		if box := d.Find(other); box != nil {
			return box
		}
	}
	return nil
}

// choose selects a box of the picture in every view. A group has no address, so one of its blocks stands for it.
func (v *graphView) choose(box *diagram.Box) {
	focus := v.scope.focus
	if v.scope.picture.Holder(focus) != box {
		focus = firstChanged(box.Parts())
	}
	if v.publish(focus); box.Folded {
		v.publish(box)
	}
	v.show(focus)
}

// goTo selects one of the diagram's own boxes, and goes as far in as it takes to show it.
func (v *graphView) goTo(focus *diagram.Box) {
	v.scope.focus = focus
	v.scope.dive()
	v.publish(focus)
	v.show(focus)
}

func (v *graphView) publish(box *diagram.Box) {
	switch node := box.Node; node.Kind {
	case graph.Resource:
		v.shell.Select(shell.SelectInstance(node.Block().Instance(model.NoKey)))
		if len(box.Shares) > 0 {
			v.shell.Select(shell.SelectChange(box.Shares[0].Change))
		} else if len(box.Changes) > 0 {
			v.shell.Select(shell.SelectChange(box.Changes[0]))
		}
	case graph.Variable, graph.Local, graph.Output:
		v.shell.Select(shell.SelectNamed(node.Module, graph.Node{Kind: node.Kind, Name: node.Name}.String()))
	case graph.Module, graph.ModuleClose, graph.Placeholder:
		v.shell.Select(shell.SelectModule(node.Module))
	}
	v.published = v.shell.Selection()
}

// show brings one of the diagram's boxes into the picture and into view, lights what is joined to it, and lists its edges.
func (v *graphView) show(focus *diagram.Box) {
	v.scope.moveTo(focus)
	parts := v.scope.box.Parts()
	v.light.set(diagram.Reach(parts, (*diagram.Box).Needs, math.MaxInt), diagram.Reach(parts, (*diagram.Box).NeededBy, math.MaxInt))
	v.board.follow()
	v.edges.fill()
}

// WayOut implements shell.Nested.
func (v *graphView) WayOut() func() {
	if v.scope.box == nil || v.scope.isTop() || v.scope.extent != overview && !v.scope.chosen {
		return nil
	}
	return func() {
		cameForIt := v.scope.cameForIt
		v.scope.out()
		if v.show(v.scope.focus); cameForIt {
			v.shell.GoBack()
		}
	}
}

func (v *graphView) Draw(c widget.Canvas) {
	if v.scope.box == nil {
		why, next := display.Lit("There are no resources to draw."), display.Lit("Press t for the variables, locals and outputs.")
		if v.built == nil {
			why, next = display.Text{}, display.Lit("Working out the graph.")
		} else if v.scope.diagram.LeftOut > 0 {
			why, next = display.Lit("No block has any instances."), display.Lit("Press i to draw the blocks all the same.")
		}
		widget.Empty(widget.Frame(c, widget.Bold.Line(display.Lit("Graph")), nil, false), why, next)
		return
	}
	if v.board.resize(c) && v.scope.refit(v.board.mostLines()) {
		v.show(v.scope.focus)
	}
	top, bottom := c.CutTop(v.board.height())
	v.board.draw(top)
	v.edges.draw(bottom, v.light.counts())
}

func (v *graphView) Panes() []widget.Scroller {
	switch {
	case v.scope.box == nil:
		return nil
	case v.edges.beside:
		return []widget.Scroller{&v.board, &v.edges.list, &v.edges.source}
	}
	return []widget.Scroller{&v.board, &v.edges.list}
}

func (v *graphView) Subject() shell.Subject {
	if v.scope.box == nil {
		return shell.Subject{}
	}
	return shell.Subject{At: v.edges.source.At(), Text: v.shell.Mask().Text(addressOf(v.scope.box))}
}

func addressOf(box *diagram.Box) string {
	if box.Group != "" {
		return box.Group
	}
	return box.Node.String()
}

func nodesOf(boxes []*diagram.Box) (nodes []graph.Node) {
	for _, box := range boxes {
		nodes = append(nodes, box.Node)
	}
	return nodes
}
