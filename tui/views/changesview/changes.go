// Package changesview shows the plan as a tree, beside the diff or the source of the selected change.
package changesview

import (
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/inspect/access"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyFollow = shell.Key("enter", "why", "Show why it changes, or for a new object how its block expands; on a module or a block, fold")
	keyTags   = shell.Key("t", "hide tags", "Hide the updates that change nothing but tags, or show them again")
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"enter", "See why the selected object is replaced, deleted or updated.",
		"d", "List all that depends on it. o lists the variables that switch it off.",
		"E", "Try another count or argument, in memory, and see what follows.",
	),
	Marks: shell.Explain(
		"+ - ~", "In a diff: an attribute that is added, removed or changed",
		"?", "A module that is not installed, so that what is in it is not known",
		"how many?", "Its count or for_each is not known yet",
		"deposed", "An old object that an earlier replacement left behind",
	),
}

// changesView is the tree of changes, beside the diff or the source of the selected one.
type changesView struct {
	shell   shell.Host
	tracer  *shell.Tracer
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
	// access is worked out when an object that grants any is first selected.
	access   *access.Diff
	accessOf *model.Plan

	showSource, showUnchanged, hideTags bool
	// onlyTags remembers, for the changes of one plan, which are of tags alone.
	onlyTags map[*model.Change]bool
	tagged   *model.Plan
}

