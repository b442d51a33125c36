package courseview

import (
	"slices"
	"time"

	"planwalk/course"
	"planwalk/display"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyMistakes = shell.Key("enter", "mistakes", "Go through every question that was missed")
	keyResult   = shell.Key("o", "score", "Back to the score")
)

func showResult(c *Course, paper *course.Paper, took time.Duration) {
	back := func() { showResult(c, paper, took) }
	pane := newPane(c.Shell, display.Lit("Your score"), func(width int) []widget.Line { return resultLines(c, paper, width) })
	heading := display.Format("Mock exam · %s · --seed %s", display.Elapsed(took.Truncate(time.Second)), display.Int(paper.Seed))
	if took >= course.MockTime {
		heading = display.Format("Mock exam · the time is up · --seed %s", display.Int(paper.Seed))
	}
	c.alone(c.WhatIf.Opened(), heading, display.Lit("Score"), &notice{pane, func() []shell.Action {
		return []shell.Action{keyMistakes.Does(func() { showMistake(c, paper.Missed(), 0, back) }).When(len(paper.Missed()) > 0), keyLessons.Does(c.showMenu)}
	}})
}

func resultLines(c *Course, paper *course.Paper, width int) []widget.Line {
	const barWidth, mostAdvised = 20, 5
	total := paper.Total()
	verdict := (widget.Create | widget.Bold).Line(display.Lit("a pass"))
	if course.Percent(total) < course.PassMark {
		verdict = (widget.Failure | widget.Bold).Line(display.Lit("not a pass"))
	}
	summary := append([]widget.Line{widget.Bold.Line(display.Format("%s right, %s%%: ", ownWords.Text(total.String()), display.Int(course.Percent(total)))).Join(verdict)},
		widget.Muted.Wrap(passMarkWords, width)...)
	var domains, advice []widget.Line
	for _, domain := range c.Syllabus.Domains {
		score, style := paper.In(domain), widget.Create
		if course.Percent(score) < course.PassMark {
			style = widget.Warning
		}
		filled := course.Percent(score) * barWidth / 100
		domains = append(domains, widget.Plain.Line(display.Format("%s %s", ownWords.Text(domain.ID), ownWords.Text(domain.Title))).Fit(26).Add(style, display.Repeat("█", filled)).
			Add(widget.Border, display.Repeat("░", barWidth-filled)).Add(widget.Plain, display.Format(" %3s%%  %s", display.Int(course.Percent(score)), ownWords.Text(score.String()))))
	}
	if lessons := paper.ToStudy(); len(lessons) > 0 {
		advice = widget.Bold.Wrap(display.Lit("Study next"), width)
		for _, lesson := range lessons[:min(len(lessons), mostAdvised)] {
			advice = append(advice, widget.Muted.Line(display.Format("%s ", ownWords.Text(c.Syllabus.ObjectiveOf(lesson).ID))).
				Add(widget.Plain, ownWords.Text(lesson.Title)).Fit(40).Add(widget.Literal, display.Format(" planwalk learn %s", ownWords.Text(lesson.ID))))
		}
		advice = append(advice, prose(width, display.Lit("Each mistake will come back in `planwalk learn --review`."))...)
	}
	return slices.Concat(shell.Paragraphs(summary, domains, advice), c.noticeLines(width))
}

func showMistake(c *Course, missed []*course.Item, index int, back func()) {
	if index == len(missed) {
		back()
		return
	}
	item, next := missed[index], func() { showMistake(c, missed, index+1, back) }
	sheet := newSheet(c, item.Question, item.Ticked, display.Format("Mistake %s of %s · %s %s", display.Int(index+1),
		display.Int(len(missed)), ownWords.Text(item.Objective.ID), ownWords.Text(item.Objective.Title)))
	sheet.keys = func() []shell.Action {
		return []shell.Action{keyOnward.Does(next), keyGoOn.Does(next), keyPageBack.Does(func() { showMistake(c, missed, index-1, back) }).When(index > 0), keyResult.Does(back)}
	}
	sheet.mark()
}
