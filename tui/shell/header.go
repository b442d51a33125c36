package shell

import (
	"slices"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

// drawHeader says what is loaded, flags its problems, and names each view. That takes two rows where one is too short.
// It returns what is left.
func drawHeader(s *Shell, c widget.Canvas) widget.Canvas {
	const shortestName = 14
	brand, name := (widget.Accent | widget.Bold).Line(display.Lit("planwalk  ")), AddressTitle(s.Mask().Text(s.analysis.Name))
	facts, flag := planFacts(s, (*Counts).Line), problemsFlag(s)
	tabs, tabsWidth := fitTabs(s, c.Width()-1)
	top, rest := c.CutTop(1)
	title, tabRow := top.CutLeft(c.Width() - tabsWidth)
	if title.Width() < name.Join(facts, flag).Width()+2 {
		title = top
		tabRow, rest = rest.CutTop(1)
		_, tabRow = tabRow.CutLeft(1)
	}
	if words := planFacts(s, (*Counts).Words); name.Join(words, flag).Width()+2 <= title.Width() {
		facts = words
	}
	if brand.Join(name, facts, flag).Width()+2 > title.Width() {
		brand, name = nil, name.Truncate(max(shortestName, title.Width()-facts.Join(flag).Width()-2))
	}
	end := title.Put(1, 0, brand.Join(name, facts))
	title.Put(end, 0, flag)
	title.Sub(end, 0, flag.Width(), 1).OnClick(func(int, int) { s.Open(ProblemsKey) })
	x := 0
	for i, label := range tabs {
		tabRow.Sub(x, 0, label.Width(), 1).OnClick(func(int, int) { s.Open(s.Tabs[i].Key) })
		x = tabRow.Put(x, 0, label)
	}
	return rest
}

// fitTabs labels the tabs. Only below 80 columns do they lose their names, from the right.
func fitTabs(s *Shell, room int) (labels []widget.Line, width int) {
	const roomyFrom = 150
	gap := display.Lit(" ")
	if room >= roomyFrom {
		gap = display.Lit("  ")
	}
	for named := len(s.Tabs); named >= 0 && (labels == nil || width > room); named-- {
		labels = tabLabels(s, named, gap)
		width = widget.Line(nil).Join(labels...).Width()
	}
	return labels, width
}

func planFacts(s *Shell, spell func(*Counts) widget.Line) widget.Line {
	plan, style := s.analysis.Plan, widget.Plain
	source := s.Mask().Text(string(plan.Source))
	if plan.Destroy {
		source = display.Format("destroy %s", source)
	}
	counts, doubted := s.totals.byCertainty(spell)
	switch {
	case plan.Source == model.FromPrediction:
		style = widget.Warning
	case plan.Errored:
		source, style = display.Format("failed %s", source), widget.Failure
	}
	switch hides := s.analysis.Hidden() != 0; {
	case counts != nil && hides:
		counts = widget.Muted.Line(display.Lit("at least ")).Join(counts)
	case doubted != nil:
	case hides:
		counts = widget.Warning.Line(display.Lit("changes not known"))
	case counts == nil && !plan.Errored:
		counts = widget.Muted.Line(display.Lit("no resource changes"))
	}
	if doubted != nil {
		if counts != nil {
			counts = counts.Add(widget.Muted, display.Lit(", "))
		}
		counts = counts.Add(widget.Muted, display.Lit("perhaps ")).Join(doubted)
	}
	return widget.Muted.Line(display.Lit(" · ")).Add(style, source).Add(widget.Plain, display.Lit("  ")).Join(counts)
}

// problemsFlag counts the problems of the worst kind.
func problemsFlag(s *Shell) widget.Line {
	problems := s.Problems()
	if len(problems) == 0 {
		return nil
	}
	worst := problems[0].Severity
	count := len(slices.DeleteFunc(problems, func(p Problem) bool { return p.Severity != worst }))
	return (Severities[worst].Style | widget.Bold).Line(display.Format("  ! %s", Severities[worst].Noun.Counted(count)))
}

// tabLabels has a label for each tab, of which the first few and the current one have names. The flag stands for Problems, and the
// banner for What-if. These, Origin and Uses take the place of Console while they are shown. That keeps the others still.
func tabLabels(s *Shell, named int, gap display.Text) []widget.Line {
	const sharedWidth = len("! Problems")
	labels, shared := make([]widget.Line, len(s.Tabs)), []string{WhatIfKey, ConsoleKey, ProblemsKey, OriginKey, UsesKey}
	for i, t := range s.Tabs {
		label := widget.Accent.Line(ownWords.Text(t.Key)).Add(widget.Muted, display.Format(" %s", t.Name))
		switch isShared := slices.Contains(shared, t.Key); {
		case t == s.Tab:
			label = (widget.Accent | widget.Reverse | widget.Bold).Line(display.Format("%s %s", ownWords.Text(t.Key), t.Name))
		case isShared && (t.Key != ConsoleKey || i >= named || slices.Contains(shared, s.Tab.Key)):
			continue
		case i >= named && t.Key <= TemplatesKey:
			label = label[:1]
		}
		if slices.Contains(shared, t.Key) {
			label = label.Fit(sharedWidth)
		}
		labels[i] = label.Add(widget.Plain, gap)
	}
	return labels
}

// drawIntro shows a demo's line until the user goes to another view. It returns what is left.
func drawIntro(s *Shell, c widget.Canvas) widget.Canvas {
	if s.Options.Intro == "" || len(s.history) > 0 || s.WhatIf.Active() {
		return c
	}
	row, rest := c.CutTop(1)
	row.Put(1, 0, widget.Accent.Line(s.Mask().Text(s.Options.Intro)))
	return rest
}

// drawFault warns that what a view shows will not be applied as it is. An error stands above every view, and a gap that may hide
// changes above those that list them. It returns what is left.
func drawFault(s *Shell, c widget.Canvas) widget.Canvas {
	var text display.Text
	mark, style := display.Lit("✗ "), widget.Failure
	switch problems := s.Problems(); {
	case s.Tab.Key == ProblemsKey:
		return c
	case len(problems) > 0 && problems[0].Severity == errorSeverity:
		text = problems[0].Heading(s.Mask())
	case s.analysis.Plan.Errored:
		text = display.Lit("Planning failed, so changes may be missing.")
	case len(problems) > 0 && problems[0].Severity == hidingSeverity && slices.Contains([]string{ChangesKey, WhyKey, ApplyKey, WhatIfKey}, s.Tab.Key):
		text, mark, style = problems[0].Summary, display.Lit("? "), widget.Warning
	default:
		return c
	}
	row, rest := c.CutTop(1)
	hint := widget.Accent.Line(display.Lit(ProblemsKey)).Add(widget.Muted, display.Lit(" details"))
	row.Put(1, 0, widget.Spread((style|widget.Bold).Line(mark).Add(style, text), hint, c.Width()-2))
	row.OnClick(func(int, int) { s.Open(ProblemsKey) })
	return rest
}
