package applyview

import (
	"fmt"

	"planwalk/model"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

func (v *applyView) summaryLines(width int) []widget.Line {
	section := func(title string, lines []widget.Line) []widget.Line {
		if len(lines) == 0 {
			return nil
		}
		return append([]widget.Line{widget.Bold.Line(title)}, lines...)
	}
	return shell.Paragraphs(
		v.diagnosticLines(true, width),
		section("What the failure leaves", v.aftermathLines(width)),
		v.noticeLines(width),
		section("Names that clash", firstBullets(v.shown.Clashes, width)),
		section("Data that is lost", firstBullets(v.shown.Losses, width)),
		section("Critical path", v.criticalLines(width)),
		section("Downtime", v.outageLines(width)),
		section("Total time by parallelism", v.chartLines(width)),
		section("What depends_on costs", bullets(v.shown.Costs, width)),
		widget.Muted.Wrap(v.shown.Schedule.Footnote(), width),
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

func (v *applyView) noticeLines(width int) []widget.Line {
	var lines []widget.Line
	for _, notice := range notices(v.shown) {
		lines = append(lines, widget.Hang(widget.Warning.Line("! "), widget.Warning, notice, width)...)
	}
	return lines
}

func (v *applyView) aftermathLines(width int) []widget.Line {
	all := v.shown.Aftermath
	var lines []widget.Line
	for _, remains := range all[:min(len(all), mostListed)] {
		lines = append(lines, widget.Spread(widget.Plain.Line(remains.Label), widget.Failure.Line(remains.Fate.String()), width))
		lines = append(lines, widget.Hang(widget.Plain.Line("  "), widget.Muted, remains.Words, width)...)
	}
	return append(lines, unlisted(len(all)-mostListed, "more block")...)
}

func (v *applyView) criticalLines(width int) []widget.Line {
	legs, more := v.shown.Schedule.Legs(mostListed)
	var lines []widget.Line
	for _, leg := range legs {
		name := widget.ActionStyle(model.Actions{leg.Action}).Line(leg.Symbol()+" ").Add(widget.Plain, leg.Label)
		lines = append(lines, widget.Spread(name, widget.Plain.Line(v.shown.Schedule.Length(leg.End-leg.Start, leg.Runs...)), width))
	}
	return append(lines, unlisted(more, "more operation")...)
}

func (v *applyView) outageLines(width int) []widget.Line {
	var texts []string
	for _, outage := range v.shown.Outages {
		texts = append(texts, outage.Label+": "+outage.Words)
	}
	return firstBullets(texts, width)
}

func (v *applyView) chartLines(width int) []widget.Line {
	const figureCells, widestBar = 19, 40
	var lines []widget.Line
	for _, bar := range v.shown.Schedule.Chart(v.shown.Curve, max(1, min(widestBar, width-figureCells))) {
		style, mark := widget.Muted, ""
		if bar.Current {
			style, mark = widget.Accent, " ◀ now"
		}
		lines = append(lines, widget.Plain.Line(fmt.Sprintf("%3d ", bar.Parallelism)).Add(style, bar.Blocks).
			Add(widget.Plain, fmt.Sprintf(" %7s", bar.Time)).Add(style, mark))
	}
	return lines
}
