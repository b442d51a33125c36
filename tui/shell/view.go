package shell

import (
	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

// View is one screen of the explorer. All of its methods run on the UI goroutine.
type View interface {
	// Load builds the content. It is called before the view is shown whenever the analysis, the filter or the search is new.
	Load()
	// Reveal moves to the shell's selection, or as near as the view can. It follows every Load and every switch to the view.
	Reveal()
	// Draw fills the canvas, framing each of its panes with Pane.
	Draw(c widget.Canvas)
	// Panes lists what tab cycles through and the movement keys drive.
	Panes() []widget.Scroller
	// Actions lists all of the view's own keys, those that do nothing just now too. They outrank the shell's.
	Actions() []Action
	// Subject is what the editor and the clipboard get.
	Subject() Subject
}

// Nested is a view with levels, which esc leads out of.
type Nested interface {
	// WayOut is nil at the top.
	WayOut() func()
}

// Subject is what a view is showing. Any part may be empty.
type Subject struct {
	At   hcl.Range
	Text display.Text
	// Document is copied in the place of Text, with its tabs.
	Document display.Verbatim
}

// The keys that switch to each view.
const (
	ChangesKey   = "1"
	WhyKey       = "2"
	GraphKey     = "3"
	ExpandKey    = "4"
	ApplyKey     = "5"
	InputsKey    = "6"
	TemplatesKey = "7"
	WhatIfKey    = "w"
	ProblemsKey  = "!"
	ConsoleKey   = "="
	OriginKey    = "<"
	UsesKey      = ">"
)

// Tab is a view, and what the shell keeps for it.
type Tab struct {
	Key   string
	Name  display.Text
	View  View
	Guide Guide
	// Searches and Filters say whether the view's Load heeds the query, and the shared filter or a filter of its own.
	Searches, Filters bool

	Focus  int
	query  string
	loaded bool
}

// Selection is the one thing that all views have selected: a module, a block, an instance or a named value.
type Selection struct {
	model.Target
	deposed string
	// Name is set for a named value of Module, such as "var.image" or "output.url". IsModule is then set too.
	Name string
}

func SelectInstance(instance model.Instance) Selection {
	return Selection{Target: model.Target{Instance: instance}}
}

func SelectChange(change *model.Change) Selection {
	return Selection{Target: model.Target{Instance: change.Address}, deposed: change.Deposed}
}

func SelectModule(module model.Module) Selection { return SelectNamed(module, "") }

func SelectNamed(module model.Module, name string) Selection {
	chosen := Selection{Name: name}
	chosen.Module, chosen.IsModule = module, true
	return chosen
}

// Label spells a selection.
func (s *Shell) Label(chosen Selection) display.Text {
	mask := s.Mask()
	if !chosen.IsModule {
		return mask.Address(chosen.Instance)
	}
	switch {
	case chosen.Name == "":
		return mask.Module(chosen.Module)
	case chosen.Module.IsRoot():
		return mask.Text(chosen.Name)
	}
	return display.Format("%s.%s", mask.Module(chosen.Module), mask.Text(chosen.Name))
}
