package whyview

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/inspect/changes"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

func (v *whyView) detailLines(row whyRow, width int) []widget.Line {
	mask := v.shell.Mask()
	if v.showReach {
		return v.reachLines(width)
	}
	var remarks []widget.Line
	for _, warning := range row.group.Warnings {
		remarks = append(remarks, widget.Hang(widget.Failure.Line(display.Lit("! ")), widget.Failure, mask.Block(warning), width)...)
	}
	for _, note := range row.group.Notes {
		remarks = append(remarks, widget.Hang(widget.Muted.Line(display.Lit("· ")), widget.Plain, mask.Block(note), width)...)
	}
	return shell.Paragraphs(append(stepLines(mask, row, width), remarks...), v.adviceLines(width), widget.Muted.Wrap(mask.Block(v.why.Basis), width))
}

// stepLines gives the selected value's old and new state.
func stepLines(mask display.Masker, row whyRow, width int) []widget.Line {
	if row.folded != nil {
		return widget.Muted.Wrap(display.Lit("Press enter to fold or unfold these steps."), width)
	}
	if row.node != nil {
		return valueChange(mask, []widget.Line{shell.AddressTitle(mask.Text(row.node.Subject)).Truncate(width)}, row.node.Before, row.node.After, width)
	}
	root := row.group.Root
	lines := valueChange(mask, widget.Bold.Wrap(mask.Block(root.Sentence()), width), root.Before, root.After, width)
	if root.Commit != "" {
		lines = append(lines, widget.Accent.Wrap(display.Format("git: %s", mask.Block(root.Commit)), width)...)
	}
	if !row.group.Certain {
		lines = append(lines, widget.Warning.Wrap(display.Lit("This is possible, not proven."), width)...)
	}
	return lines
}

// valueChange adds an old and a new value to the lines that name it.
func valueChange(mask display.Masker, lines []widget.Line, before, after cty.Value, width int) []widget.Line {
	const arrowAndIndent = 5
	if document := cause.Lines(mask, before, after); document != nil {
		return append(lines, widget.Diff(document, width)...)
	}
	var old, now, values display.Text
	switch {
	case after == cty.NilVal:
		return lines
	case before == cty.NilVal:
		values = display.Format("  now %s", mask.Short(after, width-arrowAndIndent))
	default:
		old, now = mask.Pair(before, after, width-arrowAndIndent)
		values = display.Format("  %s → %s", old, now)
	}
	switch {
	case len(lines) == 1 && lines[0].Width()+values.Width() <= width:
		return []widget.Line{lines[0].Add(widget.Update, values)}
	case before == cty.NilVal || values.Width() <= width:
		return append(lines, widget.Update.Line(values))
	}
	return append(lines, widget.Delete.Line(display.Format("  - %s", old)), widget.Create.Line(display.Format("  + %s", now)))
}

// adviceLines lists every piece of advice, and opens the chosen one.
func (v *whyView) adviceLines(width int) []widget.Line {
	mask := v.shell.Mask()
	var lines []widget.Line
	for i, advice := range v.offers() {
		if i != v.advice {
			lines = append(lines, widget.Hang(widget.Muted.Line(display.Lit("▸ ")), widget.Plain, mask.Block(advice.Title), width)...)
			continue
		}
		lines = append(lines, widget.Hang(widget.Accent.Line(display.Lit("▾ ")), widget.Accent|widget.Bold, mask.Block(advice.Title), width)...)
		lines = append(lines, widget.Hang(widget.Muted.Line(display.Lit("  Cost: ")), widget.Plain, mask.Block(advice.Cost), width)...)
		if advice.HCL != "" {
			for _, line := range widget.Highlight(mask.Block(advice.HCL)) {
				lines = append(lines, widget.Border.Line(display.Lit("  │ ")).Join(line))
			}
			lines = append(lines, widget.Border.Line(display.Lit("  ╰ ")).Add(widget.Muted, display.Format("%s copies this", mask.Text(shell.KeyCopy.Label()))))
		}
	}
	return lines
}

func (v *whyView) reachLines(width int) []widget.Line {
	a := v.shell.Analysis()
	node, ok := v.owner()
	if !ok {
		return widget.Muted.Wrap(display.Lit("Select a variable, a local or a resource."), width)
	}
	reached := changes.Reach(a, node)
	slices.SortStableFunc(reached, func(x, y changes.Reached) int { return min(1, len(y.Changes)) - min(1, len(x.Changes)) })
	lines := widget.Bold.Wrap(display.Format("%s affects %s", a.Masker().Text(node.String()), display.Quantity(len(reached), "block")), width)
	for _, one := range reached {
		mark := widget.Plain.Line(display.Text{})
		if len(one.Changes) > 0 {
			mark = shell.Sign(one.Changes[0])
		}
		lines = append(lines, widget.Spread(mark.Fit(4).Add(widget.Address, a.Masker().Text(one.Node.String())), widget.Muted.Line(v.shell.Mask().Location(one.Range)), width))
	}
	return lines
}
