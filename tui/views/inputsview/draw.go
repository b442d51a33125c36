package inputsview

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/inspect/inputs"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

func (v *inputsView) Draw(c widget.Canvas) {
	s := v.shell
	if v.described == nil {
		s.Pane(c, &v.tree, widget.Bold.Line(display.Lit("Inputs")), nil)
		return
	}
	title := widget.Bold.Line(display.Format("Inputs of %s", v.moduleName(v.described.Module))).Join(s.Narrowing())
	note := widget.Muted.Line(display.Quantity(len(v.described.Inputs), "input"))
	if v.switches != nil {
		title = widget.Bold.Line(display.Lit("Variables that switch ")).Join(shell.AddressTitle(v.shell.Mask().Text(v.switches.block)), s.Narrowing())
		note = widget.Muted.Line(display.Format("of %s", v.moduleName(v.described.Module)))
	}
	if v.tree.Len() == 0 {
		if inside := s.Pane(c, &v.tree, title, nil); !s.DrawNoMatch(inside) {
			widget.Empty(inside, display.Lit("This configuration has no variables or outputs."), display.Lit("Declare a variable and save the file, and it shows here."))
		}
		return
	}
	list, details := c.Split(min(c.Width()/2, 84), min(v.tree.Len()+2, max(3, c.Height()/2)))
	const tallFrom = 30
	v.roomy = details.Height() >= tallFrom
	if v.roomy && v.whatIf.Active() {
		list = v.drawDifferences(list)
	}
	names := 0
	for _, input := range v.described.Inputs {
		names = max(names, display.Width(input.Name))
	}
	for _, output := range v.described.Outputs {
		names = max(names, display.Width(output.Name)+2)
	}
	inside := s.Pane(list, &v.tree, title, note)
	v.tree.Draw(inside, s.Focused() == &v.tree, func(node *widget.Node[inputRow], width int) widget.Line {
		indent := inside.Width() - 4 - width
		if indent < 0 { // The list asks for the whole name.
			return v.rowLine(node.Item, widget.Unbounded/2, width)
		}
		return v.rowLine(node.Item, min(max(names, 16), inside.Width()*2/5)-indent, width)
	})
	at := v.source.At()
	if v.roomy && at.Filename != "" {
		var source widget.Canvas
		details, source = details.CutTop(min(max(v.details.Len(details.Width()-2)+2, details.Height()/2), details.Height()-10))
		s.DrawSource(source, &v.source)
	}
	v.details.Draw(s.Pane(details, &v.details, widget.Bold.Line(v.rowTitle(v.current())), widget.Muted.Line(v.shell.Mask().Location(at))))
}

// drawDifferences lists the start of what the what-if does below the inputs, and returns what is left.
func (v *inputsView) drawDifferences(c widget.Canvas) widget.Canvas {
	const mostRows = 10
	w := v.whatIf
	differences := w.Differences()
	if len(differences) == 0 {
		return c
	}
	var lines []widget.Line
	for _, difference := range differences[:min(len(differences), mostRows)] {
		lines = append(lines, widget.Plain.Line(display.Lit(" ")).Join(shell.DifferenceLine(v.shell.Mask().Label(difference.Change()), difference)))
	}
	if hidden := len(differences) - mostRows; hidden > 0 {
		lines = append(lines, widget.Muted.Line(display.Format(" …and %s", display.Quantity(hidden, "other"))))
	}
	rest, box := c.CutTop(c.Height() - len(lines) - 2)
	box.OnClick(func(int, int) { v.shell.Open(shell.WhatIfKey) })
	widget.Frame(box, widget.Bold.Line(display.Lit("What-if")), nil, false).Lines(lines)
	return rest
}

func (v *inputsView) moduleName(module model.Module) display.Text {
	return cmp.Or(v.from.Masker().Text(module.String()), display.Lit("the root module"))
}

func (v *inputsView) rowTitle(row inputRow) display.Text {
	if row.module != nil {
		return v.moduleName(*row.module)
	}
	return v.shell.Mask().Text(row.id)
}

// typeColumn fits list(object).
const typeColumn = 12

