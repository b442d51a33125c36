package stacksview

import (
	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var keyFollow = shell.Key("enter", "go there", "Go to the block or the stack, from which esc comes back; on a heading, go into it")

// topic is a row of an outline.
type topic struct {
	// key tells it from all others, and lasts while more stacks are read.
	key   string
	label widget.Line
	// note is worked out only for the rows in sight. It, and what follows, may be left out.
	note    func(width int) widget.Line
	title   display.Text
	details func(width int) []widget.Line
	follow  func()
	at      hcl.Range
	// stacks are those that it is about, for the selection that the views of a root share.
	stacks []string
}

type branch = widget.Node[*topic]

func noted(line widget.Line) func(int) widget.Line { return func(int) widget.Line { return line } }

// outline is a view of a root: topics on the left, and the details of one on the right.
type outline struct {
	shell  shell.Host
	stacks *shell.Stacks
	// build adds the topics, and gives the title of their list.
	build func(root *branch) display.Text
	// empty says why there are none, and what to do.
	empty func() (why, next display.Text)
	// start picks the topic to open on. It may be nil.
	start func(*topic) bool

	title   display.Text
	tree    widget.Tree[*topic]
	details widget.Text
	// chosen is the key that the user has moved to under the query, and shown the key whose details are set.
	chosen, query, shown string
	// isStacked says that the details are below the list, and so have few rows.
	isStacked bool
	open      map[string]bool
}

func newOutline(s shell.Host, stacks *shell.Stacks) *outline {
	v := &outline{shell: s, stacks: stacks, open: map[string]bool{}}
	v.tree.OnMove = v.Choose
	v.tree.OnFold = func(node *branch) { v.open[node.Item.key] = node.Open }
	return v
}

// Choose implements shell.Chooser.
func (v *outline) Choose() {
	if t := v.current(); t != nil {
		if v.chosen = t.key; len(t.stacks) > 0 {
			v.stacks.Selected = t.stacks[0]
		}
	}
	v.describe()
}

func (v *outline) add(parent *branch, t *topic, open bool) *branch {
	if chosen, ok := v.open[t.key]; ok {
		open = chosen
	}
	return parent.Add(t, open)
}

func (v *outline) current() *topic {
	if node := v.tree.Current(); node != nil {
		return node.Item
	}
	return nil
}

func (v *outline) Load() {
	if v.query != v.shell.Query() {
		v.query, v.chosen, v.shown = v.shell.Query(), "", ""
	}
	root := &branch{}
	v.title = v.build(root)
	v.tree.SetRoots(root.Children)
}

func (v *outline) Reveal() {
	switch {
	case v.start != nil && v.tree.Reveal(v.start):
	case v.chosen != "" && v.tree.Reveal(func(t *topic) bool { return t.key == v.chosen }):
	default:
		v.tree.SetCursor(0)
	}
	v.describe()
}

func (v *outline) describe() {
	if t := v.current(); t != nil && t.key == v.shown {
		v.details.Refresh()
	} else if t != nil {
		v.shown = t.key
		v.details.Set(func(width int) []widget.Line { return v.current().details(width) })
	}
}

func (v *outline) Draw(c widget.Canvas) {
	s, t, title := v.shell, v.current(), widget.Bold.Line(v.title)
	if t == nil {
		why, next := v.empty()
		if v.stacks.IsSurveying() {
			why, next = display.Lit("Reading the stacks…"), display.Text{}
		}
		widget.Empty(s.Pane(c, &v.tree, title, nil), why, next)
		return
	}
	v.isStacked = c.Stacks()
	list, details := c.Split(min(c.Width()*9/20, 80), min(v.tree.Len()+2, max(3, c.Height()/2)))
	v.tree.Draw(s.Pane(list, &v.tree, title, nil), s.Focused() == &v.tree, func(node *branch, width int) widget.Line {
		if node.Item.note == nil {
			return node.Item.label.Truncate(width)
		}
		room := max(width*2/5, width-node.Item.label.Width()-2)
		return widget.Spread(node.Item.label, node.Item.note(room).Truncate(room), width)
	})
	heading := t.title
	if heading.IsZero() {
		heading = t.label.Text()
	}
	v.details.Draw(s.Pane(details, &v.details, shell.AddressTitle(heading), nil))
}

func (v *outline) Panes() []widget.Scroller {
	if v.tree.Len() == 0 {
		return []widget.Scroller{&v.tree}
	}
	return []widget.Scroller{&v.tree, &v.details}
}

func (v *outline) Actions() []shell.Action {
	node := v.tree.Current()
	switch {
	case node == nil:
		return []shell.Action{keyFollow.Does(nil)}
	case node.Item.follow != nil:
		return []shell.Action{keyFollow.Does(node.Item.follow)}
	}
	return []shell.Action{keyFollow.Does(func() {
		if !node.Open {
			v.tree.Toggle()
		}
		v.tree.Move(1)
	}).Hinted("open").When(len(node.Children) > 0)}
}

func (v *outline) Subject() shell.Subject {
	if t := v.current(); t != nil {
		return shell.Subject{At: t.at, Text: t.label.Text()}
	}
	return shell.Subject{}
}

// more counts what a list leaves out.
func more(count int) []widget.Line {
	if count <= 0 {
		return nil
	}
	return []widget.Line{widget.Muted.Line(display.Format("…and %d more", count))}
}
