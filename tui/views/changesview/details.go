package changesview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/inspect/schedule"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

func (v *changesView) detailLines(node *changeNode, width int) []widget.Line {
	row, a := node.Item, v.shell.Analysis()
	switch row.kind {
	case objectRow:
		return shell.Paragraphs(append(v.summary(row, width), provisionersThatRun(v.shell, row.change, width)...), v.diff(row.change, width))
	case outputRow:
		wrap := func(value model.Lazy) cty.Value {
			return cty.ObjectVal(map[string]cty.Value{row.output.Name: value.Get()})
		}
		return widget.Diff(a.Masker().Diff(wrap(row.output.Before), wrap(row.output.After), nil, false), width)
	case placeholderRow:
		call := a.Config.Call(row.Module)
		return shell.Paragraphs(
			widget.Warning.Wrap(a.Text("It is "+call.Missing+". "+call.Remedy), width),
			widget.Hang(widget.Muted.Line("source = "), widget.Plain, a.Text(call.Source), width),
		)
	case extraRow:
		return shell.Paragraphs(widget.Bold.Wrap(row.extra.Kind.Title(), width), widget.Plain.Wrap(row.extra.Detail, width))
	case sectionRow:
		return widget.Plain.Wrap(sections[row.section].about, width)
	}
	var counts []widget.Line
	for _, share := range row.totals.Shares() {
		counts = append(counts, shell.Styles[share.Kind].Line(share.Sign).Fit(4).Add(widget.Plain, share.Kind.Verb()+" ").Add(widget.Muted, times(share.Count)))
	}
	for len(node.Children) > 0 {
		node = node.Children[0]
	}
	first := append(widget.Muted.Wrap("The first is "+a.Label(node.Item.change), width), v.detailLines(node, width)...)
	return shell.Paragraphs(counts, first)
}

func (v *changesView) summary(row changeRow, width int) []widget.Line {
	change, a := row.change, v.shell.Analysis()
	style := shell.Styles[display.KindOf(change)] | widget.Bold
	if row.section == driftSection || row.section == otherDriftSection {
		return style.Wrap(outcome(change)+" outside Terraform", width)
	}
	headline := outcome(change)
	if cause := v.tracer.Because(change); cause != "" {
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

var outcomes = [display.ChangeKinds]string{
	display.NoChange: "No change", display.Imported: "No change", display.Moved: "No change", display.Replaced: "Replaced", display.Deleted: "Deleted",
	display.PerhapsReplaced: "Update or replace", display.Updated: "Updated in place", display.Created: "Created", display.Read: "Read during apply",
	display.Forgotten: "Forgotten (left running, but no longer managed)",
}

func outcome(change *model.Change) string {
	if change.Quiet() && change.Could != 0 {
		return "It may or may not change"
	}
	if words := outcomes[display.KindOf(change)]; words != "" {
		return words
	}
	return "Action: " + change.Actions.Verb()
}

func (v *changesView) diff(change *model.Change, width int) []widget.Line {
	all := v.showUnchanged || change.Actions.Is(model.NoOp) || change.Actions.Is(model.Forget)
	return widget.Diff(forcingFirst(v.shell.Analysis().Diff(change, all)), width)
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
		case line.Kind == display.Note || line.Unknown:
			group = &unknown
		default:
			group = &edited
		}
		*group = append(*group, line)
	}
	return slices.Concat(forcing, edited, unknown)
}

// provisionersThatRun names the provisioners that a change sets off, for the Changes view.
func provisionersThatRun(s shell.Host, change *model.Change, width int) []widget.Line {
	var onDestroy, onCreate []string
	doubt := ""
	for _, op := range schedule.ProvisionedOperations(s.Analysis(), change) {
		for i, p := range op.Provisioners {
			name := fmt.Sprintf("%d %s", i+1, s.Analysis().Text(p.Type))
			if p.Runs && !p.Certain {
				doubt = ", if none has when = destroy"
			}
			if p.Runs && op.Action == model.Delete {
				onDestroy = append(onDestroy, name)
			} else if p.Runs {
				onCreate = append(onCreate, name)
			}
		}
	}
	list := func(occasion string, names []string) []widget.Line {
		if len(names) == 0 {
			return nil
		}
		return widget.Hang(widget.Warning.Line("Provisioners that run"+occasion+":  "), widget.Plain, strings.Join(names, ", ")+doubt, width)
	}
	again := ""
	if change.Actions.Replaces() {
		again = " again"
	}
	return append(list(" on destroy", onDestroy), list(again, onCreate)...)
}
