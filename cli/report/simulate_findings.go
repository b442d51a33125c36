package report

import (
	"fmt"
	"slices"
	"strconv"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
)

// findings are the sections that have something to say.
func findings(a *analysis.Analysis, s *schedule.Schedule) []finding {
	return slices.DeleteFunc([]finding{
		{"What fails", capped(failureRows(a, s))},
		{"What the failure leaves", capped(aftermathRows(s))},
		{"Names that clash", capped(bulleted(s.ClashWords()))},
		{"Data that is lost", capped(s.LossWords())},
		{"Critical path: each waits for the one above it", criticalRows(s)},
		{"What depends_on costs", s.Costs()},
		{"Total time by parallelism", chartRows(s)},
		{"Downtime", capped(outageRows(s))},
		{"Provisioners", provisionerRows(a, s)},
	}, func(f finding) bool { return len(f.rows) == 0 })
}

func capped(rows []string) []string {
	if len(rows) <= findingRows {
		return rows
	}
	return append(rows[:findingRows], andMore(len(rows)-findingRows, "row"))
}

func andMore(count int, noun string) string {
	return "…and " + display.Count(count, "more "+noun) + "; --format json has all"
}

func failureRows(a *analysis.Analysis, s *schedule.Schedule) []string {
	var rows []string
	for i := range s.Runs {
		run := &s.Runs[i]
		for _, segment := range run.Segments {
			if segment.Status != apply.Failed {
				continue
			}
			row := s.Label(run.Operation) + " at " + s.Time(segment.End)
			if p := segment.Provisioner; p != nil && p.ContinueOnFailure {
				row += ", in its " + a.Text(p.Type) + " provisioner, but goes on: on_failure = continue"
			} else if p != nil {
				row += ", in its " + a.Text(p.Type) + " provisioner"
			}
			rows = append(rows, row)
		}
	}
	for _, failure := range s.Failures {
		run := &s.Runs[failure.Operation.Index]
		if segment := schedule.SegmentOf(run, failure.Provisioner); segment != nil && segment.Status == apply.Skipped {
			rows = append(rows, s.Label(failure.Operation)+" does not get as far as its --fail")
		}
	}
	return rows
}

func aftermathRows(s *schedule.Schedule) []string {
	var rows [][]string
	for _, remains := range s.Aftermath() {
		rows = append(rows, []string{remains.Label, remains.Fate.String(), remains.Words})
	}
	return display.Table(rows)
}

func criticalRows(s *schedule.Schedule) []string {
	legs, more := s.Legs(findingRows)
	var rows [][]string
	for _, leg := range legs {
		rows = append(rows, []string{fmt.Sprintf("%2s %s", leg.Symbol(), leg.Label), s.Length(leg.End-leg.Start, leg.Runs...), leg.Why})
	}
	if more > 0 {
		return append(display.Table(rows), andMore(more, "operation"))
	}
	return display.Table(rows)
}

func chartRows(s *schedule.Schedule) []string {
	var rows []string
	for _, bar := range s.Chart(s.Curve(), chartCells) {
		row := fmt.Sprintf("%3d %s %7s", bar.Parallelism, bar.Blocks, bar.Time)
		if bar.Current {
			row += "  ◀ this schedule"
		}
		rows = append(rows, row)
	}
	return rows
}

func outageRows(s *schedule.Schedule) []string {
	var rows [][]string
	for _, outage := range s.Outages() {
		rows = append(rows, []string{outage.Label, outage.Words})
	}
	return display.Table(rows)
}

// provisionerRows shows the commands of the first operation in each lane that runs any.
func provisionerRows(a *analysis.Analysis, s *schedule.Schedule) []string {
	provisions := func(run *apply.Run) bool { return len(run.Segments) > 1 && schedule.Starts(run) }
	var rows []string
	lanes, partial := 0, false
	for _, lane := range s.Lanes {
		runs := slices.DeleteFunc(slices.Clone(lane.Runs), func(run *apply.Run) bool { return !provisions(run) })
		if len(runs) == 0 {
			continue
		}
		if lanes++; lanes > findingRows {
			continue
		}
		title := s.Label(runs[0].Operation)
		if len(runs) > 1 {
			title += " (the first of " + strconv.Itoa(len(runs)) + ")"
		}
		rows = append(rows, title)
		for _, p := range schedule.Provisioners(a.Stack, runs[0]) {
			rows, partial = append(rows, provisionerLines(a, s, runs[0], p)...), partial || p.Partial()
		}
	}
	if lanes > findingRows {
		rows = append(rows, andMore(lanes-findingRows, "block"))
	}
	if partial {
		rows = append(rows, schedule.PartialNote)
	}
	return rows
}

func provisionerLines(a *analysis.Analysis, s *schedule.Schedule, run *apply.Run, p schedule.Provisioner) []string {
	rows := []string{fmt.Sprintf("  %d %s  %s", p.Number, a.Text(p.Type), s.ProvisionerOutcome(run, p.Provisioner))}
	var cells [][]string
	for _, setting := range p.Settings() {
		for i, line := range setting.Lines {
			cells = append(cells, []string{"    ", "", line})
			if i == 0 {
				cells[len(cells)-1][1] = setting.Name
			}
		}
	}
	return append(rows, display.Table(cells)...)
}

func bulleted(sentences []string) (rows []string) {
	for _, sentence := range sentences {
		for _, line := range hanging("  ! ", sentence, func(text string) string { return text }) {
			rows = append(rows, line[len("  "):]) // The section indents it again.
		}
	}
	return rows
}
