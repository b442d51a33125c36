package tui

import (
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

var (
	keyFollow    = binding{"enter", "trace", "Trace a change to its cause; on a module or a block, fold"}
	keySource    = binding{"s", "source", "Show the source in place of the diff, or the diff again"}
	keyUnchanged = binding{"a", "all", "Show or hide unchanged attributes"}
)

// changesView is the tree of changes, beside the diff or the source of the selected one.
type changesView struct {
	shell   *shell
	tree    widget.Tree[changeRow]
	details widget.Text
	source  widget.Source
	// folds are the user's own, which outlast a search and a new analysis.
	folds map[rowKey]bool
	// labels holds the text that is searched, for the changes of one plan.
	labels   []string
	labelled *model.Plan
	// leaves is the memory of the objects' rows. Each build uses it again, which spares a search the collector.
	leaves []changeNode

	showSource, showUnchanged bool
}

func newChangesView(s *shell) *changesView {
	v := &changesView{shell: s, folds: map[rowKey]bool{}}
	v.tree.OnMove = func() {
		if row := v.current(); row.kind != sectionRow {
			s.selection = row.selection
		}
		v.describe()
	}
	v.tree.OnFold = func(node *changeNode) { v.folds[node.Item.rowKey] = node.Open }
	return v
}

func (v *changesView) current() changeRow {
	if node := v.tree.Current(); node != nil {
		return node.Item
	}
	return changeRow{}
}

func (v *changesView) load() {
	was := v.current().rowKey
	v.tree.SetRoots(v.build())
	if v.shell.tab.query != "" || !v.tree.Reveal(func(row changeRow) bool { return row.rowKey == was }) {
		v.tree.SetCursor(0)
		// The first thing to see is what is destroyed.
		_ = v.shell.tab.query == "" && v.tree.Reveal(func(row changeRow) bool {
			return row.change != nil && row.section == plannedSection && row.change.Actions.Has(model.Delete)
		}) || v.tree.Reveal(func(row changeRow) bool {
			return row.change != nil || row.kind == outputRow || row.kind == placeholderRow || row.kind == extraRow
		})
	}
}

func (v *changesView) reveal() {
	want := v.shell.selection
	if v.current().selection != want && want != (selection{}) {
		_ = v.tree.Reveal(func(row changeRow) bool { return row.selection == want }) ||
			want.name == "" && v.tree.Reveal(func(row changeRow) bool { return row.change != nil && want.Covers(row.change.Address) })
	}
	if row := v.current(); row.kind != sectionRow && (want == selection{} || v.shell.narrowing() != nil) {
		v.shell.selection = row.selection
	}
	v.describe()
}

func (v *changesView) describe() {
	node := v.tree.Current()
	if node == nil {
		return
	}
	v.details.Set(func(width int) []widget.Line { return v.detailLines(node, width) })
	if v.showSource {
		row := node.Item
		v.shell.showDeclaration(&v.source, v.location(row), row.Resource, row.change)
	}
}

func (v *changesView) location(row changeRow) hcl.Range {
	a := v.shell.analysis
	switch row.kind {
	case blockRow, objectRow:
		return a.Declaration(row.Resource)
	case moduleRow, placeholderRow:
		if call := a.Config.Call(row.Module); call != nil {
			return call.Range
		}
	case outputRow:
		if output := a.Config.Root.Outputs[row.output.Name]; output != nil {
			return output.Range
		}
	}
	return hcl.Range{}
}

func (v *changesView) draw(c widget.Canvas) {
	s, row := v.shell, v.current()
	title := widget.Bold.Line("Resources").Join(s.narrowing())
	if v.tree.Len() == 0 {
		if inside := s.pane(c, &v.tree, title, nil); !s.drawNoMatch(inside) {
			v.drawEmpty(inside)
		}
		return
	}
	list, details := splitList(c, v.tree.Len())
	v.tree.Draw(s.pane(list, &v.tree, title, nil), s.focused() == &v.tree, v.rowLine)
	if v.showSource {
		s.drawSource(details, &v.source)
		return
	}
	v.details.Draw(s.pane(details, &v.details, addressTitle(v.title(row)), widget.Muted.Line(display.Location(v.location(row)))))
}

func (v *changesView) drawEmpty(c widget.Canvas) {
	why, next := "There are no resources here.", "Open a folder of .tf files, a saved plan or plan JSON, or try `planwalk demo`."
	if a := v.shell.analysis; a.Plan.Errored {
		why, next = "Planning failed before it reached any resource.", "Press "+problemsKey+" to see why."
	} else if len(a.Diagnostics) > 0 {
		next = "Press " + problemsKey + " to see what could not be read."
	}
	widget.Empty(c, why, next)
}

func (v *changesView) title(row changeRow) string {
	switch {
	case row.kind == sectionRow:
		return sections[row.section].title
	case row.change != nil:
		return v.shell.analysis.Label(row.change)
	}
	return v.shell.label(row.selection)
}

func (v *changesView) rowLine(node *changeNode, width int) widget.Line {
	row, a := node.Item, v.shell.analysis
	switch row.kind {
	case sectionRow:
		return widget.Spread((widget.Muted | widget.Bold).Line(v.title(row)), widget.Muted.Line(times(row.count)), width)
	case moduleRow:
		return widget.Spread(widget.Bold.Line("module."+row.Module.Name()+a.Key(row.Module.Key()).String()), row.totals.line(), width)
	case placeholderRow:
		return widget.Spread(widget.Warning.Line("?   ").Add(widget.Plain, row.Module.String()), widget.Warning.Line("not installed"), width)
	case extraRow:
		return widget.Spread(widget.Plain.Line("    "+row.extra.Address), widget.Muted.Line(strings.ReplaceAll(string(row.extra.Kind), "_", " ")), width)
	case outputRow:
		return widget.ActionStyle(row.output.Actions).Line(row.output.Actions.Symbol()).Fit(4).Add(widget.Plain, row.output.Name)
	case blockRow:
		first := node.Children[0].Item.change
		if row.totals[kindOf(first)] == row.count {
			return widget.Spread(sign(first).Fit(4).Add(widget.Address, row.ResourceName.String()), widget.Muted.Line(times(row.count)), width)
		}
		return widget.Spread(widget.Plain.Line("    ").Add(widget.Address, row.ResourceName.String()), row.totals.line(), width)
	}
	name := a.Key(row.Key).String()
	if !row.inBlock || name == "" || v.tree.IsTop(node) {
		name = row.ResourceName.String() + name
	}
	return widget.Spread(sign(row.change).Fit(4).Add(widget.Address, name), widget.Muted.Line(strings.Join(remarks(row.change), ", ")), width)
}

func times(count int) string { return "×" + strings.Fields(display.Count(count, "time"))[0] }

func remarks(change *model.Change) []string {
	var words []string
	add := func(applies bool, word string) {
		if applies {
			words = append(words, word)
		}
	}
	add(change.Deposed != "", "deposed")
	add(change.MovedFrom != nil, "moved")
	add(change.Importing, "import")
	add(change.Reason == model.ReplaceTainted, "tainted")
	add(change.Address.Key == model.AnyKey, "how many?")
	add(change.MayReplace, "may replace")
	add(!change.Certain() && !change.MayReplace && change.Address.Key != model.AnyKey, "uncertain")
	return words
}

func (v *changesView) panes() []widget.Scroller {
	switch {
	case v.tree.Len() == 0:
		return []widget.Scroller{&v.tree}
	case v.showSource:
		return []widget.Scroller{&v.tree, &v.source}
	}
	return []widget.Scroller{&v.tree, &v.details}
}

func (v *changesView) actions() []action {
	s, row := v.shell, v.current()
	source := keySource.does(func() {
		v.showSource = !v.showSource
		v.describe()
	}).when(v.showSource || v.location(row).Filename != "")
	unchanged := keyUnchanged.does(func() {
		v.showUnchanged = !v.showUnchanged
		v.details.Refresh()
	}).when(row.change != nil && !v.showSource && !row.change.Actions.Is(model.NoOp) && !row.change.Actions.Is(model.Create))
	if v.showSource {
		source.hint = "diff"
	}
	if v.showUnchanged {
		unchanged.hint = "changed"
	}
	follow := keyFollow.does(v.tree.Toggle).hinted("fold").when(v.tree.Len() > 0 && len(v.tree.Current().Children) > 0)
	switch {
	case row.change == nil:
	case traceable(row.change):
		follow = keyFollow.does(func() { s.follow(whyKey, row.selection) })
	default:
		follow = keyFollow.does(func() { s.follow(expandKey, row.selection) }).hinted("expand").when(s.analysis.Config.Resource(row.Resource) != nil)
	}
	return []action{follow, source, unchanged}
}

func (v *changesView) subject() subject {
	row := v.current()
	if row.kind == sectionRow {
		return subject{}
	}
	return subject{v.location(row), v.shell.label(row.selection)}
}
