package tui

import (
	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

// view is one screen of the explorer. All of its methods run on the UI goroutine.
type view interface {
	// load builds the content. It is called before the view is shown whenever the analysis, the filter or the search is new.
	load()
	// reveal moves to the shell's selection, or as near as the view can. It follows every load and every switch to the view.
	reveal()
	// draw fills the canvas, framing each of its panes with shell.pane.
	draw(c widget.Canvas)
	// panes lists what tab cycles through and the movement keys drive.
	panes() []widget.Scroller
	// actions lists all of the view's own keys, those that do nothing just now too. They outrank the shell's.
	actions() []action
	// subject is what the editor and the clipboard get.
	subject() subject
}

// subject is what a view is showing. Either part may be empty.
type subject struct {
	at   hcl.Range
	text string
}

// The keys that switch to each view.
const (
	changesKey   = "1"
	whyKey       = "2"
	graphKey     = "3"
	expandKey    = "4"
	applyKey     = "5"
	inputsKey    = "6"
	templatesKey = "7"
	whatIfKey    = "w"
	problemsKey  = "!"
)

// newTabs is the registry of views, in the order of the header.
func newTabs(s *shell) []*tab {
	return []*tab{
		{key: changesKey, name: "Changes", view: newChangesView(s), searches: true, filters: true},
		{key: whyKey, name: "Why", view: newWhyView(s), searches: true, filters: true},
		{key: graphKey, name: "Graph", view: newGraphView(s), searches: true},
		{key: expandKey, name: "Expand", view: newExpandView(s), searches: true},
		{key: applyKey, name: "Apply", view: newApplyView(s), searches: true, filters: true},
		{key: inputsKey, name: "Inputs", view: newInputsView(s), searches: true, filters: true},
		{key: templatesKey, name: "Templates", view: newTemplatesView(s), searches: true},
		{key: whatIfKey, name: "What-if", view: newWhatIfView(s), searches: true, filters: true},
		{key: problemsKey, name: "Problems", view: newProblemsView(s), searches: true},
	}
}

// tab is a view, and what the shell keeps for it.
type tab struct {
	key, name string
	view      view
	// searches and filters say whether the view's load heeds shell.search, and shell.filter or a filter of its own.
	searches, filters bool

	focus  int
	query  string
	loaded bool
}

// selection is the one thing that all views have selected: a module, a block, an instance or a named value.
type selection struct {
	model.Target
	deposed string
	// name is set for a named value of Module, such as "var.image" or "output.url". IsModule is then set too.
	name string
}

func selectInstance(instance model.Instance) selection {
	return selection{Target: model.Target{Instance: instance}}
}

func selectChange(change *model.Change) selection {
	return selection{Target: model.Target{Instance: change.Address}, deposed: change.Deposed}
}

func selectModule(module model.Module) selection { return selectNamed(module, "") }

func selectNamed(module model.Module, name string) selection {
	chosen := selection{name: name}
	chosen.Module, chosen.IsModule = module, true
	return chosen
}

// label spells a selection, fit to show.
func (s *shell) label(chosen selection) string {
	if !chosen.IsModule {
		return display.Safe(s.analysis.Address(chosen.Instance))
	}
	module := s.analysis.Module(chosen.Module)
	if chosen.name == "" {
		return display.Safe(module.String())
	}
	return display.Safe(module.Qualify(chosen.name))
}
