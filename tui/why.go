package tui

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain"
	"planwalk/graph"
	"planwalk/model"
	"planwalk/tui/widget"
)

var (
	keyShowStep = binding{"enter", "diff", "Show the step's object in Changes; on a cause, fold"}
	keyNextAdvice = binding{"a", "next advice", "Choose the advice that y copies"}
	keyReach      = binding{"s", "spread", "Show all that the selected variable, local or resource reaches, or the advice again"}
)

const tracingJob = "Tracing causes"

// tracing is the explanation of the shell's analysis, which is worked out off the UI goroutine.
type tracing struct {
	of  *analysis.Analysis
	why *analysis.Why
	err error
}

// explanation gives the causes of the plan. It is nil until they are traced, and starts that.
func (s *shell) explanation() *analysis.Why {
	if a := s.analysis; s.tracing.of != a || s.tracing.why == nil && s.tracing.err == nil && !s.working(tracingJob) {
		s.tracing = tracing{of: a}
		s.background(tracingJob, func(context.Context, func(string)) func() {
			why, err := a.Why()
			return func() {
				s.tracing = tracing{a, why, err}
				if s.findTab(whyKey).loaded = false; s.tab.key == whyKey || s.tab.key == changesKey {
					s.enter(s.tab)
				}
			}
		})
	}
	return s.tracing.why
}

// whyRow is a cause, or with node set one of its effects.
type whyRow struct {
	group *explain.Group
	node  *explain.Node
	// branch marks the first step of one of several chains that part above it.
	branch bool
}

// whyView is the causes with their chains, beside the source of the selected step and what can be done.
type whyView struct {
	shell   *shell
	why     *analysis.Why
	tree    widget.Tree[whyRow]
	source  widget.Source
	details widget.Text

	advice    int
	showReach bool
}

