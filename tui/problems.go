package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/tui/widget"
)

type severity uint8

const (
	errorSeverity severity = iota
	warningSeverity
	noticeSeverity
)

var severities = [...]struct {
	noun  string
	style widget.Style
}{{"error", widget.Failure}, {"warning", widget.Warning}, {"notice", widget.Read}}

// problem is a diagnostic or a notice.
type problem struct {
	severity        severity
	summary, detail string
	at              hcl.Range
}

func (p problem) heading() string {
	if p.at.Filename == "" {
		return p.summary
	}
	return display.Location(p.at) + ": " + p.summary
}

// problems lists the worst first.
func (s *shell) problems() []problem {
	var problems []problem
	for _, d := range s.analysis.Diagnostics {
		p := problem{summary: d.Summary, detail: d.Detail}
		if d.Severity == hcl.DiagWarning {
			p.severity = warningSeverity
		}
		if d.Subject != nil {
			p.at = *d.Subject
		}
		problems = append(problems, p)
	}
	for _, notice := range s.analysis.Notices {
		summary, detail, _ := strings.Cut(notice, "\n")
		problems = append(problems, problem{severity: noticeSeverity, summary: summary, detail: detail})
	}
	slices.SortStableFunc(problems, func(a, b problem) int { return cmp.Compare(a.severity, b.severity) })
	return problems
}

// problemsView lists the notices and diagnostics, each with its source.
type problemsView struct {
	shell   *shell
	rows    []problem
	list    widget.List
	details widget.Text
	source  widget.Source
}

func newProblemsView(s *shell) *problemsView {
	v := &problemsView{shell: s}
	v.list.OnMove = v.reveal
	return v
}

func (v *problemsView) load() {
	v.rows = matching(v.shell, v.shell.problems(), v.text)
	v.list.SetLen(len(v.rows))
}

func (v *problemsView) current() problem {
	if len(v.rows) == 0 {
		return problem{}
	}
	return v.rows[v.list.Cursor()]
}

func (v *problemsView) reveal() {
	p := v.current()
	v.source.Show(v.shell.analysis.Source(p.at.Filename), p.at, nil)
	v.details.Set(func(width int) []widget.Line {
		if p.detail == "" {
			return widget.Plain.Wrap(p.summary, width)
		}
		return append(widget.Bold.Wrap(p.summary, width), widget.Plain.Wrap(p.detail, width)...)
	})
}

func (v *problemsView) text(p problem) string {
	return display.Safe(strings.TrimSuffix(p.heading()+": "+p.detail, ": "))
}

func (v *problemsView) draw(c widget.Canvas) {
	s, p := v.shell, v.current()
	title := widget.Bold.Line("Problems").Join(s.narrowing())
	if len(v.rows) == 0 {
		if inside := s.pane(c, &v.list, title, nil); !s.drawNoMatch(inside) {
			widget.Empty(inside, "No problems were found.", "Press esc to go back.")
		}
		return
	}
	list, details := splitList(c, min(len(v.rows), 4))
	v.list.Draw(s.pane(list, &v.list, title, nil), s.focused() == &v.list, func(index, width int) widget.Line {
		row := v.rows[index]
		label := severities[row.severity].style.Line(severities[row.severity].noun+" ").Add(widget.Plain, row.summary)
		return widget.Spread(label, widget.Muted.Line(display.Location(row.at)), width)
	})
	if p.at.Filename != "" {
		var source widget.Canvas
		details, source = details.CutTop(min(v.details.Len(details.Width()-2)+2, details.Height()/2))
		s.drawSource(source, &v.source)
	}
	v.details.Draw(s.pane(details, &v.details, severities[p.severity].style.Line(severities[p.severity].noun), nil))
}

func (v *problemsView) panes() []widget.Scroller {
	switch {
	case len(v.rows) == 0:
		return []widget.Scroller{&v.list}
	case v.current().at.Filename == "":
		return []widget.Scroller{&v.list, &v.details}
	}
	return []widget.Scroller{&v.list, &v.details, &v.source}
}

func (v *problemsView) actions() []action { return nil }

func (v *problemsView) subject() subject { return subject{v.current().at, v.text(v.current())} }
