package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"planwalk/tui/shell"
)

// Follow shows the apply that options.Live tells of, beside the views that explain its plan. It ends as Run does.
func Follow(ctx context.Context, options shell.Options) error {
	return shell.Show(ctx, func(ctx context.Context, post func(tea.Msg)) (tea.Model, *shell.Shell) {
		s := shell.New(ctx, options, LiveTabs, post)
		return s, s
	})
}

// LiveTabs leaves out the views that suppose another plan.
func LiveTabs(s *shell.Shell) []*shell.Tab {
	return slices.DeleteFunc(NewTabs(s), func(tab *shell.Tab) bool {
		return !slices.Contains([]string{shell.ChangesKey, shell.WhyKey, shell.GraphKey, shell.ApplyKey, shell.ProblemsKey}, tab.Key)
	})
}