func newWhyView(s *shell) *whyView {
	v := &whyView{shell: s}
	v.tree.OnMove = func() {
		if chosen, ok := v.current().selection(); ok {
			s.selection = chosen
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

func (r whyRow) selection() (selection, bool) {
	switch {
	case r.node == nil && r.group != nil && r.group.Kind == explain.Variable:
		return selectNamed(model.Root, r.group.Subject), true
	case r.node == nil:
		return selection{}, false
	case len(r.node.Changes) > 0:
		return selectChange(r.node.Changes[0]), true
	}
	instance, ok := r.node.Instance()
	return selectInstance(instance), ok
}

func (r whyRow) at() hcl.Range {
	switch {
	case r.node != nil:
		return r.node.Range
	case r.group != nil:
		return r.group.Range
	}
	return hcl.Range{}
}

func (v *whyView) load() {
	s := v.shell
	var roots []*widget.Node[whyRow]
	if v.why = s.explanation(); v.why != nil {
		report := v.why.Report
		if s.filter != noFilter {
			report = report.Only(func(e *explain.Explanation) bool { return s.filter.admits(e.Change) })
		}
		groups := matching(s, report.Groups, func(group *explain.Group) string { return group.Sentence() + " " + effectLabels(group.Effects) })
		for i, group := range groups {
			root := &widget.Node[whyRow]{Item: whyRow{group: group}, Open: i == 0 || group.Certain && len(groups) <= 4}
			addEffects(root, group, group.Effects)
			roots = append(roots, root)
		}
	}
	v.tree.SetRoots(roots)
}

func effectLabels(nodes []*explain.Node) string {
	var labels []string
	for _, node := range nodes {
		labels = append(labels, node.Label, effectLabels(node.Children))
	}
	return strings.Join(labels, " ")
}

// addEffects lists a chain flat, as a stack trace is, and indents only where it forks.
func addEffects(parent *widget.Node[whyRow], group *explain.Group, nodes []*explain.Node) {
	for len(nodes) == 1 {
		last := parent.Add(whyRow{group: group, node: nodes[0]}, true)
		if nodes = nodes[0].Children; len(nodes) > 1 {
			parent = last
		}
	}
	for _, node := range nodes {
		addEffects(parent.Add(whyRow{group, node, true}, true), group, node.Children)
	}
}

func (v *whyView) reveal() {
	want := v.shell.selection
	if chosen, _ := v.current().selection(); chosen != want && v.shell.tab.query == "" {
		_ = v.tree.Reveal(func(row whyRow) bool {
			return want.name == "" && row.node != nil && slices.ContainsFunc(row.node.Changes, func(c *model.Change) bool { return want.Covers(c.Address) })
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
	v.source.Show(v.shell.analysis.Source(row.at().Filename), row.at(), nil)
	v.details.Set(func(width int) []widget.Line { return v.detailLines(row, width) })
}

func (v *whyView) draw(c widget.Canvas) {
	s := v.shell
	if v.tree.Len() == 0 {
		v.drawEmpty(s.pane(c, &v.tree, widget.Bold.Line("Causes").Join(s.narrowing()), nil))
		return
	}
	list, details := c.Split(max(c.Width()/2, min(72, c.Width()-44)), min(v.tree.Len()+2, max(3, c.Height()*2/5)))
	v.tree.Draw(s.pane(list, &v.tree, widget.Bold.Line(v.why.Headline()).Join(s.narrowing()), nil), s.focused() == &v.tree, whyLine)
	if v.hasSource() {
		var source widget.Canvas
		wanted := v.details.Len(details.Width()-2) + 2
		source, details = details.CutTop(max(details.Height()*2/5, details.Height()-wanted))
		s.drawSource(source, &v.source)
	}
	title := "What changes, and what you can do"
	if v.showReach {
		title = "What it reaches"
	}
	v.details.Draw(s.pane(details, &v.details, widget.Bold.Line(title), nil))
}

func (v *whyView) hasSource() bool { return v.shell.analysis.Source(v.current().at().Filename) != nil }

func (v *whyView) drawEmpty(c widget.Canvas) {
	switch s := v.shell; {
	case s.tracing.err != nil:
		widget.Empty(c, "The causes could not be traced.", s.analysis.Text(s.tracing.err.Error()))
	case v.why == nil && s.working(tracingJob):
		widget.Empty(c, "Tracing causes…", "This may look through git history for the configuration that was last applied.")
	case v.why == nil:
		widget.Empty(c, "Tracing was cancelled.", "Press enter to start it again.")
	case len(v.why.Groups) > 0 && s.drawNoMatch(c):
	default:
		widget.Empty(c, "Nothing is replaced, deleted or updated.",
			"To ask what a change would do, edit a variable in "+inputsKey+" Inputs, or save a file.")
	}
}

func whyLine(node *widget.Node[whyRow], width int) widget.Line {
	row := node.Item
	if row.node == nil {
		line, note := (widget.Accent | widget.Bold).Line("● "+row.group.Subject), explain.Tally(row.group.Changes)
		if !row.group.Certain {
			line, note = widget.Warning.Line("○ "+row.group.Subject), "possible · "+note
		}
		return widget.Spread(line.Add(widget.Plain, " "+row.group.Detail), widget.Muted.Line(display.Truncate(note, width/2)), width)
	}
	arrow := widget.Muted.Line("╰▶ ")
	if row.branch {
		arrow = widget.Muted.Line("├▶ ")
	}
	if len(row.node.Changes) == 0 {
		return arrow.Add(widget.Plain, row.node.Label).Add(widget.Muted, "  "+row.node.Note)
	}
	actions := row.node.Changes[0].Actions
	style := widget.ActionStyle(actions)
	return arrow.Add(style, actions.Symbol()+" ").Add(widget.Bold, row.node.Label).Add(style, "  "+row.node.Note)
}

func (v *whyView) panes() []widget.Scroller {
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
		return v.shell.analysis.Graph().Find(row.node.Owner())
	case row.group != nil:
		return v.shell.analysis.Graph().Find(row.group.Subject)
	}
	return graph.Node{}, false
}

func (v *whyView) actions() []action {
	s, row := v.shell, v.current()
	follow := keyShowStep.does(v.tree.Toggle).hinted("fold").when(row.group != nil && row.node == nil)
	if chosen, ok := row.selection(); ok && row.node != nil {
		follow = keyShowStep.does(func() { s.follow(changesKey, chosen) })
	} else if v.why == nil && s.tracing.err == nil && !s.working(tracingJob) {
		follow = keyShowStep.does(v.load).hinted("trace")
	}
	_, inGraph := v.owner()
	reach := keyReach.does(func() {
		v.showReach = !v.showReach
		v.describe()
	}).when(inGraph || v.showReach)
	if v.showReach {
		reach.hint = "advice"
	}
	next := keyNextAdvice.does(func() {
		v.advice = (v.advice + 1) % len(v.offers())
		v.details.Refresh()
	}).when(!v.showReach && len(v.offers()) > 1)
	return []action{follow, next, reach}
}

// offers is the advice for the selected step's own change, or else for its whole cause.
func (v *whyView) offers() []explain.Advice {
	row := v.current()
	if row.group == nil {
		return nil
	}
	if row.node != nil && len(row.node.Changes) > 0 && len(v.why.Of(row.node.Changes[0]).Advice) > 0 {
		return v.why.Of(row.node.Changes[0]).Advice
	}
	return row.group.Advice
}

func (v *whyView) subject() subject {
	row := v.current()
	if offers := v.offers(); len(offers) > 0 && offers[v.advice].HCL != "" && !v.showReach {
		return subject{row.at(), offers[v.advice].HCL + "\n"}
	}
	switch {
	case row.node != nil:
		return subject{row.at(), row.node.Subject}
	case row.group != nil:
		return subject{row.at(), row.group.Subject}
	}
	return subject{}
}
