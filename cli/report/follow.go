package report

import (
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
	Severity severity         `json:"severity"`
	Summary  display.Verbatim `json:"summary"`
	Detail   display.Verbatim `json:"detail"`
}

// FollowJSON writes simulate's document, with each status as it is at the log's last event.
func FollowJSON(out *Output, a *analysis.Analysis, s *schedule.Schedule) error {
	seconds := func(d time.Duration) float64 { return float64(d) / float64(time.Second) }
	doc := followDocument{SimulateDocument(a, s), s.Progress.Outcome, seconds(s.Progress.Now), seconds(s.Left()), []followDiagnosticJSON{}}
	for _, d := range s.Progress.Diagnostics {
		lead := "Warning: "
		if d.IsError {
			lead = "Error: "
		}
		summary := d.Lines[0]
		if _, rest, found := strings.Cut(summary, lead); found {
			summary = rest
		}
		doc.Diagnostics = append(doc.Diagnostics, followDiagnosticJSON{severityOf(d.IsError), a.Masker().Verbatim(summary), a.Masker().Verbatim(strings.Join(d.Lines[1:], "\n"))})
	}
	return out.WriteJSON(doc)
}

// FollowSummary writes the outcome, and what is not done, as text or Markdown.
func FollowSummary(out *Output, mask display.Masker, s *schedule.Schedule) {
	const mostListed = 20
	step := s.Step()
	headline := display.Format("%s after %s", public.Text(s.Progress.Outcome.Words()).Capitalized(), display.Elapsed(s.Progress.Now))
	if counts := s.Tally(step).Words(apply.Done, apply.Failed, apply.Skipped, apply.Running, apply.Queued, apply.Waiting); counts != nil {
		headline = display.Format("%s: %s", headline, display.Join(public.Texts(counts), ", "))
	}
	if s.Left() > 0 {
		headline = display.Format("%s · ~%s were left", headline, display.Elapsed(s.Left()))
	}
	title, item := display.Text.Bold, func(text display.Text) display.Text { return display.Format("  %s", text) }
	if out.Format == Markdown {
		title = func(text display.Text) display.Text { return display.Format("#### %s\n", text.Markdown()) }
		item = func(text display.Text) display.Text { return display.Format("- %s", text.Markdown()) }
	}
	out.Line(blank, title(headline))
	section := func(name display.Text, entries []display.Text) {
		if len(entries) == 0 {
			return
		}
		out.Line(blank, title(name))
		out.Line(each(entries[:min(len(entries), mostListed)], item)...)
		if len(entries) > mostListed {
			out.Line(item(display.Format("…and %d more", len(entries)-mostListed)))
		}
	}
	section(display.Lit("Failed"), operationsWith(mask, s, step, apply.Failed))
	section(display.Lit("Still running when the log ended"), operationsWith(mask, s, step, apply.Running))
	section(display.Lit("Skipped"), operationsWith(mask, s, step, apply.Skipped))
	var left []display.Text
	for _, remains := range s.Aftermath() {
		if remains.Fate > apply.NotCreated {
			left = append(left, display.Format("%s: %s. %s", mask.Text(remains.Label), public.Text(remains.Fate.String()), mask.Text(remains.Words)))
		}
	}
	section(display.Lit("What the failure leaves"), left)
	if rows := remedyRows(mask, s); rows != nil && out.Format == Markdown {
		out.Line(blank, title(display.Lit("What to do next")), display.Join(rows, "\n").MarkdownFence("text"))
	} else if rows != nil {
		out.Line(blank, title(display.Lit("What to do next")))
		out.Line(each(rows, item)...)
	}
}

func operationsWith(mask display.Masker, s *schedule.Schedule, step int, status apply.Status) (entries []display.Text) {
	var runs []*apply.Run
	for i := range s.Runs {
		if run := &s.Runs[i]; !run.IsJoin() && run.StatusAfter(step) == status {
			runs = append(runs, run)
		}
	}
	for _, lane := range s.LanesOf(runs) {
		entry := display.Format("%s %s", public.Text(string(lane.Action)), mask.Text(lane.Label))
		if cause := lane.Runs[0].StoppedBy; cause != nil {
			entry = display.Format("%s, which needs %s", entry, mask.Text(s.Label(cause)))
		}
		entries = append(entries, entry)
	}
	return entries
}
