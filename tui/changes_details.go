package tui

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

func (v *changesView) detailLines(node *changeNode, width int) []widget.Line {
	row, a := node.Item, v.shell.analysis
	switch row.kind {
	case objectRow:
		return paragraphs(append(v.summary(row, width), v.shell.provisionersThatRun(row.change, width)...), v.diff(row.change, width))
	case outputRow:
		wrap := func(value model.Lazy) cty.Value {
			return cty.ObjectVal(map[string]cty.Value{row.output.Name: a.Secrets.Mask(value.Get())})
		}
		return widget.Diff(display.Diff(wrap(row.output.Before), wrap(row.output.After), nil, false), width)
	case placeholderRow:
		call := a.Config.Call(row.Module)
		return paragraphs(
			widget.Warning.Wrap(a.Text("It is "+call.Missing+". "+call.Remedy), width),
			widget.Hang(widget.Muted.Line("source = "), widget.Plain, a.Text(call.Source), width),
		)
	case extraRow:
		return paragraphs(widget.Bold.Wrap(row.extra.Kind.Title(), width), widget.Plain.Wrap(row.extra.Detail, width))
	case sectionRow:
		return widget.Plain.Wrap(sections[row.section].about, width)
	}
	var counts []widget.Line
	for k, count := range row.totals {
		if count > 0 {
			counts = append(counts, kinds[k].style.Line(kinds[k].sign).Fit(4).Add(widget.Plain, kinds[k].verb+" ").Add(widget.Muted, times(count)))
		}
	}
	for len(node.Children) > 0 {
		node = node.Children[0]
	}
	first := append(widget.Muted.Wrap("The first is "+a.Label(node.Item.change), width), v.detailLines(node, width)...)
	return paragraphs(counts, first)
}

func (v *changesView) summary(row changeRow, width int) []widget.Line {
	change, a := row.change, v.shell.analysis
	style := kinds[kindOf(change)].style | widget.Bold
	if row.section == driftSection || row.section == otherDriftSection {
		return style.Wrap(outcome(change)+" outside Terraform", width)
	}
	headline := outcome(change)
	if cause := v.shell.because(change); cause != "" {
		headline += cause
	} else if change.Reason != "" {
		headline += " because " + a.Text(change.Reason.Words())
	}
	lines := style.Wrap(headline, width)
	add := func(applies bool, style widget.Style, text string) {
		if applies {
			lines = append(lines, style.Wrap(text, width)...)
		}
	}
	if change.MovedFrom != nil {
		add(true, widget.Read, "Moved from "+a.Address(*change.MovedFrom))
	}
	add(change.Actions.CreatesFirst(), widget.Plain, "The new object is created before the old one goes.")
	add(change.Importing, widget.Read, "An existing object is imported into the state.")
	add(change.Deposed != "", widget.Plain, "An earlier create-first replacement left this object behind.")
	add(change.Address.Key == model.AnyKey, widget.Warning, "This stands for all of the block's instances: how many is not known.")
	add(!change.Certain(), widget.Warning, "Not certain: "+a.Text(change.Doubt))
	return lines
}

var outcomes = [kindCount]string{
	unchanged: "No change", imported: "No change", moved: "No change", replaced: "Replaced", deleted: "Deleted",
	perhapsReplaced: "Update or replace", updated: "Updated in place", created: "Created", read: "Read during apply",
	forgotten: "Forgotten (left running, but no longer managed)",
}

func outcome(change *model.Change) string {
	if change.Quiet() && change.Could != 0 {
		return "It may or may not change"
	}
	if words := outcomes[kindOf(change)]; words != "" {
		return words
	}
	return "Action: " + change.Actions.Verb()
}

func (v *changesView) diff(change *model.Change, width int) []widget.Line {
	all := v.showUnchanged || change.Actions.Is(model.NoOp) || change.Actions.Is(model.Forget)
	return widget.Diff(forcingFirst(v.shell.analysis.Diff(change, all)), width)
}

// forcingFirst puts what forces replacement at the top, where a short pane shows it, and what merely becomes unknown
// at the bottom. A document stays with its attribute.
func forcingFirst(diff []display.DiffLine) []display.DiffLine {
	var forcing, edited, unknown []display.DiffLine
	group := &edited
	for _, line := range diff {
		switch {
		case line.Depth > 0:
		case line.Forces:
			group = &forcing
		case line.Kind == display.Note || strings.HasSuffix(line.Text, display.Unknown):
			group = &unknown
		default:
			group = &edited
		}
		*group = append(*group, line)
	}
	return slices.Concat(forcing, edited, unknown)
}

// showDeclaration shows a place, and marks the arguments of a resource that force replacement:
// those that do in the change, which may be nil, and those that the catalog says would.
func (s *shell) showDeclaration(source *widget.Source, at hcl.Range, resource model.Resource, change *model.Change) {
	marks := map[int]widget.Mark{}
	if block := s.analysis.Config.Resource(resource); block != nil {
		schema := s.analysis.Schema(resource)
		mark := func(name string, where hcl.Range) {
			switch {
			case where.Filename != at.Filename:
			case change != nil && slices.ContainsFunc(change.ReplacePaths, model.Attribute(name).Overlaps):
				marks[where.Start.Line] = widget.Mark{Text: "forces replacement", Style: widget.Replace | widget.Bold}
			case schema != nil && schema.Fields[name] != nil && schema.Fields[name].Replace == catalog.Forces:
				marks[where.Start.Line] = widget.Mark{Text: "replaces if changed", Style: widget.Muted}
			}
		}
		for _, attribute := range block.Body.Attributes {
			mark(attribute.Name, attribute.Range)
		}
		for _, nested := range block.Body.Blocks {
			mark(nested.Type, nested.Range)
		}
	}
	source.Show(s.analysis.Source(at.Filename), at, marks)
}
