package tui

import (
	"slices"
	"strconv"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

// header is the top row: what is loaded, a flag if it has problems, and a label for each tab.
type header struct {
	brand, name, facts, flag widget.Line
	tabs                     []widget.Line
}

// drawHeader takes one row, and returns what is left.
func (s *shell) drawHeader(c widget.Canvas) widget.Canvas {
	row, rest := c.CutTop(1)
	h := s.fitHeader(c.Width())
	x := max(0, c.Width()-h.tabsWidth())
	title := row.Sub(1, 0, x-2, 1)
	end := title.Put(0, 0, h.brand.Join(h.name, h.facts))
	title.Put(end, 0, h.flag)
	title.Sub(end, 0, h.flag.Width(), 1).OnClick(func(int, int) { s.open(problemsKey) })
	for i, label := range h.tabs {
		row.Sub(x, 0, label.Width(), 1).OnClick(func(int, int) { s.open(s.tabs[i].key) })
		x = row.Put(x, 0, label)
	}
	return rest
}

func (h *header) tabsWidth() int { return widget.Line(nil).Join(h.tabs...).Width() }

func (h *header) width() int {
	return h.brand.Join(h.name, h.facts, h.flag).Width() + h.tabsWidth() + 2
}

// fitHeader gives up, while it is too wide, what is missed least. The tabs lose their names from the right.
func (s *shell) fitHeader(width int) header {
	const shortestName = 14
	flag, briefFlag := s.problemsFlags()
	h := header{
		brand: (widget.Accent | widget.Bold).Line("planwalk  "), name: addressTitle(s.analysis.Text(s.analysis.Name)),
		facts: s.facts(), flag: flag, tabs: s.tabLabels(len(s.tabs), " "),
	}
	savings := []func(){
		func() { h.tabs = s.tabLabels(len(s.tabs), "") },
		func() { h.brand = nil },
		func() { h.name = h.name.Truncate(max(shortestName, h.name.Width()+width-h.width())) },
		func() { h.flag = briefFlag },
	}
	for named := range slices.Backward(s.tabs) {
		savings = append(savings, func() { h.tabs = s.tabLabels(named, "") })
	}
	for _, save := range savings {
		if h.width() > width {
			save()
		}
	}
	return h
}

func (s *shell) facts() widget.Line {
	plan, style := s.analysis.Plan, widget.Plain
	source := string(plan.Source)
	if plan.Destroy {
		source = "destroy " + source
	}
	counts := s.totals.line()
	switch {
	case plan.Source == model.FromPrediction:
		style = widget.Warning
	case plan.Errored:
		source, style = "failed "+source, widget.Failure
	}
	switch hides := s.analysis.Hidden() != 0; {
	case counts != nil && hides:
		counts = widget.Muted.Line("at least ").Join(counts)
	case hides:
		counts = widget.Warning.Line("changes not known")
	case counts == nil && !plan.Errored:
		counts = widget.Muted.Line("no resource changes")
	}
	return widget.Muted.Line(" · ").Add(style, source).Add(widget.Plain, "  ").Join(counts)
}

// problemsFlags count the problems of the worst kind, in words and without.
func (s *shell) problemsFlags() (full, brief widget.Line) {
	problems := s.problems()
	if len(problems) == 0 {
		return nil, nil
	}
	worst := problems[0].severity
	count, style := len(slices.DeleteFunc(problems, func(p problem) bool { return p.severity != worst })), severities[worst].style|widget.Bold
	return style.Line("  ! " + display.Count(count, severities[worst].noun)), style.Line(" !" + strconv.Itoa(count))
}

// tabLabels has a label for each tab. The first few have names, and so do the current one and one that no digit opens.
func (s *shell) tabLabels(named int, pad string) []widget.Line {
	labels := make([]widget.Line, len(s.tabs))
	for i, t := range s.tabs {
		switch {
		case t.key == problemsKey: // The flag stands for it.
		case t == s.tab:
			labels[i] = (widget.Accent | widget.Reverse | widget.Bold).Line(pad+t.key+" "+t.name+pad).Add(widget.Plain, " ")
		case t.key == whatIfKey: // The banner does.
		case i < named || t.key > templatesKey:
			labels[i] = widget.Accent.Line(pad+t.key).Add(widget.Muted, " "+t.name+pad+" ")
		default:
			labels[i] = widget.Accent.Line(t.key + " ")
		}
	}
	return labels
}

// drawFault warns, above every view, that what it shows will not be applied as it is. It returns what is left.
func (s *shell) drawFault(c widget.Canvas) widget.Canvas {
	var text string
	mark, style := "✗ ", widget.Failure
	switch problems := s.problems(); {
	case s.tab.key == problemsKey:
		return c
	case len(problems) > 0 && problems[0].severity == errorSeverity:
		text = problems[0].heading()
	case s.analysis.Plan.Errored:
		text = "Planning failed, so changes may be missing."
	case len(problems) > 0 && problems[0].severity == hidingSeverity:
		text, mark, style = problems[0].summary, "? ", widget.Warning
	default:
		return c
	}
	row, rest := c.CutTop(1)
	hint := widget.Accent.Line(problemsKey).Add(widget.Muted, " details")
	row.Put(1, 0, widget.Spread((style|widget.Bold).Line(mark).Add(style, text), hint, c.Width()-2))
	row.OnClick(func(int, int) { s.open(problemsKey) })
	return rest
}
