package shell

import (
	"context"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

// Host is all that a view knows of the shell.
type Host interface {
	Focuser
	Searcher
	Navigator
	Worker
	Speaker
	// Analysis is the one on screen, which may be a what-if. It is nil while the stacks are.
	Analysis() *analysis.Analysis
	// Mask makes text from the input fit to show.
	Mask() display.Masker
	Label(Selection) display.Text
	Problems() []Problem
	ShowDeclaration(source *widget.Source, at hcl.Range, resource model.Resource, change *model.Change)
}

// Focuser frames a view's panes, and knows which has the keys.
type Focuser interface {
	Pane(c widget.Canvas, pane widget.Scroller, title, note widget.Line) widget.Canvas
	DrawSource(widget.Canvas, *widget.Source)
	Focus(widget.Scroller)
	Focused() widget.Scroller
	HasSidePanel() bool
}

// Searcher has the search and the filter that narrow the view on screen.
type Searcher interface {
	Query() string
	ClearQuery()
	Search(texts []string) []int
	Filter() Filter
	Narrowing() widget.Line
	DrawNoMatch(widget.Canvas) bool
}

// Navigator has the one selection, and leads from view to view.
type Navigator interface {
	Selection() Selection
	Select(Selection)
	Shows(View) bool
	Open(key string)
	Follow(key string, to Selection)
	GoBack()
	Refresh(key string)
}

// Worker does slow work off the UI goroutine. Jobs go by name.
type Worker interface {
	Background(name string, work func(ctx context.Context, progress func(string)) func())
	Working(name string) bool
	Cancel(name string)
}

// Speaker tells the user things, and asks them.
type Speaker interface {
	Say(text display.Text)
	Complain(text display.Text)
	Ask(p *Prompt, initial string)
	Pick(title widget.Line, choices Choices)
}

// Analysis implements Host.
func (s *Shell) Analysis() *analysis.Analysis { return s.analysis }

// Mask hides the secrets of what is on screen.
func (s *Shell) Mask() display.Masker {
	if s.analysis == nil {
		return s.Stacks.mask()
	}
	return s.analysis.Masker()
}

// Selection is what all views have selected.
func (s *Shell) Selection() Selection { return s.selection }

// Select changes the selection, and stays in the view.
func (s *Shell) Select(chosen Selection) { s.selection = chosen }

// Shows reports whether a view is the one on screen.
func (s *Shell) Shows(view View) bool { return s.Tab.View == view }

// Query is what the view on screen is searched for.
func (s *Shell) Query() string { return s.Tab.query }

// ClearQuery drops the search, for a view that is about to load again.
func (s *Shell) ClearQuery() { s.Tab.query = "" }

// Filter is the kind of change that the views of changes are narrowed to.
func (s *Shell) Filter() Filter { return s.filter }

// HasSidePanel reports whether a lesson, or the like, stands beside the view.
func (s *Shell) HasSidePanel() bool { return s.Side != nil }