func (v *inputsView) rowLine(row inputRow, names, width int) widget.Line {
	mask := v.shell.Mask()
	cells := func(name widget.Line, kind string, value, flag widget.Line) widget.Line {
		name = name.Fit(max(names, 8))
		return name.Join(widget.Spread(widget.Muted.Line(display.Format(" %s", mask.Text(kind))).Fit(typeColumn+1).
			Add(widget.Plain, display.Lit(" ")).Join(value), flag, width-name.Width()).Truncate(width - name.Width()))
	}
	switch {
	case row.module != nil && *row.module == v.described.Module.Parent():
		return widget.Accent.Line(display.Format("↑ %s", v.moduleName(*row.module)))
	case row.module != nil:
		return widget.Accent.Line(v.moduleName(*row.module))
	case row.output != nil:
		return cells(widget.Address.Line(mask.Name(row.output.Name)), "", widget.Plain.Line(mask.Short(row.output.Value, width)), nil)
	case row.input == nil:
		return widget.Bold.Line(mask.Text(row.id))
	case row.field != &row.input.Field:
		return cells(widget.Address.Line(mask.Name(row.field.Name)), row.field.Outline, fieldValue(mask, row.field, width), nil)
	}
	style := widget.Muted
	switch {
	case row.input.Unset() || row.input.Supposed():
		style = widget.Warning
	case row.input.Given:
		style = widget.Plain
	}
	return cells(widget.Address.Line(mask.Name(row.input.Name)), row.input.Outline, style.Line(inputValue(mask, row.input, width)), inputFlag(row.input))
}

func inputValue(mask display.Masker, input *inputs.Input, width int) display.Text {
	if input.Unset() || input.Value == cty.NilVal {
		return mask.Text(input.Spelled(width))
	}
	return mask.Short(input.Value, width)
}

func fieldValue(mask display.Masker, field *inputs.Field, width int) widget.Line {
	switch {
	case field.Value != cty.NilVal:
		return widget.Plain.Line(mask.Short(field.Value, width))
	case field.Required:
		return widget.Muted.Line(display.Lit("required"))
	}
	return widget.Muted.Line(display.Lit("optional"))
}

// inputFlag is the one word that matters most about an input.
func inputFlag(input *inputs.Input) widget.Line {
	switch {
	case input.Clashes():
		return widget.Failure.Line(display.Lit("conflict"))
	case input.Supposed():
		return widget.Warning.Line(display.Lit("what-if"))
	case input.Unused:
		return widget.Warning.Line(display.Lit("unused"))
	case input.Required:
		return widget.Muted.Line(display.Lit("required"))
	case input.Is("switch"):
		return widget.Accent.Line(display.Lit("switch"))
	}
	return nil
}

// valueText spells a value on one line if it fits, and otherwise on as many as a pane can be scrolled through.
func valueText(mask display.Masker, value cty.Value, width int) display.Text {
	const mostLines = 200
	if short := mask.Short(value, width); short.Width() < width-13 {
		return short
	}
	lines := mask.ValueLines(value)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], display.Lit("…"))
	}
	return display.Join(lines, "\n")
}

func (v *inputsView) detailLines(row inputRow, width int) []widget.Line {
	mask := v.shell.Mask()
	switch {
	case row.module != nil:
		return widget.Muted.Wrap(display.Lit("Press enter to see its inputs and outputs."), width)
	case row.output != nil:
		lines := shell.FactLines(display.Lit("Value"), widget.Plain, valueText(mask, row.output.Value, width), width)
		if row.output.Sensitive {
			lines = append(lines, widget.Warning.Line(display.Lit("Declared sensitive")))
		}
		return append(descriptionLines(mask, row.output.Description, width), lines...)
	case row.id == "Modules" && len(v.described.Inputs) == 0:
		return widget.Muted.Wrap(display.Lit("There are no variables here. Choose a module and press enter to see what it is given."), width)
	case row.input == nil:
		return widget.Muted.Wrap(display.Lit("Press enter to fold or unfold."), width)
	case row.field != &row.input.Field:
		return append(fieldLines(mask, row.field, nil, width), descriptionLines(mask, row.input.Description, width)...)
	}
	if v.switches != nil {
		answer := switchLines(mask, slices.DeleteFunc(slices.Clone(row.input.Switches), func(block inputs.Switch) bool { return !v.switches.concerns(block) }), width)
		return slices.Concat(descriptionLines(mask, row.input.Description, width), answer, inputLines(mask, row.input, width), othersLine(mask, row.input, v.switches, width))
	}
	return slices.Concat(descriptionLines(mask, row.input.Description, width), inputLines(mask, row.input, width), controlLines(mask, row.input, width))
}

