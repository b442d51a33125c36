// Package problemsview lists errors, gaps, warnings and notices, each with its source.
package problemsview

import (
	"strings"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"j k", "Read each problem, with its source and the next step.",
		"enter", "On a gap, supply the value that planwalk lacks.",
		"e", "Open the line in your editor.",
	),
	Marks: shell.Explain(
		"error", "Terraform would stop here",
		"gap", "Something that planwalk cannot know, which may hide changes",
		"warning  notice", "Worth a look, but no reason for a plan to fail",
	),
}

// problemsView lists the notices and diagnostics, each with its source.
type problemsView struct {
	shell   shell.Host
	whatIf  *shell.WhatIf
	rows    []shell.Problem
	list    widget.List
	details widget.Text
	source  widget.Source
}

func New(s shell.Host, whatIf *shell.WhatIf) *problemsView {
	v := &problemsView{shell: s, whatIf: whatIf}
	v.list.OnMove = v.Reveal
	return v
}

func (v *problemsView) Load() {
	v.rows = shell.Matching(v.shell, v.shell.Problems(), func(p shell.Problem) string { return v.text(p).String() })
	v.list.SetLen(len(v.rows))
}

func (v *problemsView) current() shell.Problem {
	if len(v.rows) == 0 {
		return shell.Problem{}
	}
	return v.rows[v.list.Cursor()]
}

func (v *problemsView) Reveal() {
	p := v.current()
	if p.Gap != nil {
		p.Detail = v.shell.Mask().Block(strings.TrimSpace(v.shell.Analysis().Consequence(*p.Gap) + " " + p.Gap.Next))
	}
	v.source.Show(v.shell.Mask(), v.shell.Analysis().Source(p.At.Filename), p.At, nil)
	v.details.Set(func(width int) []widget.Line {
		if p.Detail.IsZero() {
			return widget.Plain.Wrap(p.Summary, width)
		}
		return append(widget.Bold.Wrap(p.Summary, width), widget.Plain.Wrap(p.Detail, width)...)
	})
}

func (v *problemsView) text(p shell.Problem) display.Text {
	if p.Detail.IsZero() {
		return p.Heading(v.shell.Mask()).Flat()
	}
	return display.Format("%s: %s", p.Heading(v.shell.Mask()), p.Detail).Flat()
}

func (v *problemsView) Draw(c widget.Canvas) {
	s, p := v.shell, v.current()
	title := widget.Bold.Line(display.Lit("Problems")).Join(s.Narrowing())
	if len(v.rows) == 0 {
		if inside := s.Pane(c, &v.list, title, nil); !s.DrawNoMatch(inside) {
			widget.Empty(inside, display.Lit("No problems were found."), display.Lit("Press esc to go back."))
		}
		return
	}
	list, details := shell.SplitList(c, min(len(v.rows), 4))
	v.list.Draw(s.Pane(list, &v.list, title, nil), s.Focused() == &v.list, func(index, width int) widget.Line {
		row := v.rows[index]
		label := shell.Severities[row.Severity].Style.Line(display.Format("%s ", shell.Severities[row.Severity].Noun)).Add(widget.Plain, row.Summary)
		return widget.Spread(label, widget.Muted.Line(v.shell.Mask().Location(row.At)), width)
	})
	if p.At.Filename != "" {
		var source widget.Canvas
		details, source = details.CutTop(min(v.details.Len(details.Width()-2)+2, details.Height()/2))
		s.DrawSource(source, &v.source)
	}
	v.details.Draw(s.Pane(details, &v.details, shell.Severities[p.Severity].Style.Line(shell.Severities[p.Severity].Noun), nil))
}

func (v *problemsView) Panes() []widget.Scroller {
	switch {
	case len(v.rows) == 0:
		return []widget.Scroller{&v.list}
	case v.current().At.Filename == "":
		return []widget.Scroller{&v.list, &v.details}
	}
	return []widget.Scroller{&v.list, &v.details, &v.source}
}

var keyAssume = shell.Key("enter", "supply a value", "Supply the data source's attribute, or the missing module's output, behind a gap")

func (v *problemsView) Actions() []shell.Action {
	gap := v.current().Gap
	assumable := gap != nil && (gap.Kind == model.GapData || gap.Kind == model.GapModule) && v.shell.Analysis().Plan.Source == model.FromPrediction
	return []shell.Action{keyAssume.Does(func() { v.askAssumption(v.shell.Analysis().Assumable(*gap), display.Text{}) }).When(assumable)}
}

func (v *problemsView) askAssumption(text string, refusal display.Text) {
	w := v.whatIf
	w.Ask(&shell.Prompt{Label: display.Lit("assume"), Accept: func(text string) {
		retry := func(refusal display.Text) { v.askAssumption(text, refusal) }
		if edit, err := w.Edit().Assuming(text); err != nil {
			retry(display.Format("%s.", v.shell.Mask().Block(err.Error())))
		} else {
			w.Suppose(edit, retry)
		}
	}}, text, refusal)
}

func (v *problemsView) Subject() shell.Subject {
	return shell.Subject{At: v.current().At, Text: v.text(v.current())}
}
