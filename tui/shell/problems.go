package shell

import (
	"cmp"
	"slices"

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

var Severities = [...]struct {
	Noun  display.Text
	Style widget.Style
}{{display.Lit("error"), widget.Failure}, {display.Lit("gap"), widget.Warning},
	{display.Lit("warning"), widget.Warning}, {display.Lit("gap"), widget.Read}, {display.Lit("notice"), widget.Read}}

// Problem is a diagnostic or a notice.
type Problem struct {
	Severity        severity
	Summary, Detail display.Text
	At              hcl.Range
	Gap             *model.Gap
}

func (p Problem) Heading(mask display.Masker) display.Text {
	if p.At.Filename == "" {
		return p.Summary
	}
	return display.Format("%s: %s", mask.Location(p.At), p.Summary)
}

// Problems lists the worst first.
func (s *Shell) Problems() []Problem {
	mask := s.Mask()
	var problems []Problem
	for _, d := range s.analysis.Diagnostics {
		p := Problem{Summary: mask.Block(d.Summary), Detail: mask.Block(d.Detail)}
		if d.Severity == hcl.DiagWarning {
			p.Severity = warningSeverity
		}
		if d.Subject != nil {
			p.At = *d.Subject
		}
		problems = append(problems, p)
	}
	gaps := s.analysis.Gaps
	if s.Tracer.of == s.analysis && s.Tracer.why != nil {
		gaps = s.Tracer.why.Gaps()
	}
	for i, gap := range gaps {
		p := Problem{gapSeverity, mask.Block(gap.Message()), display.Text{}, gap.Range, &gaps[i]}
		if gap.Hides != 0 {
			p.Severity = hidingSeverity
		}
		problems = append(problems, p)
	}
	for _, notice := range s.analysis.Notices {
		summary, detail, _ := mask.Block(notice).Cut("\n")
		problems = append(problems, Problem{Severity: noticeSeverity, Summary: summary, Detail: detail})
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Severity, b.Severity) })
	return problems
}