func New(s shell.Host, tracer *shell.Tracer) *changesView {
	v := &changesView{shell: s, tracer: tracer, folds: map[rowKey]bool{}}
	v.tree.OnMove = func() {
		if row := v.current(); row.kind != sectionRow {
			s.Select(row.Selection)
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

func (v *changesView) Load() {
	was := v.current().rowKey
	v.tree.SetRoots(v.build())
	if v.shell.Query() != "" || !v.tree.Reveal(func(row changeRow) bool { return row.rowKey == was }) {
		v.tree.SetCursor(0)
		// The first thing to see is what is destroyed.
		_ = v.shell.Query() == "" && v.tree.Reveal(func(row changeRow) bool {
			return row.change != nil && row.section == plannedSection && row.change.Actions.Has(model.Delete)
		}) || v.tree.Reveal(func(row changeRow) bool {
			return row.change != nil || row.kind == outputRow || row.kind == placeholderRow || row.kind == extraRow
		})
	}
}

func (v *changesView) Reveal() {
	want := v.shell.Selection()
	if v.current().Selection != want && want != (shell.Selection{}) {
		_ = v.tree.Reveal(func(row changeRow) bool { return row.Selection == want }) ||
			want.Name == "" && v.tree.Reveal(func(row changeRow) bool { return row.change != nil && want.Covers(row.change.Address) })
	}
	if row := v.current(); row.kind != sectionRow && (want == shell.Selection{} || v.shell.Narrowing() != nil) {
		v.shell.Select(row.Selection)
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
		v.shell.ShowDeclaration(&v.source, v.location(row), row.Resource, row.change)
	}
}

func (v *changesView) location(row changeRow) hcl.Range {
	a := v.shell.Analysis()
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

func (v *changesView) Draw(c widget.Canvas) {
	s, row := v.shell, v.current()
	title := widget.Bold.Line(display.Lit("Resources")).Join(s.Narrowing())
	if v.tree.Len() == 0 {
		if inside := s.Pane(c, &v.tree, title, nil); !s.DrawNoMatch(inside) {
			v.drawEmpty(inside)
		}
		return
	}
	list, details := shell.SplitList(c, v.tree.Len())
	v.tree.Draw(s.Pane(list, &v.tree, title, nil), s.Focused() == &v.tree, v.rowLine)
	if v.showSource {
		s.DrawSource(details, &v.source)
		return
	}
	v.details.Draw(s.Pane(details, &v.details, shell.AddressTitle(v.title(row)), widget.Muted.Line(v.shell.Mask().Location(v.location(row)))))
}

func (v *changesView) drawEmpty(c widget.Canvas) {
	why, next := display.Lit("There are no resources here."), display.Lit("Open a folder of .tf files, a saved plan or plan JSON, or try `planwalk demo`.")
	if a := v.shell.Analysis(); a.Plan.Errored {
		why, next = display.Lit("Planning failed before it reached any resource."), display.Lit("Press "+shell.ProblemsKey+" to see why.")
	} else if len(a.Diagnostics) > 0 {
		next = display.Lit("Press " + shell.ProblemsKey + " to see what could not be read.")
	}
	widget.Empty(c, why, next)
}

func (v *changesView) title(row changeRow) display.Text {
	switch {
	case row.kind == sectionRow:
		return sections[row.section].title
	case row.change != nil:
		return v.shell.Mask().Label(row.change)
	}
	return v.shell.Label(row.Selection)
}

func (v *changesView) rowLine(node *changeNode, width int) widget.Line {
	mask := v.shell.Mask()
	row := node.Item
	switch row.kind {
	case sectionRow:
		return widget.Spread((widget.Muted | widget.Bold).Line(v.title(row)), widget.Muted.Line(times(row.count)), width)
	case moduleRow:
		return widget.Spread(shell.AddressTitle(display.Format("module.%s%s", mask.Name(row.Module.Name()), mask.Key(row.Module.Key()))), row.totals.Line(), width)
	case placeholderRow:
		return widget.Spread(widget.Warning.Line(display.Lit("?   ")).Add(widget.Address, mask.Text(row.Module.String())), widget.Warning.Line(display.Lit("not installed")), width)
	case extraRow:
		return widget.Spread(widget.Plain.Line(display.Lit("    ")).Add(widget.Address, mask.Text(row.extra.Address)),
			widget.Muted.Line(mask.Text(strings.ReplaceAll(string(row.extra.Kind), "_", " "))), width)
	case outputRow:
		return widget.ActionStyle(row.output.Actions).Line(mask.Text(row.output.Actions.Symbol())).Fit(4).Add(widget.Address, mask.Name(row.output.Name))
	case blockRow:
		first := node.Children[0].Item.change
		if len(row.totals.Shares()) == 1 {
			return widget.Spread(shell.Sign(first).Fit(4).Add(widget.Address, mask.Text(row.ResourceName.String())), widget.Muted.Line(times(row.count)), width)
		}
		return widget.Spread(widget.Plain.Line(display.Lit("    ")).Add(widget.Address, mask.Text(row.ResourceName.String())), row.totals.Line(), width)
	}
	name := mask.Key(row.Key)
	if !row.inBlock || name.IsZero() || v.tree.IsTop(node) {
		name = display.Concat(mask.Text(row.ResourceName.String()), name)
	}
	return widget.Spread(shell.Sign(row.change).Fit(4).Add(widget.Address, name), widget.Muted.Line(display.Join(remarks(row.change), ", ")), width)
}

func times(count int) display.Text {
	digits, _, _ := display.Quantity(count, "time").Cut(" ")
	return display.Format("×%s", digits)
}

func remarks(change *model.Change) []display.Text {
	var words []display.Text
	add := func(applies bool, word display.Text) {
		if applies {
			words = append(words, word)
		}
	}
	add(change.Deposed != "", display.Lit("deposed"))
	add(change.MovedFrom != nil, display.Lit("moved"))
	add(change.Importing, display.Lit("import"))
	add(change.Reason == model.ReplaceTainted, display.Lit("tainted"))
	add(change.Address.Key == model.AnyKey, display.Lit("how many?"))
	add(change.MayReplace, display.Lit("may replace"))
	add(!change.Certain() && !change.MayReplace && change.Address.Key != model.AnyKey, display.Lit("uncertain"))
	return words
}

func (v *changesView) Panes() []widget.Scroller {
	switch {
	case v.tree.Len() == 0:
		return []widget.Scroller{&v.tree}
	case v.showSource:
		return []widget.Scroller{&v.tree, &v.source}
	}
	return []widget.Scroller{&v.tree, &v.details}
}

func (v *changesView) Actions() []shell.Action {
	s, row := v.shell, v.current()
	source := shell.KeySource.Does(func() {
		v.showSource = !v.showSource
		v.describe()
	}).When(v.showSource || v.location(row).Filename != "")
	unchanged := shell.KeyUnchanged.Does(func() {
		v.showUnchanged = !v.showUnchanged
		v.details.Refresh()
	}).When(row.change != nil && !v.showSource && !row.change.Actions.Is(model.NoOp) && !row.change.Actions.Is(model.Create))
	if v.showSource {
		source = source.Hinted("diff")
	}
	if v.showUnchanged {
		unchanged = unchanged.Hinted("only changed")
	}
	follow := keyFollow.Does(v.tree.Toggle).Hinted(shell.Fold).When(v.tree.Len() > 0 && len(v.tree.Current().Children) > 0)
	switch {
	case row.change == nil:
	case shell.Traceable(row.change):
		follow = keyFollow.Does(func() { s.Follow(shell.WhyKey, row.Selection) })
	default:
		follow = keyFollow.Does(func() { s.Follow(shell.ExpandKey, row.Selection) }).Hinted("expand").When(s.Analysis().Config.Resource(row.Resource) != nil)
	}
	tags := keyTags.Does(func() {
		v.hideTags = !v.hideTags
		v.Load()
		v.describe()
	}).When(v.hideTags || len(v.tagChanges()) > 0)
	if v.hideTags {
		tags = tags.Hinted("show tags")
	}
	return []shell.Action{follow, source, unchanged, tags}
}

func (v *changesView) Subject() shell.Subject {
	row := v.current()
	if row.kind == sectionRow {
		return shell.Subject{}
	}
	return shell.Subject{At: v.location(row), Text: v.shell.Label(row.Selection)}
}
