// Package whyview shows each cause with its chain, as a debugger shows a stack.
package whyview

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/graph"
	"planwalk/inspect/inputs"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyShowStep   = shell.Key("enter", shell.SeeChange, "See the change of the step's object; on a cause or on folded steps, fold or unfold")
	keyNextAdvice = shell.Key("a", "next advice", "Choose the advice that y copies")
	keyTryAdvice  = shell.Key("t", "try it", "Try the advice as a what-if, show its patch and copy that; no file is changed")
	keyReach      = shell.Key("s", "what this changes", "List the blocks that the selected variable, local or resource affects, or show the advice again")
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"j k", "Step along the chain from a cause to what it changes. The source follows.",
		"y", "Copy the advice as HCL. a shows the next piece of advice.",
		"t", "Try the advice, and copy its patch for git apply.",
		"s", "List every block that the selected step affects.",
	),
	Marks: shell.Explain(
		"●", "A cause that is proven",
		"○", "A cause that is possible, and not proven",
		"╰▶ 3", "A step that follows from the one above, and how many steps it is from the cause",
		"├▶", "One of several steps that follow from the same one",
		"│ ╰", "Beside the HCL of a piece of advice",
	),
}

// whyRow is a cause, or with node set one of its effects.
type whyRow struct {
	group *cause.Group
	node  *cause.Node
	// continued marks the first step of a chain that has another after it, from the same fork.
	continued bool
	// depth counts the steps from the cause, and stair is how far the row is indented beyond its place in the tree.
	depth, stair int
	// folded is the middle of a long chain, for the row that stands for it. Such a row has no node.
	folded []*cause.Node
}

// whyView is the causes with their chains, beside the source of the selected step and what can be done.
type whyView struct {
	shell   shell.Host
	tracer  *shell.Tracer
	whatIf  *shell.WhatIf
	why     *analysis.Why
	tree    widget.Tree[whyRow]
	source  widget.Source
	details widget.Text

	advice    int
	showReach bool
}

func New(s shell.Host, tracer *shell.Tracer, whatIf *shell.WhatIf) *whyView {
	v := &whyView{shell: s, tracer: tracer, whatIf: whatIf}
	v.tree.OnMove = func() {
		if chosen, ok := v.current().selection(); ok {
			s.Select(chosen)
		}
		v.describe()
	}
	return v
}

func (v *whyView) current() whyRow {
	if node := v.tree.Current(); node != nil {
		return node.Item
	}
	return whyRow{}
}

func (r whyRow) selection() (shell.Selection, bool) {
	switch {
	case r.node == nil && r.folded == nil && r.group != nil && r.group.Kind == cause.Variable:
		return shell.SelectNamed(model.Root, r.group.Subject), true
	case r.node == nil:
		return shell.Selection{}, false
	case len(r.node.Changes) > 0:
		return shell.SelectChange(r.node.Changes[0]), true
	}
	instance, ok := r.node.Instance()
	return shell.SelectInstance(instance), ok
}

func (r whyRow) at() hcl.Range {
	switch {
	case r.node != nil && r.node.Range.Filename != "":
		return r.node.Range
	case r.folded != nil && r.folded[0].Range.Filename != "":
		return r.folded[0].Range
	case r.group != nil:
		return r.group.Range
	}
	return hcl.Range{}
}

func (v *whyView) Load() {
	s := v.shell
	var roots []*widget.Node[whyRow]
	if v.why = v.tracer.Why(); v.why != nil {
		report := v.why.Report
		if s.Filter() != shell.NoFilter {
			report = report.Only(func(e *cause.Explanation) bool { return s.Filter().Admits(e.Change) })
		}
		groups := shell.Matching(s, report.Groups, func(group *cause.Group) string { return group.Sentence() + " " + effectLabels(group.Effects) })
		for i, group := range groups {
			root := &widget.Node[whyRow]{Item: whyRow{group: group}, Open: i == 0 || group.Certain && len(groups) <= 4}
			addEffects(root, group.Effects)
			roots = append(roots, root)
		}
	}
	v.tree.SetRoots(roots)
	if s.Query() != "" {
		v.tree.SetCursor(0)
		v.tree.Reveal(func(row whyRow) bool { return inputs.HasWords(strings.ToLower(row.label()), s.Query()) })
		v.tree.Move(0)
	}
}

func (r whyRow) label() string {
	if r.node != nil {
		return r.node.Label
	}
	return r.group.Sentence()
}

func effectLabels(nodes []*cause.Node) string {
	var labels []string
	for _, node := range nodes {
		labels = append(labels, node.Label, effectLabels(node.Children))
	}
	return strings.Join(labels, " ")
}

