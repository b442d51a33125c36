package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// stackFault is a diagnostic, with every stack that has it: one in a shared module is told once.
type stackFault struct {
	diagnosticJSON
	Stacks  []string `json:"stacks"`
	excerpt string
}

type stackGapJSON struct {
	Stack string `json:"stack"`
	gapJSON
}

// CheckStacks writes the errors and warnings of all stacks, with the gaps that keep picks. It gives the number of errors.
func CheckStacks(out *Output, set *stackset.Set, keep func(model.Gap) bool) (errors int, err error) {
	faults, gaps := faultsOf(set), []stackGapJSON{}
	for _, one := range faults {
		if one.Severity == "error" {
			errors++
		}
	}
	for _, stack := range set.Stacks {
		for _, gap := range GapsJSON(stack.Analysis, slices.DeleteFunc(stack.Gaps(), func(gap model.Gap) bool { return !keep(gap) })) {
			gaps = append(gaps, stackGapJSON{stack.Name, gap})
		}
	}
	if out.Format == JSON {
		return errors, out.WriteJSON(struct {
			FormatVersion string         `json:"format_version"`
			Diagnostics   []*stackFault  `json:"diagnostics"`
			Gaps          []stackGapJSON `json:"gaps"`
		}{formatVersion, faults, gaps})
	}
	total := fmt.Sprintf("%s: %s, %s in %s", display.Safe(set.Name), display.Count(errors, "error"), display.Count(len(faults)-errors, "warning"), display.Count(len(set.Stacks), "stack"))
	if len(gaps) > 0 {
		total += " · " + display.Count(len(gaps), "gap")
	}
	if out.Format == Markdown {
		out.Line("### " + display.MarkdownText(total))
	}
	for _, one := range faults {
		if text := one.excerpt + "\n  In " + display.Safe(display.List(one.Stacks, 3)) + "."; out.Format == Markdown {
			out.Line("", display.MarkdownFence("text", text))
		} else {
			out.Line(text, "")
		}
	}
	if out.Format == Text {
		out.Line(out.Bold(total))
	}
	unchecked(out, gaps)
	return errors, nil
}

func unchecked(out *Output, gaps []stackGapJSON) {
	const shown = 12
	for i, gap := range gaps[:min(len(gaps), shown)] {
		line := display.Safe(gap.Stack) + ": " + gap.Message + ". " + gap.Next
		switch isMarkdown := out.Format == Markdown; {
		case isMarkdown && i == 0:
			out.Line("", "#### What was not checked", "", "- "+display.MarkdownText(line))
		case isMarkdown:
			out.Line("- " + display.MarkdownText(line))
		case i == 0:
			out.Line("", out.Bold("What was not checked"))
			fallthrough
		default:
			out.Line(hanging("  ? ", line, strings.TrimSpace)...)
		}
	}
	if len(gaps) > shown {
		out.Line("", stacksAndMore(len(gaps)-shown, "gap"))
	}
}

func faultsOf(set *stackset.Set) []*stackFault {
	faults, known := []*stackFault{}, map[diagnosticJSON]*stackFault{}
	add := func(d hcl.Diagnostic, source []string, stacks ...string) {
		entry := diagnosticJSON{Severity: "error", Summary: d.Summary, Detail: d.Detail, File: d.Subject.Filename, Line: d.Subject.Start.Line}
		if d.Severity == hcl.DiagWarning {
			entry.Severity = "warning"
		}
		if known[entry] == nil {
			known[entry] = &stackFault{diagnosticJSON: entry, excerpt: display.Diagnostic(&d, []byte(strings.Join(source, "\n")))}
			faults = append(faults, known[entry])
		}
		known[entry].Stacks = append(known[entry].Stacks, stacks...)
	}
	for _, stack := range set.Stacks {
		if stack.Err != nil {
			add(*model.Error(hcl.Range{Filename: stack.Dir}, "The stack cannot be read", "%s", stack.Err), nil, stack.Name)
		} else if a := stack.Analysis; a != nil {
			for _, d := range a.Diagnostics {
				placed := *d
				placed.Subject = new(stack.Place(*d.Subject))
				add(placed, a.Source(d.Subject.Filename), stack.Name)
			}
		}
	}
	for _, cycle := range set.Cycles {
		add(*model.Error(hcl.Range{Filename: set.Named(cycle[0]).Dir}, "Cycle between stacks", "Each waits for the next, so no order applies them: %s.", stackset.CycleText(cycle)), nil, cycle...)
	}
	return faults
}
