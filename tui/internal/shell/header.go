package shell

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
func drawHeader(s *Shell, c widget.Canvas) widget.Canvas {
	row, rest := c.CutTop(1)
	h := fitHeader(s, c.Width())
	x := max(0, c.Width()-h.tabsWidth())
	title := row.Sub(1, 0, x-2, 1)
	end := title.Put(0, 0, h.brand.Join(h.name, h.facts))
	title.Put(end, 0, h.flag)
	title.Sub(end, 0, h.flag.Width(), 1).OnClick(func(int, int) { s.Open(ProblemsKey) })
	for i, label := range h.tabs {
		row.Sub(x, 0, label.Width(), 1).OnClick(func(int, int) { s.Open(s.Tabs[i].Key) })
		x = row.Put(x, 0, label)
	}
	return rest
}

func (h *header) tabsWidth() int { return widget.Line(nil).Join(h.tabs...).Width() }

func (h *header) width() int {
	return h.brand.Join(h.name, h.facts, h.flag).Width() + h.tabsWidth() + 2
}

// fitHeader gives up, while it is too wide, what is missed least. The tabs lose their names from the right.
func fitHeader(s *Shell, width int) header {
	const shortestName = 14
	flag, briefFlag := problemsFlags(s)
	h := header{
		brand: (widget.Accent | widget.Bold).Line("planwalk  "), name: AddressTitle(s.Analysis.Text(s.Analysis.Name)),
		facts: planFacts(s), flag: flag, tabs: tabLabels(s, len(s.Tabs), " "),
	}
	savings := []func(){
		func() { h.tabs = tabLabels(s, len(s.Tabs), "") },
		func() { h.brand = nil },
		func() { h.name = h.name.Truncate(max(shortestName, h.name.Width()+width-h.width())) },
		func() { h.flag = briefFlag },
	}
	for named := range slices.Backward(s.Tabs) {
		savings = append(savings, func() { h.tabs = tabLabels(s, named, "") })
	}
	for _, save := range savings {
		if h.width() > width {
			save()
		}
	}
	return h
}

func planFacts(s *Shell) widget.Line {
	plan, style := s.Analysis.Plan, widget.Plain
	source := string(plan.Source)
	if plan.Destroy {
		source = "destroy " + source
	}
	counts := CountsLine(&s.totals)
	switch {
	case plan.Source == model.FromPrediction:
		style = widget.Warning
	case plan.Errored:
		source, style = "failed "+source, widget.Failure
	}
	switch hides := s.Analysis.Hidden() != 0; {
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
func problemsFlags(s *Shell) (full, brief widget.Line) {
	problems := s.Problems()
	if len(problems) == 0 {
		return nil, nil
	}
	worst := problems[0].Severity
	count, style := len(slices.DeleteFunc(problems, func(p Problem) bool { return p.Severity != worst })), Severities[worst].Style|widget.Bold
	return style.Line("  ! " + display.Count(count, Severities[worst].Noun)), style.Line(" !" + strconv.Itoa(count))
}

// tabLabels has a label for each tab. The first few have names, and so do the current one and one that no digit opens.
func tabLabels(s *Shell, named int, pad string) []widget.Line {
	labels := make([]widget.Line, len(s.Tabs))
	for i, t := range s.Tabs {
		switch {
		case t.Key == ProblemsKey: // The flag stands for it.
		case t == s.Tab:
			labels[i] = (widget.Accent | widget.Reverse | widget.Bold).Line(pad+t.Key+" "+t.Name+pad).Add(widget.Plain, " ")
		case t.Key == WhatIfKey: // The banner does.
		case t.Key == ConsoleKey: // The help does.
		case i < named || t.Key > TemplatesKey:
			labels[i] = widget.Accent.Line(pad+t.Key).Add(widget.Muted, " "+t.Name+pad+" ")
		default:
			labels[i] = widget.Accent.Line(t.Key + " ")
		}
	}
	return labels
}

// drawFault warns, above every view, that what it shows will not be applied as it is. It returns what is left.
func drawFault(s *Shell, c widget.Canvas) widget.Canvas {
	var text string
	mark, style := "✗ ", widget.Failure
	switch problems := s.Problems(); {
	case s.Tab.Key == ProblemsKey:
		return c
	case len(problems) > 0 && problems[0].Severity == errorSeverity:
		text = problems[0].Heading()
	case s.Analysis.Plan.Errored:
		text = "Planning failed, so changes may be missing."
	case len(problems) > 0 && problems[0].Severity == hidingSeverity:
		text, mark, style = problems[0].Summary, "? ", widget.Warning
	default:
		return c
	}
	row, rest := c.CutTop(1)
	hint := widget.Accent.Line(ProblemsKey).Add(widget.Muted, " details")
	row.Put(1, 0, widget.Spread((style|widget.Bold).Line(mark).Add(style, text), hint, c.Width()-2))
	row.OnClick(func(int, int) { s.Open(ProblemsKey) })
	return rest
}
