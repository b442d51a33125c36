// Package stacksview has the views of a repository's root. This one shows the stacks in the order to apply them, each under the last
// one that it waits for, beside what changes in the selected one and why. The others are each an outline of topics.
package stacksview

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/model"
	"planwalk/repo/stackset"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var keyEnter = shell.Key("enter", "go in", "Go into the stack, from which esc comes back; on a heading, fold")

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"j k", "Read what changes in each stack, and why. They stand in the order to apply them.",
		"enter", "Go into a stack, to see it in every view. esc comes out again.",
		"/", "Find a stack, or anything in one.",
	),
	Marks: shell.Explain(
		"╰▶", "The stack reads an output of the one above it; in the details, the next step of a cause",
		"● ○", "A cause that is proven; one that is possible",
		"loses data", "A change destroys something that holds data",
		"outputs", "Only its outputs change",
		"✗ broken", "The stack cannot be read",
	),
}

// row is a stack, or else the heading of those that do not change.
type row struct {
	stack *stackset.Stack
	// follows says that it stands under a stack that it depends on.
	follows bool
}

type stacksView struct {
	shell   shell.Host
	stacks  *shell.Stacks
	tree    widget.Tree[row]
	details widget.Text
	// prefix is the folder that all names start with, which the title says once.
	prefix string
	// folded, by name, lasts from one reading of the files to the next.
	folded map[string]bool
	traced struct {
		of  *analysis.Analysis
		why *analysis.Why
	}
}

// New returns the view of the shell's stacks.
func New(s shell.Host, stacks *shell.Stacks) *stacksView {
	v := &stacksView{shell: s, stacks: stacks, folded: map[string]bool{}}
	v.tree.OnMove = func() {
		stacks.Selected = v.current().name()
		v.describe()
	}
	v.tree.OnFold = func(node *widget.Node[row]) { v.folded[node.Item.name()] = !node.Open }
	return v
}

func (r row) name() string {
	if r.stack == nil {
		return ""
	}
	return r.stack.Name
}

func (v *stacksView) current() row {
	if node := v.tree.Current(); node != nil {
		return node.Item
	}
	return row{}
}

func (v *stacksView) Load() {
	all := v.stacks.Set().Stacks
	v.prefix = commonFolder(all)
	var changing, unchanged []*stackset.Stack
	for _, stack := range all {
		if stack.Status() == stackset.Unchanged {
			unchanged = append(unchanged, stack)
		} else {
			changing = append(changing, stack)
		}
	}
	roots := v.forest(changing)
	if unchanged != nil {
		folded, chosen := v.folded[""]
		roots = append(roots, &widget.Node[row]{Children: v.forest(unchanged), Open: chosen && !folded || !chosen && changing == nil})
	}
	v.tree.SetRoots(roots)
}

// forest puts each stack under that one of its dependencies which is drawn last, so that from top to bottom is an order to apply them in.
func (v *stacksView) forest(stacks []*stackset.Stack) []*widget.Node[row] {
	type placed struct {
		node     *widget.Node[row]
		position []int
	}
	top, byName := placed{node: &widget.Node[row]{}}, map[string]placed{}
	for _, stack := range stacks {
		parent := top
		for _, name := range stack.DependsOn {
			if other, shown := byName[name]; shown && slices.Compare(other.position, parent.position) > 0 {
				parent = other
			}
		}
		node := parent.node.Add(row{stack, parent.position != nil}, !v.folded[stack.Name])
		byName[stack.Name] = placed{node, append(slices.Clip(parent.position), len(parent.node.Children))}
	}
	return top.node.Children
}

func commonFolder(stacks []*stackset.Stack) (prefix string) {
	for dir := path.Dir(stacks[0].Name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if !slices.ContainsFunc(stacks, func(stack *stackset.Stack) bool { return !strings.HasPrefix(stack.Name, dir+"/") }) {
			return dir + "/"
		}
	}
	return ""
}

// Reveal keeps to the selected stack, unless that is folded away now.
func (v *stacksView) Reveal() {
	stack := v.stacks.Set().Named(v.stacks.Selected)
	isFoldedAway := stack != nil && stack.Status() == stackset.Unchanged && v.folded[""]
	if stack == nil || isFoldedAway || !v.tree.Reveal(func(r row) bool { return r.stack == stack }) {
		v.tree.SetCursor(0)
	}
	v.describe()
}

