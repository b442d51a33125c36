// Package graphview draws the dependency graph, and walks its edges.
package graphview

import (
	"context"
	"maps"
	"math"
	"slices"

	"planwalk/analysis"
	"planwalk/graph"
	"planwalk/internal/diagram"
	"planwalk/model"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

const (
	// LargeGraph is the number of boxes past which the view opens on a neighbourhood.
	LargeGraph = 40
	// firstDepth is how many arrows a neighbourhood reaches at first.
	firstDepth = 2

	diagramJob = "Building the graph"
)

// graphView draws the dependency graph above the edges of the selected box.
type graphView struct {
	*shell.Shell
	shows diagram.DiagramOptions
	// diagram is of the analysis built. It is empty at first, and stays on screen while another is made.
	diagram *diagram.Diagram
	built   *analysis.Analysis
	// matches are the boxes that the search finds.
	matches []*diagram.Box

	// near says that only what is within depth arrows of the selection is drawn. Until the user has chosen, size decides.
	near, chosen bool
	depth        int
	redundant    bool

	// box is nil only if the diagram is empty. published is the shell's selection as it was when box was selected.
	box                  *diagram.Box
	published            shell.Selection
	upstream, downstream map[*diagram.Box]bool

	// progressOf holds, for one frame, how far the apply is with each box in view.
	progressOf map[*diagram.Box]widget.Line

	sheet graphSheet
	edges graphEdges
}

func New(s *shell.Shell) *graphView {
	v := &graphView{Shell: s, depth: firstDepth, diagram: &diagram.Diagram{}, shows: diagram.DiagramOptions{Folded: map[model.Module]bool{}}}
	v.edges.list.OnMove = func() {
		v.edges.deliberate = true
		v.showSource()
	}
	return v
}

func (v *graphView) Load() {
	if v.built != v.Analysis {
		v.build()
		return
	}
	v.match()
	if len(v.matches) > 0 && !slices.Contains(v.matches, v.locate()) {
		v.choose(v.matches[0])
	}
}

// build makes the diagram anew, and keeps the selected node if that still has a box.
func (v *graphView) build() {
	a, shows := v.Analysis, v.shows
	shows.Folded = maps.Clone(shows.Folded)
	v.Background(diagramJob, func(context.Context, func(string)) func() {
		diagram := a.Diagram(shows)
		return func() {
			sameAnalysis := v.built == a
			v.built, v.diagram, v.sheet.picture = a, diagram, nil
			if !v.chosen {
				v.near = len(diagram.Boxes) > LargeGraph
			}
			if v.box != nil {
				v.box = v.nearest(v.box.Node)
			}
			if !sameAnalysis || v.Tab.View != v {
				v.Refresh(shell.GraphKey)
			}
			if v.Tab.View == v { // After a fold the selection stays, whatever the search finds.
				v.match()
				v.Reveal()
			}
		}
	})
}

func (v *graphView) match() {
	v.matches = nil
	if v.Tab.Query != "" {
		v.matches = shell.Matching(v.Shell, v.diagram.Boxes, func(box *diagram.Box) string { return box.Node.String() })
	}
}

func (v *graphView) Reveal() {
	if v.built != v.Analysis && !v.Working(diagramJob) { // The user cancelled it.
		v.build()
	}
	v.published, v.box = v.Selection, v.locate()
	if v.box != nil {
		v.show(v.box)
	}
}

// locate finds the box for the shell's selection. On the first visit, a cycle comes before it.
func (v *graphView) locate() *diagram.Box {
	boxes := v.diagram.Boxes
	if len(boxes) == 0 {
		return nil
	}
	if v.box != nil && v.Selection == v.published {
		return v.box
	}
	node := graph.BlockNode(v.Selection.Resource)
	if v.Selection.IsModule {
		node, _ = v.Analysis.Graph().Find(shell.SelectNamed(v.Selection.Module.Static(), v.Selection.Name).String())
	}
	box := v.nearest(node)
	if v.box == nil && len(v.diagram.Cycles) > 0 && (box == nil || !box.InCycle) {
		edge, _ := v.diagram.Cycles[0].Weakest()
		return v.diagram.Find(edge.From)
	}
	if box == nil {
		return boxes[max(0, slices.IndexFunc(boxes, func(b *diagram.Box) bool { return len(b.Shares) > 0 }))]
	}
	return box
}

// nearest is a node's box or, failing that, the first that depends on it or that it depends on. It may be nil.
func (v *graphView) nearest(node graph.Node) *diagram.Box {
	if box := v.diagram.Find(node); box != nil {
		return box
	}
	g := v.Analysis.Graph()
	for _, other := range slices.Concat(g.Downstream(node), g.Upstream(node)) {
		if box := v.diagram.Find(other); box != nil {
			return box
		}
	}
	return nil
}

// choose selects a box in every view.
func (v *graphView) choose(box *diagram.Box) {
	switch node := box.Node; node.Kind {
	case graph.Resource:
		v.Selection = shell.SelectInstance(node.Block().Instance(model.NoKey))
		if len(box.Shares) > 0 {
			v.Selection = shell.SelectChange(box.Shares[0].Change)
		} else if len(box.Changes) > 0 {
			v.Selection = shell.SelectChange(box.Changes[0])
		}
	case graph.Variable, graph.Local, graph.Output:
		v.Selection = shell.SelectNamed(node.Module, graph.Node{Kind: node.Kind, Name: node.Name}.String())
	case graph.Module, graph.ModuleClose, graph.Placeholder:
		v.Selection = shell.SelectModule(node.Module)
	}
	v.published = v.Selection
	v.show(box)
}

// show lights a box's upstream and downstream, lists its edges, and brings it into view.
func (v *graphView) show(box *diagram.Box) {
	v.box = box
	v.upstream = diagram.Reach(box.Needs(), (*diagram.Box).Needs, math.MaxInt)
	v.downstream = diagram.Reach(box.NeededBy(), (*diagram.Box).NeededBy, math.MaxInt)
	delete(v.upstream, box)
	delete(v.downstream, box)
	if v.sheet.picture == nil || !v.sheet.picture.Has(box) {
		v.frame()
	}
	v.sheet.follow = true
	v.listEdges()
}

// frame decides anew which boxes are drawn.
func (v *graphView) frame() {
	if v.near {
		v.sheet.set(v.diagram.Around([]*diagram.Box{v.box}, v.depth))
	} else {
		v.sheet.set(v.diagram.Whole())
	}
}

func (v *graphView) Draw(c widget.Canvas) {
	if v.box == nil {
		why, next := "There are no resources to draw.", "Press t for the variables, locals and outputs."
		if v.built == nil {
			why, next = "", "Working out the graph."
		} else if v.diagram.LeftOut > 0 {
			why, next = "No block has any instances.", "Press i to draw the blocks all the same."
		}
		widget.Empty(widget.Frame(c, widget.Bold.Line("Graph"), nil, false), why, next)
		return
	}
	top, bottom := c.CutTop(c.Height() - v.edgesHeight(c))
	v.drawSheet(top)
	v.drawEdges(bottom)
}

func (v *graphView) Panes() []widget.Scroller {
	if v.box == nil {
		return nil
	}
	if v.edges.beside {
		return []widget.Scroller{&v.sheet, &v.edges.list, &v.edges.source}
	}
	return []widget.Scroller{&v.sheet, &v.edges.list}
}

func (v *graphView) Subject() shell.Subject {
	if v.box == nil {
		return shell.Subject{}
	}
	return shell.Subject{At: v.edges.source.At(), Text: v.box.Node.String()}
}
