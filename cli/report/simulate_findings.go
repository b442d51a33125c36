package report

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
)

// findings are the sections that have something to say.
func findings(a *analysis.Analysis, s *schedule.Schedule) []finding {
	mask := a.Masker()
	return slices.DeleteFunc([]finding{
		{display.Lit("What fails"), capped(failureRows(mask, s))},
		{display.Lit("What the failure leaves"), capped(aftermathRows(mask, s))},
		{display.Lit("What to do next"), remedyRows(mask, s)},
		{display.Lit("Names that clash"), capped(bulleted(mask.Texts(s.ClashWords())))},
		{display.Lit("Data that is lost"), capped(mask.Texts(s.LossWords()))},
		{display.Lit("Critical path: each waits for the one above it"), criticalRows(mask, s)},
		{display.Lit("What depends_on costs"), mask.Texts(s.Costs())},
		{display.Lit("Total time by parallelism"), chartRows(s)},
		{display.Lit("Downtime"), capped(outageRows(mask, s))},
		{display.Lit("Provisioners"), provisionerRows(a, s)},
	}, func(f finding) bool { return len(f.rows) == 0 })
}

func failureRows(mask display.Masker, s *schedule.Schedule) []display.Text {
	var rows []display.Text
	for i := range s.Runs {
		run := &s.Runs[i]
		for _, segment := range run.Segments {
			if segment.Status != apply.Failed {
				continue
			}
			row := display.Format("%s at %s", mask.Text(s.Label(run.Operation)), public.Text(s.Time(segment.End)))
			if p := segment.Provisioner; p != nil && p.ContinueOnFailure {
				row = display.Format("%s, in its %s provisioner, but goes on: on_failure = continue", row, mask.Text(p.Type))
			} else if p != nil {
				row = display.Format("%s, in its %s provisioner", row, mask.Text(p.Type))
			}
			rows = append(rows, row)
		}
	}
	for _, failure := range s.Failures {
		run := &s.Runs[failure.Operation.Index]
		if segment := schedule.SegmentOf(run, failure.Provisioner); segment != nil && segment.Status == apply.Skipped {
			rows = append(rows, display.Format("%s does not get as far as its --fail", mask.Text(s.Label(failure.Operation))))
		}
	}
	return rows
}

func aftermathRows(mask display.Masker, s *schedule.Schedule) []display.Text {
	var rows [][]display.Text
	for _, remains := range s.Aftermath() {
		rows = append(rows, []display.Text{mask.Text(remains.Label), public.Text(remains.Fate.String()), mask.Text(remains.Words)})
	}
	return display.Columns(rows)
}

func remedyRows(mask display.Masker, s *schedule.Schedule) (rows []display.Text) {
	for _, remedy := range s.Remedies() {
		if rows = append(rows, mask.Text(remedy.Words)); remedy.Code != "" {
			rows = append(rows, indentedBy(2, mask.Block(remedy.Code).Lines()...)...)
		}
	}
	return rows
}

func criticalRows(mask display.Masker, s *schedule.Schedule) []display.Text {
	legs, more := s.Legs(findingRows)
	var rows [][]display.Text
	for _, leg := range legs {
		rows = append(rows, []display.Text{display.Format("%2s %s", public.Text(leg.Symbol()), mask.Text(leg.Label)), public.Text(s.Length(leg.End-leg.Start, leg.Runs...)), mask.Text(leg.Why)})
	}
	if more > 0 {
		return append(display.Columns(rows), moreInJSON(more, display.Lit("operation")))
	}
	return display.Columns(rows)
}

func chartRows(s *schedule.Schedule) []display.Text {
	var rows []display.Text
	for _, bar := range s.Chart(s.Curve(), chartCells) {
		row := display.Format("%3s %s %7s", display.Int(bar.Parallelism), public.Text(bar.Blocks), public.Text(bar.Time))
		if bar.Current {
			row = display.Format("%s  ◀ this schedule", row)
		}
		rows = append(rows, row)
	}
	return rows
}

func outageRows(mask display.Masker, s *schedule.Schedule) []display.Text {
	var rows [][]display.Text
	for _, outage := range s.Outages() {
		rows = append(rows, []display.Text{mask.Text(outage.Label), mask.Text(outage.Words)})
	}
	return display.Columns(rows)
}

// provisionerRows shows the commands of the first operation in each lane that runs any.
func provisionerRows(a *analysis.Analysis, s *schedule.Schedule) []display.Text {
	provisions := func(run *apply.Run) bool { return len(run.Segments) > 1 && schedule.Starts(run) }
	var rows []display.Text
	lanes, partial := 0, false
	for _, lane := range s.Lanes {
		runs := slices.DeleteFunc(slices.Clone(lane.Runs), func(run *apply.Run) bool { return !provisions(run) })
		if len(runs) == 0 {
			continue
		}
		if lanes++; lanes > findingRows {
			continue
		}
		title := a.Masker().Text(s.Label(runs[0].Operation))
		if len(runs) > 1 {
			title = display.Format("%s (the first of %s)", title, display.Int(len(runs)))
		}
		rows = append(rows, title)
		for _, p := range schedule.Provisioners(a.Stack, runs[0]) {
			rows, partial = append(rows, provisionerLines(a.Masker(), s, runs[0], p)...), partial || p.Partial()
		}
	}
	if lanes > findingRows {
		rows = append(rows, moreInJSON(lanes-findingRows, display.Lit("block")))
	}
	if partial {
		rows = append(rows, display.Lit(schedule.PartialNote))
	}
	return rows
}

func provisionerLines(mask display.Masker, s *schedule.Schedule, run *apply.Run, p schedule.Provisioner) []display.Text {
	rows := []display.Text{display.Format("  %s %s  %s", display.Int(p.Number), mask.Text(p.Type), mask.Text(s.ProvisionerOutcome(run, p.Provisioner)))}
	var cells [][]display.Text
	for _, setting := range p.Settings() {
		for i, line := range mask.Texts(setting.Lines) {
			cells = append(cells, []display.Text{display.Lit("    "), either(i == 0, mask.Name(setting.Name), blank), line})
		}
	}
	return append(rows, display.Columns(cells)...)
}

func bulleted(sentences []display.Text) (rows []display.Text) {
	for _, sentence := range sentences {
		for _, line := range hanging(display.Lit("  ! "), sentence, plain) {
			_, line, _ = line.Cut("  ") // The section indents it again.
			rows = append(rows, line)
		}
	}
	return rows
}
