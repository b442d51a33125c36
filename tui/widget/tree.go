package widget

import (
	"slices"

	"planwalk/display"
)

// Node is an item of a Tree, and those below it.
type Node[T any] struct {
	Item     T
	Children []*Node[T]
	Open     bool

	parent *Node[T]
	depth  int
}

// Add appends a child and returns it.
func (n *Node[T]) Add(item T, open bool) *Node[T] {
	child := &Node[T]{Item: item, Open: open}
	n.Children = append(n.Children, child)
	return child
}

// Tree is a List whose rows fold.
type Tree[T any] struct {
	List
	// OnFold is called when the user has opened or closed a node.
	OnFold func(*Node[T])

	roots, rows []*Node[T]
}

// SetRoots replaces the content.
func (t *Tree[T]) SetRoots(roots []*Node[T]) {
	t.roots, t.rows = roots, t.rows[:0]
	t.flatten(roots, nil, 0)
	t.SetLen(len(t.rows))
}

func (t *Tree[T]) flatten(nodes []*Node[T], parent *Node[T], depth int) {
	for _, node := range nodes {
		node.parent, node.depth = parent, depth
		t.rows = append(t.rows, node)
		if node.Open {
			t.flatten(node.Children, node, depth+1)
		}
	}
}

// Current is the selected node, or nil in an empty tree.
func (t *Tree[T]) Current() *Node[T] {
	if len(t.rows) == 0 {
		return nil
	}
	return t.rows[t.cursor]
}

// IsTop reports whether a node is the first in view, so that its parent is not.
func (t *Tree[T]) IsTop(node *Node[T]) bool { return t.rows[t.top] == node }

// Reveal selects the first item that matches, opening the nodes above it, and reports whether there is one.
func (t *Tree[T]) Reveal(matches func(T) bool) bool {
	node := openTo(t.roots, matches)
	if node != nil {
		t.SetRoots(t.roots)
		t.SetCursor(slices.Index(t.rows, node))
	}
	return node != nil
}

func openTo[T any](nodes []*Node[T], matches func(T) bool) *Node[T] {
	for _, node := range nodes {
		if matches(node.Item) {
			return node
		}
		if found := openTo(node.Children, matches); found != nil {
			node.Open = true
			return found
		}
	}
	return nil
}

// Fold closes the selected node or, if it is not open, goes to its parent.
func (t *Tree[T]) Fold() {
	switch node := t.Current(); {
	case node == nil:
	case node.Open && len(node.Children) > 0:
		t.Toggle()
	case node.parent != nil:
		t.Move(slices.Index(t.rows, node.parent) - t.cursor)
	}
}

// Unfold opens the selected node or, if it is open, goes to its first child.
func (t *Tree[T]) Unfold() {
	switch node := t.Current(); {
	case node == nil || len(node.Children) == 0:
	case node.Open:
		t.Move(1)
	default:
		t.Toggle()
	}
}

// Toggle opens or closes the selected node.
func (t *Tree[T]) Toggle() {
	if node := t.Current(); node != nil && len(node.Children) > 0 {
		node.Open = !node.Open
		t.SetRoots(t.roots)
		if t.OnFold != nil {
			t.OnFold(node)
		}
	}
}

// Draw shows the rows in view, indented. A click on a node's arrow folds it.
func (t *Tree[T]) Draw(c Canvas, focused bool, row func(node *Node[T], width int) Line) {
	t.List.Draw(c, focused, func(index, width int) Line {
		node, arrow := t.rows[index], display.Lit("  ")
		if len(node.Children) > 0 {
			arrow = display.Lit("▸ ")
			if node.Open {
				arrow = display.Lit("▾ ")
			}
		}
		indent := min(2*node.depth, width/2)
		return Muted.Line(arrow.PadLeft(indent + 2)).Join(row(node, width-indent-2))
	})
	c.Sub(0, 0, c.Width(), t.count-t.top).OnClick(func(x, _ int) {
		if x <= 2*t.Current().depth+2 {
			t.Toggle()
		}
	})
}
