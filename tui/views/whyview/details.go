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
	if v.showReach {
		return v.reachLines(width)
	}
	var remarks []widget.Line
	for _, warning := range row.group.Warnings {
		remarks = append(remarks, widget.Hang(widget.Failure.Line("! "), widget.Failure, warning, width)...)
	}
	for _, note := range row.group.Notes {
		remarks = append(remarks, widget.Hang(widget.Muted.Line("· "), widget.Plain, note, width)...)
	}
	return shell.Paragraphs(append(stepLines(v.shell.Analysis().Masker(), row, width), remarks...), v.adviceLines(width), widget.Muted.Wrap(v.why.Basis, width))
}

// stepLines gives the selected value's old and new state.
func stepLines(mask display.Masker, row whyRow, width int) []widget.Line {
	if row.folded != nil {
		return widget.Muted.Wrap("Press enter to fold or unfold these steps.", width)
	}
	if row.node != nil {
		return valueChange(mask, []widget.Line{shell.AddressTitle(row.node.Subject).Truncate(width)}, row.node.Before, row.node.After, width)
	}
	root := row.group.Root
	lines := valueChange(mask, widget.Bold.Wrap(root.Sentence(), width), root.Before, root.After, width)
	if root.Commit != "" {
		lines = append(lines, widget.Accent.Wrap("git: "+root.Commit, width)...)
	}
	if !row.group.Certain {
		lines = append(lines, widget.Warning.Wrap("This is possible, not proven.", width)...)
	}
	return lines
}

// valueChange adds an old and a new value to the lines that name it.
func valueChange(mask display.Masker, lines []widget.Line, before, after cty.Value, width int) []widget.Line {
	const arrowAndIndent = 5
	if document := cause.Lines(mask, before, after); document != nil {
		return append(lines, widget.Diff(document, width)...)
	}
	values := cause.Values(before, after, width-arrowAndIndent)
	switch {
	case values == "":
		return lines
	case len(lines) == 1 && lines[0].Width()+2+display.Width(values) <= width:
		return []widget.Line{lines[0].Add(widget.Update, "  "+values)}
	case before == cty.NilVal || display.Width(values)+2 <= width:
		return append(lines, widget.Update.Line("  "+values))
	}
	old, now := display.Pair(before, after, width-arrowAndIndent)
	return append(lines, widget.Delete.Line("  - "+old), widget.Create.Line("  + "+now))
}

// adviceLines lists every piece of advice, and opens the chosen one.
func (v *whyView) adviceLines(width int) []widget.Line {
	var lines []widget.Line
	for i, advice := range v.offers() {
		if i != v.advice {
			lines = append(lines, widget.Hang(widget.Muted.Line("▸ "), widget.Plain, advice.Title, width)...)
			continue
		}
		lines = append(lines, widget.Hang(widget.Accent.Line("▾ "), widget.Accent|widget.Bold, advice.Title, width)...)
		lines = append(lines, widget.Hang(widget.Muted.Line("  Cost: "), widget.Plain, advice.Cost, width)...)
		if advice.HCL != "" {
			for _, line := range widget.Highlight(advice.HCL) {
				lines = append(lines, widget.Border.Line("  │ ").Join(line))
			}
			lines = append(lines, widget.Border.Line("  ╰ ").Add(widget.Muted, shell.KeyCopy.Label()+" copies this"))
		}
	}
	return lines
}

func (v *whyView) reachLines(width int) []widget.Line {
	a := v.shell.Analysis()
	node, ok := v.owner()
	if !ok {
		return widget.Muted.Wrap("Select a variable, a local or a resource.", width)
	}
	reached := changes.Reach(a, node)
	slices.SortStableFunc(reached, func(x, y changes.Reached) int { return min(1, len(y.Changes)) - min(1, len(x.Changes)) })
	lines := widget.Bold.Wrap(a.Text(node.String())+" affects "+display.Count(len(reached), "block"), width)
	for _, one := range reached {
		mark := widget.Plain.Line("")
		if len(one.Changes) > 0 {
			mark = shell.Sign(one.Changes[0])
		}
		lines = append(lines, widget.Spread(mark.Fit(4).Add(widget.Address, a.Text(one.Node.String())), widget.Muted.Line(display.Location(one.Range)), width))
	}
	return lines
}
