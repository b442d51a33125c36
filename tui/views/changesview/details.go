package changesview

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/inspect/access"
	"planwalk/inspect/schedule"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

func (v *changesView) detailLines(node *changeNode, width int) []widget.Line {
	mask := v.shell.Mask()
	row, a := node.Item, v.shell.Analysis()
	switch row.kind {
	case objectRow:
		return shell.Paragraphs(append(v.summary(row, width), provisionersThatRun(v.shell, row.change, width)...), v.accessLines(row, width), v.diff(row.change, width))
	case outputRow:
		wrap := func(value model.Lazy) cty.Value {
			return cty.ObjectVal(map[string]cty.Value{row.output.Name: value.Get()})
		}
		return widget.Diff(mask.Diff(wrap(row.output.Before), wrap(row.output.After), nil, false), width)
	case placeholderRow:
		call := a.Config.Call(row.Module)
		return shell.Paragraphs(
			widget.Warning.Wrap(mask.Text("It is "+call.Missing.String()+". "+call.Remedy), width),
			widget.Hang(widget.Muted.Line(display.Lit("source = ")), widget.Plain, mask.Text(call.Source), width),
		)
	case extraRow:
		return shell.Paragraphs(widget.Bold.Wrap(mask.Block(row.extra.Kind.Title()), width), widget.Plain.Wrap(mask.Block(row.extra.Detail), width))
	case sectionRow:
		return widget.Plain.Wrap(sections[row.section].about, width)
	}
	var counts []widget.Line
	for _, share := range row.totals.Shares() {
		counts = append(counts, shell.Styles[share.Kind].Line(share.Sign).Fit(4).
			Add(widget.Plain, display.Format("%s ", mask.Text(share.Kind.Verb()))).Add(widget.Muted, times(share.Count)))
	}
	for len(node.Children) > 0 {
		node = node.Children[0]
	}
	first := append(widget.Muted.Wrap(display.Format("The first is %s", mask.Label(node.Item.change)), width), v.detailLines(node, width)...)
	return shell.Paragraphs(counts, first)
}

func (v *changesView) summary(row changeRow, width int) []widget.Line {
	change, a := row.change, v.shell.Analysis()
	style := shell.Styles[display.KindOf(change)] | widget.Bold
	if row.section == driftSection || row.section == otherDriftSection {
		lines := style.Wrap(display.Format("%s outside Terraform", outcome(v.shell.Mask(), change)), width)
		for _, object := range a.Drift() {
			if object.Change == change && !object.Deleted() {
				lines = append(lines, widget.Plain.Wrap(display.Join(a.DriftWords(object, nil), "\n"), width)...)
			}
		}
		return lines
	}
	headline := outcome(v.shell.Mask(), change)
	if cause := v.tracer.Because(change); !cause.IsZero() {
		headline = display.Concat(headline, cause)
	} else if change.Reason != "" {
		headline = display.Format("%s because %s", headline, a.Masker().Text(change.Reason.Words()))
	}
	lines := style.Wrap(headline, width)
	add := func(applies bool, style widget.Style, text display.Text) {
		if applies {
			lines = append(lines, style.Wrap(text, width)...)
		}
	}
	if change.MovedFrom != nil {
		add(true, widget.Read, display.Format("Moved from %s", a.Masker().Address(*change.MovedFrom)))
	}
	add(change.Actions.CreatesFirst(), widget.Plain, display.Lit("The new object is created before the old one goes."))
	add(change.Importing, widget.Read, display.Lit("An existing object is imported into the state."))
	add(change.Deposed != "", widget.Plain, display.Lit("An earlier create-first replacement left this object behind."))
	add(change.Address.Key == model.AnyKey, widget.Warning, display.Lit("This stands for all of the block's instances: how many is not known."))
	add(!change.Certain(), widget.Warning, display.Format("Not certain: %s", a.Masker().Text(change.Doubt)))
	return lines
}

// accessLines says who gains or loses access by an object's change, or by its drift.
func (v *changesView) accessLines(row changeRow, width int) (lines []widget.Line) {
	a, mask, drifted := v.shell.Analysis(), v.shell.Mask(), row.section == driftSection || row.section == otherDriftSection
	if !access.Concerns(row.change.Address) {
		return nil
	}
	if v.accessOf != a.Plan {
		v.access, v.accessOf = access.Of(a), a.Plan
	}
	own := v.access.Only(func(address model.Instance) bool { return address == row.change.Address })
	for _, line := range access.Lines(own.Grants) {
		style, words := widget.Plain, line.Words(mask)
		if line.Wide && line.Gained {
			style, words = widget.Warning, display.Format("Wide: %s", words)
		}
		if line.Drift == drifted {
			lines = append(lines, widget.Hang(style.Line(display.Format("%s ", line.Sign())), style, words, width)...)
		}
	}
	if len(own.Gaps) > 0 && !drifted {
		lines = append(lines, widget.Warning.Wrap(mask.Text(own.Gaps[0].Detail).Capitalized(), width)...)
	}
	return lines
}

var outcomes = [display.ChangeKinds]display.Text{
	display.NoChange: display.Lit("No change"), display.Imported: display.Lit("No change"),
	display.Moved: display.Lit("No change"), display.Replaced: display.Lit("Replaced"), display.Deleted: display.Lit("Deleted"),
	display.PerhapsReplaced: display.Lit("Update or replace"), display.Updated: display.Lit("Updated in place"),
	display.Created: display.Lit("Created"), display.Read: display.Lit("Read during apply"),
	display.Forgotten: display.Lit("Forgotten (left running, but no longer managed)"),
}

func outcome(mask display.Masker, change *model.Change) display.Text {
	if change.Quiet() && change.Could != 0 {
		return display.Lit("It is not known whether it changes")
	}
	if words := outcomes[display.KindOf(change)]; !words.IsZero() {
		return words
	}
	return display.Format("Action: %s", mask.Block(change.Actions.Verb()))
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
	var onDestroy, onCreate []display.Text
	doubt := display.Text{}
	for _, op := range schedule.ProvisionedOperations(s.Analysis(), change) {
		for i, p := range op.Provisioners {
			name := display.Format("%s %s", display.Int(i+1), s.Mask().Name(p.Type))
			if p.Runs && !p.Certain {
				doubt = display.Lit(", if none has when = destroy")
			}
			if p.Runs && op.Action == model.Delete {
				onDestroy = append(onDestroy, name)
			} else if p.Runs {
				onCreate = append(onCreate, name)
			}
		}
	}
	list := func(occasion display.Text, names []display.Text) []widget.Line {
		if len(names) == 0 {
			return nil
		}
		return widget.Hang(widget.Warning.Line(display.Format("Provisioners that run%s:  ", occasion)), widget.Plain, display.Concat(display.Join(names, ", "), doubt), width)
	}
	again := display.Text{}
	if change.Actions.Replaces() {
		again = display.Lit(" again")
	}
	return append(list(display.Lit(" on destroy"), onDestroy), list(again, onCreate)...)
}
