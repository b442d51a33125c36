package report

import (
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

var markGlyphs = [...]display.Text{
	schedule.Idle: space, schedule.AwaitingSlot: display.Lit("·"), schedule.Working: display.Lit("▇"), schedule.Provisioning: display.Lit("▄"), schedule.Failing: display.Lit("✗"),
}

// finding is one section below the timeline, in plain text. Its rows are aligned, so Markdown fences them.
type finding struct {
	title display.Text
	rows  []display.Text
}

func SimulateText(out *Output, a *analysis.Analysis, s *schedule.Schedule) {
	out.Line(Headline(a).Bold(), scheduleSummary(a, s))
	if len(s.Lanes) == 0 {
		return
	}
	out.Line(blank)
	out.Line(timelineRows(a.Masker(), s, s.Lanes)...)
	for _, section := range findings(a, s) {
		out.Line(blank, section.title.Bold())
		out.Line(indentedBy(2, section.rows...)...)
	}
	out.Line(blank, a.Masker().Text(s.Footnote()).Faint())
}

func SimulateMarkdown(out *Output, a *analysis.Analysis, s *schedule.Schedule) {
	out.Line(display.Format("### %s", Headline(a).Markdown()), blank, scheduleSummary(a, s).Markdown())
	if len(s.Lanes) == 0 {
		return
	}
	shown := s.Lanes[:min(len(s.Lanes), markdownLanes)]
	out.Line(blank, fenced(timelineRows(a.Masker(), s, shown)))
	if hidden := len(s.Lanes) - len(shown); hidden > 0 {
		out.Line(blank, display.Format("%s. `planwalk simulate` shows all.", more(hidden, display.Lit("row"))))
	}
	for _, section := range findings(a, s) {
		out.Line(blank, display.Format("#### %s", section.title.Markdown()), blank, fenced(section.rows))
	}
	out.Line(blank, a.Masker().Text(s.Footnote()).Markdown())
}

func fenced(rows []display.Text) display.Text {
	return display.Join(each(rows, func(row display.Text) display.Text { return row.TrimRight(" ") }), "\n").MarkdownFence("text")
}

func scheduleSummary(a *analysis.Analysis, s *schedule.Schedule) display.Text {
	if len(s.Lanes) == 0 {
		return public.Text(a.NothingToApply())
	}
	tally := s.Tally(len(s.Events))
	total := tally.Total()
	parts := []display.Text{display.Format("%s in %s", display.Quantity(total, "operation"), public.Text(s.Time(s.Total))), public.Text(s.Slots())}
	if a.Hidden() != 0 {
		parts[0] = display.Format("at least %s", parts[0])
	}
	if tally[apply.Done] < total {
		parts = append(parts, display.Join(public.Texts(tally.Words(apply.Done, apply.Failed, apply.Skipped, apply.Unknown)), ", "))
	}
	return display.Join(append(parts, a.Masker().Text(s.Caveat())), " · ")
}

func timelineRows(mask display.Masker, s *schedule.Schedule, lanes []*schedule.Lane) []display.Text {
	labels, width := each(lanes, func(lane *schedule.Lane) display.Text { return mask.Text(lane.Label) }), 0
	for _, label := range labels {
		width = max(width, min(addressColumn, label.Width()))
	}
	rows := []display.Text{display.Format("%s0%s   starts    takes", blank.Pad(width+7), public.Text(s.Time(s.Total)).PadLeft(trackCells-1)).Faint()}
	var used [len(markGlyphs)]bool
	var bar []display.Text
	for i, lane := range lanes {
		bar = bar[:0]
		for _, mark := range s.Track(trackCells, lane.Runs...) {
			bar, used[mark] = append(bar, markGlyphs[mark]), true
		}
		star, actions := either(lane.Critical, display.Lit("*"), space), model.Actions{lane.Action}
		rows = append(rows, display.Format("%s %s %s  %s  %s", star, tinted(actions, public.Text(lane.Symbol()).PadLeft(2)),
			labels[i].Pad(width), tinted(actions, display.Concat(bar...)), laneFigures(s, lane)))
	}
	legend := []display.Text{display.Lit("* critical path")}
	for mark, meaning := range [...]display.Text{schedule.AwaitingSlot: display.Lit("waits for a slot"), schedule.Provisioning: display.Lit("provisioner"), schedule.Failing: display.Lit("fails")} {
		if used[mark] && !meaning.IsZero() {
			legend = append(legend, display.Concat(markGlyphs[mark], space, meaning))
		}
	}
	return append(rows, display.Join(legend, "   ").Faint())
}

func laneFigures(s *schedule.Schedule, lane *schedule.Lane) display.Text {
	tally := schedule.TallyOf(lane.Runs, len(s.Events))
	troubles := strings.Join(tally.Words(apply.Failed, apply.Skipped, apply.Unknown), ", ")
	if len(lane.Runs) == 1 {
		troubles = strings.TrimPrefix(troubles, "1 ")
	}
	if !slices.ContainsFunc(lane.Runs, schedule.Starts) {
		return display.Format("%16s  %s", blank, public.Text(troubles))
	}
	return display.Format("%7s  %7s  %s", public.Text(s.Time(lane.Start)), public.Text(s.Length(lane.End-lane.Start, lane.Runs...)), public.Text(troubles))
}
