package report

import (
	"fmt"
	"strings"
	"time"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
)

// This file writes how an apply that was followed stands at the end of its log.

type followDocument struct {
	SimulateJSON
	Outcome     schedule.Outcome       `json:"outcome"`
	Elapsed     float64                `json:"elapsed_seconds"`
	Remaining   float64                `json:"remaining_seconds"`
	Diagnostics []followDiagnosticJSON `json:"diagnostics"`
}

type followDiagnosticJSON struct {
	Severity string `json:"severity"`
	Summary  string `json:"summary"`
	Detail   string `json:"detail"`
}

// FollowJSON writes simulate's document, with each status as it is at the log's last event.
func FollowJSON(out *Output, a *analysis.Analysis, s *schedule.Schedule) error {
	seconds := func(d time.Duration) float64 { return float64(d) / float64(time.Second) }
	doc := followDocument{SimulateDocument(a, s), s.Progress.Outcome, seconds(s.Progress.Now), seconds(s.Left()), []followDiagnosticJSON{}}
	for _, d := range s.Progress.Diagnostics {
		severity, lead := "warning", "Warning: "
		if d.IsError {
			severity, lead = "error", "Error: "
		}
		summary := d.Lines[0]
		if _, rest, found := strings.Cut(summary, lead); found {
			summary = rest
		}
		doc.Diagnostics = append(doc.Diagnostics, followDiagnosticJSON{severity, summary, strings.Join(d.Lines[1:], "\n")})
	}
	return out.WriteJSON(doc)
}

// FollowSummary writes the outcome, and what is not done, as text or Markdown.
func FollowSummary(out *Output, s *schedule.Schedule) {
	const mostListed = 20
	step, words := s.Step(), s.Progress.Outcome.Words()
	counts := s.Tally(step).Words(apply.Done, apply.Failed, apply.Skipped, apply.Running, apply.Queued, apply.Waiting)
	headline := strings.ToUpper(words[:1]) + words[1:] + " after " + display.Duration(s.Progress.Now)
	if counts != nil {
		headline += ": " + strings.Join(counts, ", ")
	}
	if s.Left() > 0 {
		headline += " · ~" + display.Duration(s.Left()) + " were left"
	}
	title, item := out.Bold, func(text string) string { return "  " + text }
	if out.Format == Markdown {
		title, item = func(text string) string { return "#### " + display.MarkdownText(text) + "\n" }, func(text string) string { return "- " + display.MarkdownText(text) }
	}
	out.Line("", title(headline))
	section := func(name string, entries []string) {
		if len(entries) == 0 {
			return
		}
		out.Line("", title(name))
		for _, entry := range entries[:min(len(entries), mostListed)] {
			out.Line(item(entry))
		}
		if len(entries) > mostListed {
			out.Line(item(fmt.Sprintf("…and %d more", len(entries)-mostListed)))
		}
	}
	section("Failed", operationsWith(s, step, apply.Failed))
	section("Still running when the log ended", operationsWith(s, step, apply.Running))
	section("Skipped", operationsWith(s, step, apply.Skipped))
	var left []string
	for _, remains := range s.Aftermath() {
		if remains.Fate > apply.NotCreated {
			left = append(left, fmt.Sprintf("%s: %s. %s", remains.Label, remains.Fate, remains.Words))
		}
	}
	section("What the failure leaves", left)
}

func operationsWith(s *schedule.Schedule, step int, status apply.Status) (entries []string) {
	var runs []*apply.Run
	for i := range s.Runs {
		if run := &s.Runs[i]; !run.IsJoin() && run.StatusAfter(step) == status {
			runs = append(runs, run)
		}
	}
	for _, lane := range s.LanesOf(runs) {
		entry := display.Safe(string(lane.Action)) + " " + lane.Label
		if cause := lane.Runs[0].StoppedBy; cause != nil {
			entry += ", which needs " + s.Label(cause)
		}
		entries = append(entries, entry)
	}
	return entries
}
