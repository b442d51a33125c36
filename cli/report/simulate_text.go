package report

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/model"
)

const (
	trackCells = 36
	chartCells = 24
	// findingRows is the most rows that a section below the timeline has.
	findingRows = 20
	// markdownLanes keeps a timeline within the size of a pull request comment.
	markdownLanes = 100
)

var markGlyphs = [...]string{schedule.Idle: " ", schedule.AwaitingSlot: "·", schedule.Working: "▇", schedule.Provisioning: "▄", schedule.Failing: "✗"}

// finding is one section below the timeline, in plain text. Its rows are aligned, so Markdown fences them.
type finding struct {
	title string
	rows  []string
}

func SimulateText(out *Output, a *analysis.Analysis, s *schedule.Schedule) {
	out.Line(out.Bold(Headline(a)), scheduleSummary(a, s))
	if len(s.Lanes) == 0 {
		return
	}
	out.Line("")
	out.Line(timelineRows(out, s, s.Lanes)...)
	for _, section := range findings(a, s) {
		out.Line("", out.Bold(section.title))
		for _, row := range section.rows {
			out.Line("  " + row)
		}
	}
	out.Line("", out.Faint(s.Footnote()))
}

func SimulateMarkdown(out *Output, a *analysis.Analysis, s *schedule.Schedule) {
	out.Line("### "+display.MarkdownText(Headline(a)), "", display.MarkdownText(scheduleSummary(a, s)))
	if len(s.Lanes) == 0 {
		return
	}
	shown := s.Lanes[:min(len(s.Lanes), markdownLanes)]
	out.Line("", fenced(timelineRows(&Output{}, s, shown)))
	if hidden := len(s.Lanes) - len(shown); hidden > 0 {
		out.Line("", "…and "+display.Count(hidden, "more row")+". `planwalk simulate` shows all.")
	}
	for _, section := range findings(a, s) {
		out.Line("", "#### "+display.MarkdownText(section.title), "", fenced(section.rows))
	}
	out.Line("", display.MarkdownText(s.Footnote()))
}

func fenced(rows []string) string {
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " ")
	}
	return display.MarkdownFence("text", strings.Join(rows, "\n"))
}

func scheduleSummary(a *analysis.Analysis, s *schedule.Schedule) string {
	if len(s.Lanes) == 0 {
		return a.NothingToApply()
	}
	tally := s.Tally(len(s.Events))
	total := tally.Total()
	parts := []string{display.Count(total, "operation") + " in " + s.Time(s.Total), s.Slots()}
	if a.Hidden() != 0 {
		parts[0] = "at least " + parts[0]
	}
	if tally[apply.Done] < total {
		parts = append(parts, strings.Join(tally.Words(apply.Done, apply.Failed, apply.Skipped, apply.Unknown), ", "))
	}
	return strings.Join(append(parts, s.Caveat()), " · ")
}

func timelineRows(out *Output, s *schedule.Schedule, lanes []*schedule.Lane) []string {
	width := 0
	for _, lane := range lanes {
		width = max(width, min(addressColumn, display.Width(lane.Label)))
	}
	total := s.Time(s.Total)
	rows := []string{out.Faint(fmt.Sprintf("%*s0%*s  %7s  %7s", width+7, "", trackCells-1, total, "starts", "takes"))}
	var used [len(markGlyphs)]bool
	for _, lane := range lanes {
		var bar strings.Builder
		for _, mark := range s.Track(trackCells, lane.Runs...) {
			bar.WriteString(markGlyphs[mark])
			used[mark] = true
		}
		star, actions := " ", model.Actions{lane.Action}
		if lane.Critical {
			star = "*"
		}
		rows = append(rows, fmt.Sprintf("%s %s %s  %s  %s", star, out.tinted(actions, fmt.Sprintf("%2s", lane.Symbol())),
			display.Pad(lane.Label, width), out.tinted(actions, bar.String()), laneFigures(s, lane)))
	}
	legend := []string{"* critical path"}
	for mark, meaning := range [...]string{schedule.AwaitingSlot: "waits for a slot", schedule.Provisioning: "provisioner", schedule.Failing: "fails"} {
		if used[mark] && meaning != "" {
			legend = append(legend, markGlyphs[mark]+" "+meaning)
		}
	}
	return append(rows, out.Faint(strings.Join(legend, "   ")))
}

func laneFigures(s *schedule.Schedule, lane *schedule.Lane) string {
	tally := schedule.TallyOf(lane.Runs, len(s.Events))
	troubles := strings.Join(tally.Words(apply.Failed, apply.Skipped, apply.Unknown), ", ")
	if len(lane.Runs) == 1 {
		troubles = strings.TrimPrefix(troubles, "1 ")
	}
	if !slices.ContainsFunc(lane.Runs, schedule.Starts) {
		return fmt.Sprintf("%16s  %s", "", troubles)
	}
	return fmt.Sprintf("%7s  %7s  %s", s.Time(lane.Start), s.Length(lane.End-lane.Start, lane.Runs...), troubles)
}