// addEffects lists a chain under one parent, as a stack trace is, and nests only where it forks. The middle of a long one is folded.
func addEffects(parent *widget.Node[whyRow], nodes []*cause.Node) {
	const longest, keptAtEachEnd = 7, 2
	var chain []*cause.Node
	for ; len(nodes) == 1; nodes = nodes[0].Children {
		chain = append(chain, nodes[0])
	}
	group, depth, stair := parent.Item.group, parent.Item.depth, parent.Item.stair
	last := parent
	for i := 0; i < len(chain); i, stair = i+1, stair+1 {
		if i != keptAtEachEnd || len(chain) <= longest {
			last = parent.Add(whyRow{group: group, node: chain[i], depth: depth + i + 1, stair: stair}, true)
			continue
		}
		middle := chain[i : len(chain)-keptAtEachEnd]
		fold := parent.Add(whyRow{group: group, folded: middle, depth: depth + i + 1, stair: stair}, false)
		for n, node := range middle {
			fold.Add(whyRow{group: group, node: node, depth: depth + i + n + 1, stair: stair}, true)
		}
		i += len(middle) - 1
	}
	for i, node := range nodes {
		fork := whyRow{group: group, node: node, continued: i < len(nodes)-1, depth: depth + len(chain) + 1, stair: last.Item.stair}
		addEffects(last.Add(fork, true), node.Children)
	}
}

func (v *whyView) Reveal() {
	want := v.shell.Selection()
	if chosen, _ := v.current().selection(); chosen != want && v.shell.Query() == "" {
		_ = v.tree.Reveal(func(row whyRow) bool {
			return want.Name == "" && row.node != nil && slices.ContainsFunc(row.node.Changes, func(c *model.Change) bool { return want.Covers(c.Address) })
		}) || v.tree.Reveal(func(row whyRow) bool { chosen, ok := row.selection(); return ok && chosen == want })
	}
	v.describe()
}

func (v *whyView) describe() {
	row := v.current()
	if row.group == nil {
		return
	}
	v.advice = 0
	v.source.Show(v.shell.Mask(), v.shell.Analysis().Source(row.at().Filename), row.at(), nil)
	v.details.Set(func(width int) []widget.Line { return v.detailLines(row, width) })
}

func (v *whyView) hasSource() bool {
	return v.shell.Analysis().Source(v.current().at().Filename) != nil
}

func (v *whyView) Panes() []widget.Scroller {
	switch {
	case v.tree.Len() == 0:
		return []widget.Scroller{&v.tree}
	case !v.hasSource():
		return []widget.Scroller{&v.tree, &v.details}
	}
	return []widget.Scroller{&v.tree, &v.source, &v.details}
}

// owner is the selected step's place in the dependency graph.
func (v *whyView) owner() (graph.Node, bool) {
	switch row := v.current(); {
	case row.node != nil:
		return v.shell.Analysis().Graph().Find(row.node.Owner())
	case row.group != nil:
		return v.shell.Analysis().Graph().Find(row.group.Subject)
	}
	return graph.Node{}, false
}

func (v *whyView) Actions() []shell.Action {
	s, row := v.shell, v.current()
	follow := keyShowStep.Does(v.tree.Toggle).Hinted(shell.Fold).When(row.group != nil && row.node == nil)
	if chosen, ok := row.selection(); ok && row.node != nil {
		follow = keyShowStep.Does(func() { s.Follow(shell.ChangesKey, chosen) })
	} else if v.why == nil && v.tracer.Err() == nil && !s.Working(shell.TracingJob) {
		follow = keyShowStep.Does(v.Load).Hinted("why")
	}
	_, inGraph := v.owner()
	reach := keyReach.Does(func() {
		v.showReach = !v.showReach
		v.describe()
	}).When(inGraph || v.showReach)
	if v.showReach {
		reach = reach.Hinted("advice")
	}
	next := keyNextAdvice.Does(func() {
		v.advice = (v.advice + 1) % len(v.offers())
		v.details.Refresh()
	}).When(!v.showReach && len(v.offers()) > 1)
	try := keyTryAdvice.Does(func() { v.whatIf.Try(v.offers()[v.advice]) }).When(!v.showReach && v.advice < len(v.offers()) && v.offers()[v.advice].Cure != nil)
	return []shell.Action{follow, next, try, reach}
}

// offers is the advice for the first change that the selected step leads to, or else for its whole cause.
func (v *whyView) offers() []cause.Advice {
	row := v.current()
	if row.group == nil {
		return nil
	}
	end := row.node
	for end != nil && len(end.Changes) == 0 && len(end.Children) > 0 {
		end = end.Children[0]
	}
	if end != nil && len(end.Changes) > 0 && len(v.why.For(end.Changes[0]).Advice) > 0 {
		return v.why.For(end.Changes[0]).Advice
	}
	return row.group.Advice
}

func (v *whyView) Subject() shell.Subject {
	mask := v.shell.Mask()
	row := v.current()
	if offers := v.offers(); len(offers) > 0 && offers[v.advice].HCL != "" && !v.showReach {
		return shell.Subject{At: row.at(), Text: display.Format("%s\n", mask.Block(offers[v.advice].HCL))}
	}
	switch {
	case row.node != nil:
		return shell.Subject{At: row.at(), Text: mask.Text(row.node.Subject)}
	case row.group != nil:
		return shell.Subject{At: row.at(), Text: mask.Text(row.group.Subject)}
	}
	return shell.Subject{}
}
