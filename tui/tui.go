// Package tui is the explorer. This package only lists the views and starts it: package shell holds what the views share,
// and each view is a package of its own behind shell.View.
package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/views/applyview"
	"planwalk/tui/views/changesview"
	"planwalk/tui/views/consoleview"
	"planwalk/tui/views/courseview"
	"planwalk/tui/views/diffview"
	"planwalk/tui/views/expandview"
	"planwalk/tui/views/graphview"
	"planwalk/tui/views/inputsview"
	"planwalk/tui/views/originview"
	"planwalk/tui/views/problemsview"
	"planwalk/tui/views/stacksview"
	"planwalk/tui/views/templatesview"
	"planwalk/tui/views/whatifview"
	"planwalk/tui/views/whyview"
)

// Options says what the explorer opens.
type Options = shell.Options

// Course says what Learn opens.
type Course = courseview.Options

// Run shows the explorer until the user quits. It returns once the terminal is restored and Load has returned.
// Quitting before it has loaded gives context.Canceled, and so does any signal but a plain request to terminate.
func Run(ctx context.Context, options shell.Options) error {
	var s *shell.Shell
	err := shell.Show(ctx, func(ctx context.Context, post func(tea.Msg)) (tea.Model, *shell.Shell) {
		s = NewShell(ctx, options, post)
		return s, s
	})
	if err == nil && !s.IsLoaded() {
		return context.Canceled
	}
	return err
}

// NewShell is the explorer as a model. post hands it a message from another goroutine.
func NewShell(ctx context.Context, options shell.Options, post func(tea.Msg)) *shell.Shell {
	s := shell.New(ctx, options, NewTabs, post)
	k := &s.Stacks
	s.ShowStacksIn(
		&shell.Tab{Key: shell.OverviewKey, Name: display.Lit("Overview"), View: stacksview.NewOverview(s, k), Guide: stacksview.OverviewGuide},
		&shell.Tab{Key: shell.StacksKey, Name: display.Lit("Stacks"), View: stacksview.New(s, k), Guide: stacksview.Guide},
		&shell.Tab{Key: shell.GraphKey, Name: display.Lit("Graph"), View: stacksview.NewGraph(s, k), Guide: stacksview.GraphGuide},
		&shell.Tab{Key: shell.EnvironmentsKey, Name: display.Lit("Environments"), View: stacksview.NewEnvironments(s, k), Guide: stacksview.EnvironmentsGuide},
		&shell.Tab{Key: shell.TourKey, Name: display.Lit("Tour"), View: stacksview.NewTour(s, k), Guide: stacksview.TourGuide},
		&shell.Tab{Key: shell.FindKey, Name: display.Lit("Find"), View: stacksview.NewFind(s, k), Guide: stacksview.FindGuide},
	)
	return s
}

// Learn shows lessons and questions until the user quits. It ends as Run does.
func Learn(ctx context.Context, options courseview.Options) error {
	return shell.Show(ctx, func(ctx context.Context, post func(tea.Msg)) (tea.Model, *shell.Shell) {
		c := courseview.New(ctx, options, NewTabs, post)
		return c, c.Shell
	})
}

// NewTabs is the registry of views, in the order of the header.
func NewTabs(s *shell.Shell) []*shell.Tab {
	changes := &shell.Tab{Key: shell.ChangesKey, Name: display.Lit("Changes"), View: changesview.New(s, &s.Tracer), Guide: changesview.Guide, Searches: true, Filters: true}
	if s.Options.Compared != nil {
		changes.View, changes.Guide = diffview.New(s, s.Options.Compared), diffview.Guide
	}
	return []*shell.Tab{
		changes,
		{Key: shell.WhyKey, Name: display.Lit("Why"), View: whyview.New(s, &s.Tracer, &s.WhatIf), Guide: whyview.Guide, Searches: true, Filters: true},
		{Key: shell.GraphKey, Name: display.Lit("Graph"), View: graphview.New(s, &s.Playback), Guide: graphview.Guide, Searches: true},
		{Key: shell.ExpandKey, Name: display.Lit("Expand"), View: expandview.New(s), Guide: expandview.Guide, Searches: true},
		{Key: shell.ApplyKey, Name: display.Lit("Apply"), View: applyview.New(s, &s.Playback), Guide: applyview.Guide, Searches: true, Filters: true},
		{Key: shell.InputsKey, Name: display.Lit("Inputs"), View: inputsview.New(s, &s.WhatIf), Guide: inputsview.Guide, Searches: true, Filters: true},
		{Key: shell.TemplatesKey, Name: display.Lit("Templates"), View: templatesview.New(s), Guide: templatesview.Guide, Searches: true},
		{Key: shell.WhatIfKey, Name: display.Lit("What-if"), View: whatifview.New(s, &s.WhatIf), Guide: whatifview.Guide, Searches: true, Filters: true},
		{Key: shell.ConsoleKey, Name: display.Lit("Console"), View: consoleview.New(s), Guide: consoleview.Guide},
		{Key: shell.ProblemsKey, Name: display.Lit("Problems"), View: problemsview.New(s, &s.WhatIf), Guide: problemsview.Guide, Searches: true},
		{Key: shell.OriginKey, Name: display.Lit("Origin"), View: originview.New(s, &s.Stacks, shell.OriginKey), Guide: originview.Guide, Searches: true},
		{Key: shell.UsesKey, Name: display.Lit("Uses"), View: originview.New(s, &s.Stacks, shell.UsesKey), Guide: originview.Guide, Searches: true},
	}
}
