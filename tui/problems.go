package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

type severity uint8

const (
	errorSeverity severity = iota
	// hidingSeverity is for a gap that may hide an action, and gapSeverity for any other.
	hidingSeverity
	warningSeverity
	gapSeverity
	noticeSeverity
)

var severities = [...]struct {
	noun  string
	style widget.Style
}{{"error", widget.Failure}, {"gap", widget.Warning}, {"warning", widget.Warning}, {"gap", widget.Read}, {"notice", widget.Read}}

// problem is a diagnostic or a notice.
type problem struct {
	severity        severity
	summary, detail string
	at              hcl.Range
	gap             *model.Gap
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
	gaps := s.analysis.Gaps
	if s.tracing.of == s.analysis && s.tracing.why != nil {
		gaps = s.tracing.why.Gaps
	}
	for i, gap := range gaps {
		p := problem{gapSeverity, gap.Message(), "", gap.Range, &gaps[i]}
		if gap.Hides != 0 {
			p.severity = hidingSeverity
		}
		problems = append(problems, p)
	}
	for _, notice := range s.analysis.NoticesBesides(gaps) {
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
	if p.gap != nil {
		p.detail = strings.TrimSpace(v.shell.analysis.Consequence(*p.gap) + " " + p.gap.Next)
	}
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

var keyAssume = binding{"enter", "assume", "Supply the data source's attribute, or the missing module's output, behind a gap"}

func (v *problemsView) actions() []action {
	gap := v.current().gap
	assumable := gap != nil && (gap.Kind == model.GapData || gap.Kind == model.GapModule) && v.shell.analysis.Plan.Source == model.FromPrediction
	return []action{keyAssume.does(func() { v.askAssumption(v.shell.analysis.Assumable(*gap)+"=", "") }).when(assumable)}
}

func (v *problemsView) askAssumption(text, refusal string) {
	w := &v.shell.whatIf
	w.refusal = refusal
	v.shell.ask(&prompt{label: "assume", dismiss: func() { w.refusal = "" }, accept: func(text string) {
		retry := func(refusal string) { v.askAssumption(text, "Not taken: "+refusal) }
		w.refusal = ""
		if edit, err := w.latest().edit.Assuming(text); err != nil {
			retry(err.Error() + ".")
		} else {
			w.suppose(edit, retry)
		}
	}}, text)
}

func (v *problemsView) subject() subject { return subject{v.current().at, v.text(v.current())} }
