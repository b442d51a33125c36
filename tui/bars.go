package tui

import (
	"slices"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

// drawHeader takes one row if all fits on it, or else two, and returns what is left.
func (s *shell) drawHeader(c widget.Canvas) widget.Canvas {
	const twoRowsFrom = 15
	name := (widget.Accent | widget.Bold).Line(" planwalk  ").Add(widget.Bold, s.analysis.Text(s.analysis.Name))
	facts, flag := s.facts(), s.problemsFlag()
	rows, tabs := 1, s.tabLabels(true)
	tabsWidth := func() int { return widget.Line(nil).Join(tabs...).Width() }
	crowded := name.Width()+facts.Width()+flag.Width()+tabsWidth()+2 > c.Width()
	if crowded && c.Height() >= twoRowsFrom {
		rows = 2
	}
	if crowded && rows == 1 || tabsWidth() > c.Width() {
		tabs = s.tabLabels(false)
	}
	header, rest := c.CutTop(rows)
	x, room := 0, c.Width()
	if rows == 1 {
		x = max(0, c.Width()-tabsWidth())
		room = x - 1
	}
	title := header.Sub(0, 0, room, 1)
	end := title.Put(0, 0, name.Truncate(max(12, room-facts.Width()-flag.Width())).Join(facts))
	title.Put(end, 0, flag)
	title.Sub(end, 0, flag.Width(), 1).OnClick(func(int, int) { s.open(problemsKey) })
	for i, label := range tabs {
		header.Sub(x, rows-1, label.Width(), 1).OnClick(func(int, int) { s.open(s.tabs[i].key) })
		x = header.Put(x, rows-1, label)
	}
	return rest
}

func (s *shell) facts() widget.Line {
	plan, style := s.analysis.Plan, widget.Plain
	source := string(plan.Source)
	if plan.Destroy {
		source = "destroy " + source
	}
	if plan.Source == model.FromPrediction {
		style = widget.Warning
	}
	counts := s.totals.line()
	if counts == nil {
		counts = widget.Muted.Line("no resource changes")
	}
	return widget.Muted.Line(" · ").Add(style, source).Add(widget.Plain, "   ").Join(counts)
}

func (s *shell) problemsFlag() widget.Line {
	problems := s.problems()
	if len(problems) == 0 {
		return nil
	}
	worst := problems[0].severity
	count := len(slices.DeleteFunc(problems, func(p problem) bool { return p.severity != worst }))
	return widget.Plain.Line("   ").Add(severities[worst].style|widget.Bold, "! "+display.Count(count, severities[worst].noun))
}

// tabLabels has a label for each tab. Without names, only the current view keeps its own.
func (s *shell) tabLabels(names bool) []widget.Line {
	labels := make([]widget.Line, len(s.tabs))
	for i, t := range s.tabs {
		switch {
		case t.key == problemsKey: // The flag beside the counts stands for it.
		case t == s.tab:
			labels[i] = (widget.Accent | widget.Reverse | widget.Bold).Line(" " + t.key + " " + t.name + " ")
		case t.key == whatIfKey:
		case names:
			labels[i] = widget.Accent.Line(" "+t.key).Add(widget.Muted, " "+t.name+" ")
		default:
			labels[i] = widget.Accent.Line(" " + t.key + " ")
		}
	}
	return labels
}

func (s *shell) drawFooter(c widget.Canvas) {
	var message widget.Line
	switch {
	case s.prompt != nil:
		field, hints := c.CutLeft(max(c.Width()*2/3, c.Width()-27))
		_, field = field.CutLeft(field.Put(1, 0, (widget.Accent | widget.Bold).Line(s.prompt.label+" ")))
		s.prompt.input.Draw(field)
		s.drawHints(hints)
		return
	case s.status != nil:
		message = *s.status
	case s.analysis != nil && len(s.jobs) > 0 && s.jobs[len(s.jobs)-1].shown:
		message = s.spinner(s.jobs[len(s.jobs)-1])
	}
	if message != nil {
		_, c = c.CutLeft(c.Put(1, 0, message) + 1)
	}
	s.drawHints(c)
}

// drawHints shows as many keys as fit. The last two, which lead to help and out, are the last to go.
func (s *shell) drawHints(c widget.Canvas) {
	var shown []action
	for _, a := range s.actions() {
		if a.hint != "" && !slices.ContainsFunc(shown, func(earlier action) bool { return earlier.keys == a.keys }) {
			shown = append(shown, a)
		}
	}
	hint := func(a action) widget.Line {
		return widget.Accent.Line(" "+a.labels()[0]).Add(widget.Muted, " "+a.hint+" ")
	}
	width := 0
	for _, a := range shown {
		width += hint(a).Width()
	}
	for width > c.Width() {
		drop := len(shown) - 3
		if drop < 0 {
			drop = len(shown) - 1
		}
		width -= hint(shown[drop]).Width()
		shown = slices.Delete(shown, drop, drop+1)
	}
	x := 0
	for _, a := range shown {
		c.Sub(x, 0, hint(a).Width(), 1).OnClick(func(int, int) { a.run() })
		x = c.Put(x, 0, hint(a))
	}
}
