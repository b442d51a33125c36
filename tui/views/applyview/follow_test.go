package applyview_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"planwalk/analysis"
	"planwalk/inspect/follow"
	"planwalk/inspect/schedule"
	"planwalk/tui"
	"planwalk/tui/shell"
	"planwalk/tui/tuitest"
)

// BenchmarkLiveFrame is the work of the UI goroutine for each new timeline of 50,000 operations, half of them done.
func BenchmarkLiveFrame(b *testing.B) {
	var hcl strings.Builder
	for block := range 500 {
		fmt.Fprintf(&hcl, "resource \"terraform_data\" \"b%d\" { count = 100 }\n", block)
	}
	a := tuitest.Predicted(b, hcl.String())
	followed := follow.New(a, "log", schedule.Scenario{})
	for i := range 25_000 {
		followed.Read(fmt.Sprintf("terraform_data.b%d[%d]: Creating...", i/100, i%100))
		followed.Read(fmt.Sprintf("terraform_data.b%d[%d]: Creation complete after 1s", i/100, i%100))
	}
	calls := make(chan tea.Msg, 8)
	load := func(context.Context, func(string)) (*analysis.Analysis, error) { return a, nil }
	s := shell.New(b.Context(), shell.Options{Load: load, Live: followed.Live}, tui.LiveTabs, func(call tea.Msg) { calls <- call })
	s.Init()
	s.Update(tea.WindowSizeMsg{Width: 160, Height: 48})
	best := time.Hour // The best frame is the one least disturbed by the machine's other work.
	for range b.N {
		for shown := s.Playback.Simulation(); s.Playback.Simulation() == shown; {
			b.StopTimer()
			call := <-calls
			b.StartTimer()
			start := time.Now()
			if s.Update(call); s.Playback.Simulation() != shown {
				best = min(best, time.Since(start))
			}
		}
	}
	b.ReportMetric(best.Seconds()*1000, "ms/best-frame")
	if !strings.Contains(s.Frame, "25000 done") {
		b.Fatal(s.Frame)
	}
}
