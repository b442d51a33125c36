package applyview

import (
	"fmt"

	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// summaryPane tells of the apply as a whole.
type summaryPane struct {
	*replay
	text widget.Text
}

func (m *summaryPane) lines(width int) []widget.Line {
	section := func(title string, lines []widget.Line) []widget.Line {
		if len(lines) == 0 {
			return nil
		}
		return append([]widget.Line{widget.Bold.Line(title)}, lines...)
	}
	return shell.Paragraphs(
		m.diagnosticLines(true, width),
		section("What the failure leaves", m.aftermathLines(width)),
		m.noticeLines(width),
		section("Names that clash", firstBullets(m.shown.Clashes, width)),
		section("Data that is lost", firstBullets(m.shown.Losses, width)),
		section("Critical path", m.criticalLines(width)),
		section("Downtime", m.outageLines(width)),
		section("Total time by parallelism", m.chartLines(width)),
		section("What depends_on costs", bullets(m.shown.Costs, width)),
		widget.Muted.Wrap(m.shown.Schedule.Footnote(), width),
	)
}

func bullets(texts []string, width int) []widget.Line {
	var lines []widget.Line
	for _, text := range texts {
		lines = append(lines, widget.Hang(widget.Muted.Line("· "), widget.Plain, text, width)...)
	}
	return lines
}

func firstBullets(texts []string, width int) []widget.Line {
	return append(bullets(texts[:min(len(texts), mostListed)], width), unlisted(len(texts)-mostListed, "more block")...)
}

func notices(sim *shell.Simulation) []string {
	if sim.Dropped != nil {
		return append([]string{sim.Dropped.Error() + ". So nothing fails here."}, sim.Schedule.Notices...)
	}
	return sim.Schedule.Notices
}

func (m *summaryPane) noticeLines(width int) []widget.Line {
	var lines []widget.Line
	for _, notice := range notices(m.shown) {
		lines = append(lines, widget.Hang(widget.Warning.Line("! "), widget.Warning, notice, width)...)
	}
	return lines
}

func (m *summaryPane) aftermathLines(width int) []widget.Line {
	all := m.shown.Aftermath
	var lines []widget.Line
	for _, remains := range all[:min(len(all), mostListed)] {
		lines = append(lines, widget.Spread(widget.Plain.Line(remains.Label), widget.Failure.Line(remains.Fate.String()), width))
		lines = append(lines, widget.Hang(widget.Plain.Line("  "), widget.Muted, remains.Words, width)...)
	}
	return append(lines, unlisted(len(all)-mostListed, "more block")...)
}

func (m *summaryPane) criticalLines(width int) []widget.Line {
	legs, more := m.shown.Schedule.Legs(mostListed)
	var lines []widget.Line
	for _, leg := range legs {
		name := widget.ActionStyle(model.Actions{leg.Action}).Line(leg.Symbol()+" ").Add(widget.Plain, leg.Label)
		lines = append(lines, widget.Spread(name, widget.Plain.Line(m.shown.Schedule.Length(leg.End-leg.Start, leg.Runs...)), width))
	}
	return append(lines, unlisted(more, "more operation")...)
}

func (m *summaryPane) outageLines(width int) []widget.Line {
	var texts []string
	for _, outage := range m.shown.Outages {
		texts = append(texts, outage.Label+": "+outage.Words)
	}
	return firstBullets(texts, width)
}

func (m *summaryPane) chartLines(width int) []widget.Line {
	const figureCells, widestBar = 19, 40
	var lines []widget.Line
	for _, bar := range m.shown.Schedule.Chart(m.shown.Curve, max(1, min(widestBar, width-figureCells))) {
		style, mark := widget.Muted, ""
		if bar.Current {
			style, mark = widget.Accent, " ◀ now"
		}
		lines = append(lines, widget.Plain.Line(fmt.Sprintf("%3d ", bar.Parallelism)).Add(style, bar.Blocks).
			Add(widget.Plain, fmt.Sprintf(" %7s", bar.Time)).Add(style, mark))
	}
	return lines
}
