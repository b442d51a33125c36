package courseview

import (
	"slices"
	"strings"

	"planwalk/course/lesson"
	"planwalk/display"
	"planwalk/tui/widget"
)

// widest keeps prose readable on a wide screen.
const widest = 100

func (s *Sheet) Draw(c widget.Canvas) {
	const besideFrom, margins = 150, 4
	question, below := c.CutLeft(min(widest, c.Width()/2))
	if c.Width() < besideFrom {
		question, _ = c.CutLeft(min(widest, c.Width()))
	}
	lines, starts := s.lines(question.Width() - margins)
	if question, _ = question.CutTop(min(c.Height(), len(lines)+2)); c.Width() < besideFrom {
		_, below = c.CutTop(question.Height())
	}
	title, note := s.titles()
	inside := s.course.Pane(question, &s.choice, title, note)
	// Where it does not all fit, the selected option stays in view.
	top := max(0, min(starts[s.choice.cursor], starts[s.choice.cursor+1]-inside.Height()))
	inside.Sub(1, 0, inside.Width()-2, inside.Height()).Lines(lines[top:])
	widget.Scrollbar(inside, top, len(lines))
	for i := range s.ticked {
		rows := inside.Sub(0, starts[i]-top, inside.Width(), starts[i+1]-starts[i])
		for y := 0; i == s.choice.cursor && y < rows.Height(); y++ {
			rows.Put(0, y, widget.Accent.Line(display.Lit("▌")))
		}
		rows.OnClick(func(int, int) {
			if s.choice.Move(i - s.choice.cursor); !s.marked {
				s.tick()
			}
		})
	}
	switch {
	case s.pane != nil:
		below, _ = below.CutTop(min(below.Height(), s.pane.height(below.Width())))
		s.pane.Draw(below)
	case s.Question.Code == nil:
		s.code.Draw(below)
	}
}

func (s *Sheet) titles() (title, note widget.Line) {
	q := s.Question
	if !s.marked {
		ask := map[lesson.Form]display.Text{
			lesson.AnyOf: display.Lit("Tick all that apply"), lesson.TrueOrFalse: display.Lit("True or false?"),
			lesson.OneAnswer: display.Lit("Choose one"), lesson.SeveralAnswers: display.Format("Choose %d", len(q.Holding())),
		}
		return widget.Bold.Line(ask[q.Form]), nil
	}
	if note = widget.Muted.Line(display.Lit("computed")); q.Docs != "" {
		note = widget.Muted.Line(display.Lit("model-labelled"))
	}
	var offer widget.Line
	if s.isTaught() {
		offer = widget.Plain.Line(display.Lit(" · T opens the page that teaches this"))
	}
	switch {
	case !slices.Contains(s.ticked, true):
		return (widget.Failure | widget.Bold).Line(display.Lit("✗ Not answered")).Join(offer), note
	case len(q.Mistakes(s.ticked)) > 0:
		return (widget.Failure | widget.Bold).Line(display.Lit("✗ Not quite")).Join(offer), note
	}
	return (widget.Create | widget.Bold).Line(display.Lit("✓ Right")), note
}

// lines lays the question out. starts has the first line of each option, and then the line after the last.
func (s *Sheet) lines(width int) (lines []widget.Line, starts []int) {
	q := s.Question
	if q.Premise != "" {
		lines = WrapStyled(WithCode(widget.Plain, s.mask().Text(q.Premise)), width)
	}
	lines = append(lines, WrapStyled(WithCode(widget.Bold, s.mask().Text(q.Prompt)), width)...)
	for i := range s.ticked {
		starts = append(starts, len(lines))
		option := lesson.Option{Text: "None of these", Right: len(q.Holding()) == 0}
		if i < len(q.Options) {
			option = q.Options[i]
		}
		lines = append(lines, hang(s.box(i, option.Right), WithCode(widget.Plain, s.mask().Text(option.Text)), width)...)
		// True and False have one reason between them.
		if s.marked && i < len(q.Options) && (q.Form != lesson.TrueOrFalse || option.Right) {
			lines = append(lines, hang(widget.Plain.Line(display.Lit("      ")), WithCode(widget.Muted, s.mask().Text(q.Why(option))), width)...)
		}
	}
	starts = append(starts, len(lines))
	if s.marked && q.Docs != "" {
		lines = append(lines, docsLines(q.Docs, width)...)
	}
	if s.marked {
		lines = append(lines, s.course.noticeLines(width)...)
	}
	return lines, starts
}

// docsLines breaks a long address after a slash, and not inside a word.
func docsLines(address string, width int) []widget.Line {
	const label = "Docs: "
	if room := width - len(label); room > 0 && len(address) > room {
		cut := strings.LastIndex(address[:room], "/") + 1
		address = strings.TrimSpace(address[:cut] + " " + address[cut:])
	}
	return hang(widget.Muted.Line(display.Lit(label)), widget.Muted.Line(ownWords.Text(address)), width)
}

// box is an option's digit, or once it is marked whether it holds, and then the learner's tick.
func (s *Sheet) box(index int, right bool) widget.Line {
	lead, boxes := widget.Muted.Line(display.Format("%d ", index+1)), []display.Text{display.Lit("[ ] "), display.Lit("[x] ")}
	if s.isSingle() {
		boxes = []display.Text{display.Lit("( ) "), display.Lit("(•) ")}
	}
	switch {
	case !s.marked:
	case right:
		lead = (widget.Create | widget.Bold).Line(display.Lit("✓ "))
	case s.ticked[index]:
		lead = (widget.Failure | widget.Bold).Line(display.Lit("✗ "))
	default:
		lead = widget.Muted.Line(display.Lit("· "))
	}
	if s.ticked[index] {
		return lead.Add(widget.Accent|widget.Bold, boxes[1])
	}
	return lead.Add(widget.Muted, boxes[0])
}
