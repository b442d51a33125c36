package cli

import (
	"context"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
)

// This file writes to standard error.

// learned holds the secrets that a run has met. An error or a panic may quote any of them, and comes when no analysis is at hand.
type learned struct {
	mutex   sync.Mutex
	options *analysis.Options
	masks   display.Maskers
}

type learnedKey struct{}

// learnedIn finds what the run of a context has learned.
func learnedIn(ctx context.Context) *learned {
	if l, ok := ctx.Value(learnedKey{}).(*learned); ok {
		return l
	}
	return &learned{}
}

func (l *learned) add(mask display.Masker) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.masks = append(l.masks, mask)
}

// message masks text that may come from anywhere.
func (l *learned) message(text string) display.Text {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.options == nil {
		return l.masks.Block(text)
	}
	return append(slices.Clip(l.masks), l.options.Masker()).Block(text)
}

func messageOf(cmd *cobra.Command, text string) display.Text {
	return learnedIn(cmd.Root().Context()).message(text)
}

// notify writes a notice.
func notify(cmd *cobra.Command, notice display.Text) {
	stream.Tell(cmd, display.Format("Note: %s", notice))
}

// passOn writes the notices of an answer.
func passOn(cmd *cobra.Command, mask display.Masker, notices []string) {
	for _, notice := range notices {
		notify(cmd, mask.Block(notice))
	}
}

func tellDiagnostics(cmd *cobra.Command, a *analysis.Analysis) {
	for _, diagnostic := range a.Diagnostics {
		stream.Tell(cmd, report.Excerpt(a, diagnostic), display.Text{})
	}
}
