package courseview

import (
	"fmt"
	"slices"
	"strings"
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
	pane := newPane(c.Shell, "Your score", func(width int) []widget.Line { return resultLines(c, paper, width) })
	heading := fmt.Sprintf("Mock exam · %s · --seed %d", display.Duration(took.Truncate(time.Second)), paper.Seed)
	if took >= course.MockTime {
		heading = fmt.Sprintf("Mock exam · the time is up · --seed %d", paper.Seed)
	}
	c.alone(c.WhatIf.Opened(), heading, "Score", &notice{pane, func() []shell.Action {
		return []shell.Action{keyMistakes.Does(func() { showMistake(c, paper.Missed(), 0, back) }).When(len(paper.Missed()) > 0), keyLessons.Does(c.showMenu)}
	}})
}

func resultLines(c *Course, paper *course.Paper, width int) []widget.Line {
	const barWidth, mostAdvised = 20, 5
	total := paper.Total()
	verdict := (widget.Create | widget.Bold).Line("a pass")
	if course.Percent(total) < course.PassMark {
		verdict = (widget.Failure | widget.Bold).Line("not a pass")
	}
	summary := append([]widget.Line{widget.Bold.Line(fmt.Sprintf("%s right, %d%%: ", total, course.Percent(total))).Join(verdict)}, widget.Muted.Wrap(passMarkWords, width)...)
	var domains, advice []widget.Line
	for _, domain := range c.Syllabus.Domains {
		score, style := paper.In(domain), widget.Create
		if course.Percent(score) < course.PassMark {
			style = widget.Warning
		}
		filled := course.Percent(score) * barWidth / 100
		domains = append(domains, widget.Plain.Line(domain.ID+" "+domain.Title).Fit(26).Add(style, strings.Repeat("█", filled)).
			Add(widget.Border, strings.Repeat("░", barWidth-filled)).Add(widget.Plain, fmt.Sprintf(" %3d%%  %s", course.Percent(score), score)))
	}
	if lessons := paper.ToStudy(); len(lessons) > 0 {
		advice = widget.Bold.Wrap("Study next", width)
		for _, lesson := range lessons[:min(len(lessons), mostAdvised)] {
			advice = append(advice, widget.Muted.Line(c.Syllabus.ObjectiveOf(lesson).ID+" ").Add(widget.Plain, lesson.Title).Fit(40).Add(widget.Literal, " planwalk learn "+lesson.ID))
		}
		advice = append(advice, prose(width, "Each mistake will come back in `planwalk learn --review`.")...)
	}
	return slices.Concat(shell.Paragraphs(summary, domains, advice), c.noticeLines(width))
}

func showMistake(c *Course, missed []*course.Item, index int, back func()) {
	if index == len(missed) {
		back()
		return
	}
	item, next := missed[index], func() { showMistake(c, missed, index+1, back) }
	sheet := newSheet(c, item.Question, item.Ticked, fmt.Sprintf("Mistake %d of %d · %s %s", index+1, len(missed), item.Objective.ID, item.Objective.Title))
	sheet.keys = func() []shell.Action {
		return []shell.Action{keyOnward.Does(next), keyGoOn.Does(next), keyPageBack.Does(func() { showMistake(c, missed, index-1, back) }).When(index > 0), keyResult.Does(back)}
	}
	sheet.mark()
}
