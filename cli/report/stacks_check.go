package report

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// stackFault is a diagnostic, with every stack that has it: one in a shared module is told once.
type stackFault struct {
	diagnosticJSON
	Stacks  []display.Text `json:"stacks"`
	excerpt display.Text
}

type stackGapJSON struct {
	Stack display.Text `json:"stack"`
	gapJSON
}

type checkStacksJSON struct {
	FormatVersion version        `json:"format_version"`
	Diagnostics   []*stackFault  `json:"diagnostics"`
	Gaps          []stackGapJSON `json:"gaps"`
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
		for _, gap := range gapsJSON(stack.Masker(), slices.DeleteFunc(stack.Gaps(), func(gap model.Gap) bool { return !keep(gap) })) {
			gaps = append(gaps, stackGapJSON{public.Text(stack.Name), gap})
		}
	}
	if out.Format == JSON {
		return errors, out.WriteJSON(checkStacksJSON{formatVersion, faults, gaps})
	}
	total := display.Format("%s: %s, %s in %s%s", public.Text(set.Name), display.Quantity(errors, "error"), display.Quantity(len(faults)-errors, "warning"),
		display.Quantity(len(set.Stacks), "stack"), gapCount(len(gaps)))
	if out.Format == Markdown {
		out.Line(display.Format("### %s", total.Markdown()))
	}
	for _, one := range faults {
		if text := display.Format("%s\n  In %s.", one.excerpt, display.Listed(one.Stacks, 3)); out.Format == Markdown {
			out.Line(blank, text.MarkdownFence("text"))
		} else {
			out.Line(text, blank)
		}
	}
	if out.Format == Text {
		out.Line(total.Bold())
	}
	unchecked(out, gaps)
	return errors, nil
}

func unchecked(out *Output, gaps []stackGapJSON) {
	const shown = 12
	for i, gap := range gaps[:min(len(gaps), shown)] {
		line := display.Format("%s: %s. %s", gap.Stack, gap.Message.Block(), gap.Next.Block())
		switch isMarkdown := out.Format == Markdown; {
		case isMarkdown && i == 0:
			out.Line(blank, display.Lit("#### What was not checked"), blank, display.Format("- %s", line.Markdown()))
		case isMarkdown:
			out.Line(display.Format("- %s", line.Markdown()))
		case i == 0:
			out.Line(blank, display.Lit("What was not checked").Bold())
			fallthrough
		default:
			out.Line(hanging(display.Lit("  ? "), line, plain)...)
		}
	}
	if len(gaps) > shown {
		out.Line(blank, stacksAndMore(len(gaps)-shown, display.Lit("gap")))
	}
}

func faultsOf(set *stackset.Set) []*stackFault {
	faults, known := []*stackFault{}, map[diagnosticJSON]*stackFault{}
	add := func(mask display.Masker, d hcl.Diagnostic, source []string, stacks ...string) {
		entry := diagnosticEntry(mask, &d)
		if known[entry] == nil {
			known[entry] = &stackFault{diagnosticJSON: entry, excerpt: mask.Diagnostic(&d, source)}
			faults = append(faults, known[entry])
		}
		known[entry].Stacks = append(known[entry].Stacks, public.Texts(stacks)...)
	}
	for _, stack := range set.Stacks {
		if stack.Err != nil {
			add(stack.Masker(), *model.Error(hcl.Range{Filename: stack.Dir}, "The stack cannot be read", "%s", stack.Err), nil, stack.Name)
		} else if a := stack.Analysis; a != nil {
			for _, d := range a.Diagnostics {
				placed := *d
				placed.Subject = new(stack.Place(*d.Subject))
				add(a.Masker(), placed, a.Source(d.Subject.Filename), stack.Name)
			}
		}
	}
	for _, cycle := range set.Cycles {
		add(public, *model.Error(hcl.Range{Filename: set.Named(cycle[0]).Dir}, "Cycle between stacks", "Each waits for the next, so no order applies them: %s.", stackset.CycleText(cycle)), nil, cycle...)
	}
	return faults
}