func descriptionLines(mask display.Masker, description string, width int) []widget.Line {
	if description == "" {
		return nil
	}
	return widget.Plain.Wrap(mask.Block(description), width)
}

func fieldLines(mask display.Masker, field *inputs.Field, flags []display.Text, width int) []widget.Line {
	kind := []string{field.Outline, "required"}
	if !field.Required {
		kind[1] = "default " + display.Short(field.Default, width)
	}
	lines := shell.FactLines(display.Lit("Type"), widget.Plain, display.Join(append(mask.Texts(kind), flags...), " · "), width)
	if field.Value != cty.NilVal {
		lines = append(lines, shell.FactLines(display.Lit("Value"), widget.Bold, valueText(mask, field.Value, width), width)...)
	}
	return lines
}

func inputLines(mask display.Masker, input *inputs.Input, width int) []widget.Line {
	field, flags := input.Field, []display.Text(nil)
	if input.Sensitive {
		flags = []display.Text{display.Lit("sensitive")}
	}
	unset := []widget.Line(nil)
	if input.Unset() {
		field.Value, unset = cty.NilVal, shell.FactLines(display.Lit("Value"), widget.Warning, display.Lit("not set, so all that reads it is unknown"), width)
	}
	lines := slices.Concat(fieldLines(mask, &field, flags, width), unset, shell.FactLines(display.Lit("From"), widget.Plain, mask.Block(input.Origin), width))
	for _, hop := range input.From {
		lines = append(lines, shell.FactLines(display.Text{}, widget.Plain, display.Format("from %s (%s)", mask.Text(hop.Label), mask.Text(hop.Place())), width)...)
	}
	for _, conflict := range input.Conflicts {
		style := widget.Plain
		if conflict.BothSet {
			style = widget.Failure | widget.Bold
		}
		lines = append(lines, shell.FactLines(display.Lit("Conflicts"), style, display.Format("with %s", mask.Block(conflict.Words())), width)...)
	}
	return lines
}

func switchLines(mask display.Masker, blocks []inputs.Switch, width int) (lines []widget.Line) {
	label := display.Lit("Switches")
	for _, block := range blocks {
		lines = append(lines, shell.FactLines(label, widget.Plain, display.Format("%s: %s", mask.Block(block.Address), mask.Block(block.State())), width)...)
		lines, label = append(lines, shell.FactLines(display.Text{}, widget.Muted, display.Format("  %s", mask.Block(block.Rule())), width)...), display.Text{}
	}
	return lines
}

// othersLine names what else an input switches, beyond what was asked about.
func othersLine(mask display.Masker, input *inputs.Input, asked *switches, width int) []widget.Line {
	var others []string
	for _, block := range input.Switches {
		if !asked.concerns(block) {
			others = append(others, block.Address)
		}
	}
	return shell.FactLines(display.Lit("Switches too"), widget.Warning, display.Listed(mask.Texts(others), 6), width)
}

// controlLines says what an input switches and affects.
func controlLines(mask display.Masker, input *inputs.Input, width int) []widget.Line {
	if input.Unused {
		return shell.FactLines(display.Lit("Unused"), widget.Warning, display.Lit("no resource, module, provider or output reads it"), width)
	}
	lines := switchLines(mask, input.Switches, width)
	var direct []display.Text
	var indirect, off []string
	for _, use := range input.Unswitched() {
		switch {
		case use.Off:
			off = append(off, use.Address)
		case use.Arguments == nil:
			indirect = append(indirect, use.Address)
		default:
			direct = append(direct, display.Format("%s: %s", mask.Block(use.Address), display.Join(mask.Texts(use.Arguments), ", ")))
		}
	}
	return slices.Concat(lines,
		shell.FactLines(display.Lit("Affects"), widget.Plain, display.Join(direct, "\n"), width),
		shell.FactLines(display.Lit("Indirectly"), widget.Plain, display.Join(mask.Texts(indirect), "\n"), width),
		shell.FactLines(display.Lit("Outputs"), widget.Plain, display.Listed(mask.Texts(input.Outputs), 6), width),
		shell.FactLines(display.Lit("If turned on"), widget.Muted, display.Join(mask.Texts(off), "\n"), width))
}
