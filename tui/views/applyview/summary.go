package applyview

import (
	"planwalk/display"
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
	mask := m.shell.Mask()
	section := func(title display.Text, lines []widget.Line) []widget.Line {
		if len(lines) == 0 {
			return nil
		}
		return append([]widget.Line{widget.Bold.Line(title)}, lines...)
	}
	return shell.Paragraphs(
		m.diagnosticLines(true, width),
		section(display.Lit("What the failure leaves"), m.aftermathLines(width)),
		m.noticeLines(width),
		section(display.Lit("Names that clash"), firstBullets(mask.Texts(m.shown.Clashes), width)),
		section(display.Lit("Data that is lost"), firstBullets(mask.Texts(m.shown.Losses), width)),
		section(display.Lit("Critical path"), m.criticalLines(width)),
		section(display.Lit("Downtime"), m.outageLines(width)),
		section(display.Lit("Total time by parallelism"), m.chartLines(width)),
		section(display.Lit("What depends_on costs"), bullets(mask.Texts(m.shown.Costs), width)),
		widget.Muted.Wrap(mask.Block(m.shown.Schedule.Footnote()), width),
	)
}

func bullets(texts []display.Text, width int) []widget.Line {
	var lines []widget.Line
	for _, text := range texts {
		lines = append(lines, widget.Hang(widget.Muted.Line(display.Lit("· ")), widget.Plain, text, width)...)
	}
	return lines
}

func firstBullets(texts []display.Text, width int) []widget.Line {
	return append(bullets(texts[:min(len(texts), mostListed)], width), unlisted(len(texts)-mostListed, display.Lit("more block"))...)
}

func notices(mask display.Masker, sim *shell.Simulation) []display.Text {
	if sim.Dropped != nil {
		return append([]display.Text{display.Format("%s. So nothing fails here.", mask.Block(sim.Dropped.Error()))}, mask.Texts(sim.Schedule.Notices)...)
	}
	return mask.Texts(sim.Schedule.Notices)
}

func (m *summaryPane) noticeLines(width int) []widget.Line {
	var lines []widget.Line
	for _, notice := range notices(m.shell.Mask(), m.shown) {
		lines = append(lines, widget.Hang(widget.Warning.Line(display.Lit("! ")), widget.Warning, notice, width)...)
	}
	return lines
}

func (m *summaryPane) aftermathLines(width int) []widget.Line {
	mask := m.shell.Mask()
	all := m.shown.Aftermath
	var lines []widget.Line
	for _, remains := range all[:min(len(all), mostListed)] {
		lines = append(lines, widget.Spread(widget.Plain.Line(mask.Text(remains.Label)), widget.Failure.Line(mask.Text(remains.Fate.String())), width))
		lines = append(lines, widget.Hang(widget.Plain.Line(display.Lit("  ")), widget.Muted, mask.Block(remains.Words), width)...)
	}
	lines = append(lines, unlisted(len(all)-mostListed, display.Lit("more block"))...)
	for _, remedy := range m.shown.Schedule.Remedies() {
		if lines = append(lines, widget.Hang(widget.Accent.Line(display.Lit("→ ")), widget.Plain, mask.Block(remedy.Words), width)...); remedy.Code != "" {
			lines = append(lines, widget.Highlight(mask.Block(remedy.Code))...)
		}
	}
	return lines
}

func (m *summaryPane) criticalLines(width int) []widget.Line {
	mask := m.shell.Mask()
	legs, more := m.shown.Schedule.Legs(mostListed)
	var lines []widget.Line
	for _, leg := range legs {
		name := widget.ActionStyle(model.Actions{leg.Action}).Line(display.Format("%s ", mask.Text(leg.Symbol()))).Add(widget.Plain, mask.Text(leg.Label))
		lines = append(lines, widget.Spread(name, widget.Plain.Line(mask.Text(m.shown.Schedule.Length(leg.End-leg.Start, leg.Runs...))), width))
	}
	return append(lines, unlisted(more, display.Lit("more operation"))...)
}

func (m *summaryPane) outageLines(width int) []widget.Line {
	var texts []display.Text
	for _, outage := range m.shown.Outages {
		texts = append(texts, display.Format("%s: %s", m.shell.Mask().Block(outage.Label), m.shell.Mask().Block(outage.Words)))
	}
	return firstBullets(texts, width)
}

func (m *summaryPane) chartLines(width int) []widget.Line {
	const figureCells, widestBar = 19, 40
	var lines []widget.Line
	for _, bar := range m.shown.Schedule.Chart(m.shown.Curve, max(1, min(widestBar, width-figureCells))) {
		style, mark := widget.Muted, display.Text{}
		if bar.Current {
			style, mark = widget.Accent, display.Lit(" ◀ now")
		}
		lines = append(lines, widget.Plain.Line(display.Format("%3d ", bar.Parallelism)).Add(style, m.shell.Mask().Text(bar.Blocks)).
			Add(widget.Plain, display.Format(" %7s", m.shell.Mask().Text(bar.Time))).Add(style, mark))
	}
	return lines
}