func (v *stacksView) describe() {
	stack := v.current().stack
	v.details.Set(func(width int) []widget.Line { return v.detailLines(stack, width) })
	if stack == nil || stack.Analysis == nil || v.traced.of == stack.Analysis {
		return
	}
	v.shell.Background(shell.TracingJob, func(context.Context, func(string)) func() {
		why, _ := stack.Why() // The Why view tells of an error.
		return func() {
			v.traced.of, v.traced.why = stack.Analysis, why
			v.details.Refresh()
		}
	})
}

func (v *stacksView) Draw(c widget.Canvas) {
	s := v.shell
	title := widget.Bold.Line(display.Lit("Stacks"))
	if v.prefix != "" {
		title = title.Add(widget.Muted, display.Format(" in %s", v.shell.Mask().Text(v.prefix)))
	}
	list, details := c.Split(min(c.Width()*9/20, 80), min(v.tree.Len()+2, max(3, c.Height()*9/20)))
	v.tree.Draw(s.Pane(list, &v.tree, title, nil), s.Focused() == &v.tree, v.line)
	heading := widget.Bold.Line(display.Lit("Unchanged"))
	if stack := v.current().stack; stack != nil {
		heading = shell.AddressTitle(v.shell.Mask().Text(stack.Name))
	}
	v.details.Draw(s.Pane(details, &v.details, heading, nil))
}

func (v *stacksView) line(node *widget.Node[row], width int) widget.Line {
	stack := node.Item.stack
	if stack == nil {
		return widget.Muted.Line(display.Quantity(descendants(node), "unchanged stack"))
	}
	var label widget.Line
	if node.Item.follows {
		label = widget.Muted.Line(display.Lit("╰▶ "))
	}
	style := widget.Plain
	if stack.Status() == stackset.Unchanged {
		style = widget.Muted
	}
	return widget.Spread(label.Add(style|widget.Address, v.shell.Mask().Text(strings.TrimPrefix(stack.Name, v.prefix))), badges(stack), width)
}

func descendants(node *widget.Node[row]) int {
	count := len(node.Children)
	for _, child := range node.Children {
		count += descendants(child)
	}
	return count
}

// badges are a stack's counts, whether it loses data, and its gaps.
func badges(stack *stackset.Stack) widget.Line {
	line := shell.CountsOf(stack.Changes()).Line()
	switch status := stack.Status(); {
	case status == stackset.Broken:
		return (widget.Failure | widget.Bold).Line(display.Lit("✗ broken"))
	case status == stackset.Removed:
		return widget.Delete.Line(display.Lit("removed"))
	case status == stackset.Changes && line == nil:
		line = widget.Muted.Line(display.Lit("outputs"))
	}
	if slices.ContainsFunc(stack.Changes(), risk.LosesData) {
		line = (widget.Failure | widget.Bold).Line(display.Lit("loses data ")).Join(line)
	}
	if gaps := stack.Gaps(); model.Hidden(gaps) != 0 {
		line = line.Add(widget.Warning, display.Format(" %s", display.Quantity(len(gaps), "gap")))
	} else if len(gaps) > 0 {
		line = line.Add(widget.Muted, display.Format(" %s", display.Quantity(len(gaps), "gap")))
	}
	return line
}

func (v *stacksView) Panes() []widget.Scroller {
	if v.tree.Len() == 0 {
		return []widget.Scroller{&v.tree}
	}
	return []widget.Scroller{&v.tree, &v.details}
}

func (v *stacksView) Actions() []shell.Action {
	stack := v.current().stack
	if stack == nil {
		return []shell.Action{keyEnter.Does(v.tree.Toggle).Hinted(shell.Fold).When(v.tree.Len() > 0)}
	}
	return []shell.Action{keyEnter.Does(func() { v.stacks.Enter(stack) }).When(stack.Err == nil && !stack.Removed)}
}

// Subject is the line of the first cause, or else of the first gap.
func (v *stacksView) Subject() shell.Subject {
	stack, at := v.current().stack, hcl.Range{}
	if stack == nil {
		return shell.Subject{}
	}
	if why := v.whyOf(stack); why != nil && len(why.Groups) > 0 {
		at = stack.Place(why.Groups[0].Range)
	} else if gaps := stack.Gaps(); len(gaps) > 0 {
		at = gaps[0].Range
	}
	return shell.Subject{At: at, Text: v.shell.Mask().Text(stack.Name)}
}

func (v *stacksView) whyOf(stack *stackset.Stack) *analysis.Why {
	if v.traced.of != stack.Analysis {
		return nil
	}
	return v.traced.why
}
