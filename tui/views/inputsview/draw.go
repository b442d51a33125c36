package inputsview

import (
	"cmp"
	"slices"
	"strings"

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
		s.Pane(c, &v.tree, widget.Bold.Line("Inputs"), nil)
		return
	}
	title := widget.Bold.Line("Inputs of " + v.moduleName(v.described.Module)).Join(s.Narrowing())
	note := widget.Muted.Line(display.Count(len(v.described.Inputs), "input"))
	if v.switches != nil {
		title = widget.Bold.Line("Variables that switch ").Join(shell.AddressTitle(v.switches.block), s.Narrowing())
		note = widget.Muted.Line("of " + v.moduleName(v.described.Module))
	}
	if v.tree.Len() == 0 {
		if inside := s.Pane(c, &v.tree, title, nil); !s.DrawNoMatch(inside) {
			widget.Empty(inside, "This configuration has no variables or outputs.", "Declare a variable and save the file, and it shows here.")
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
	v.details.Draw(s.Pane(details, &v.details, widget.Bold.Line(v.rowTitle(v.current())), widget.Muted.Line(display.Location(at))))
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
		lines = append(lines, widget.Plain.Line(" ").Join(w.DifferenceLine(difference)))
	}
	if hidden := len(differences) - mostRows; hidden > 0 {
		lines = append(lines, widget.Muted.Line(" …and "+display.Count(hidden, "other")))
	}
	rest, box := c.CutTop(c.Height() - len(lines) - 2)
	box.OnClick(func(int, int) { v.shell.Open(shell.WhatIfKey) })
	widget.Frame(box, widget.Bold.Line("What-if"), nil, false).Lines(lines)
	return rest
}

func (v *inputsView) moduleName(module model.Module) string {
	return cmp.Or(v.from.Text(module.String()), "the root module")
}

func (v *inputsView) rowTitle(row inputRow) string {
	if row.module != nil {
		return v.moduleName(*row.module)
	}
	return row.id
}

// typeColumn fits list(object).
const typeColumn = 12

func (v *inputsView) rowLine(row inputRow, names, width int) widget.Line {
	cells := func(name widget.Line, kind string, value, flag widget.Line) widget.Line {
		name = name.Fit(max(names, 8))
		return name.Join(widget.Spread(widget.Muted.Line(" "+kind).Fit(typeColumn+1).Add(widget.Plain, " ").Join(value), flag, width-name.Width()).Truncate(width - name.Width()))
	}
	switch {
	case row.module != nil && *row.module == v.described.Module.Parent():
		return widget.Accent.Line("↑ " + v.moduleName(*row.module))
	case row.module != nil:
		return widget.Accent.Line(v.moduleName(*row.module))
	case row.output != nil:
		return cells(widget.Address.Line(row.output.Name), "", widget.Plain.Line(display.Short(row.output.Value, width)), nil)
	case row.input == nil:
		return widget.Bold.Line(row.id)
	case row.field != &row.input.Field:
		return cells(widget.Address.Line(row.field.Name), row.field.Outline, fieldValue(row.field, width), nil)
	}
	style := widget.Muted
	switch {
	case row.input.Unset() || row.input.Supposed():
		style = widget.Warning
	case row.input.Given:
		style = widget.Plain
	}
	return cells(widget.Address.Line(row.input.Name), row.input.Outline, style.Line(row.input.Spelled(width)), inputFlag(row.input))
}

func fieldValue(field *inputs.Field, width int) widget.Line {
	switch {
	case field.Value != cty.NilVal:
		return widget.Plain.Line(display.Short(field.Value, width))
	case field.Required:
		return widget.Muted.Line("required")
	}
	return widget.Muted.Line("optional")
}

// inputFlag is the one word that matters most about an input.
func inputFlag(input *inputs.Input) widget.Line {
	switch {
	case input.Clashes():
		return widget.Failure.Line("conflict")
	case input.Supposed():
		return widget.Warning.Line("what-if")
	case input.Unused:
		return widget.Warning.Line("unused")
	case input.Required:
		return widget.Muted.Line("required")
	case input.Is("switch"):
		return widget.Accent.Line("switch")
	}
	return nil
}

// valueText spells a value on one line if it fits, and otherwise on as many as a pane can be scrolled through.
func valueText(value cty.Value, width int) string {
	const mostLines = 200
	if short := display.Short(value, width); display.Width(short) < width-13 {
		return short
	}
	lines := display.Lines(value)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], "…")
	}
	return strings.Join(lines, "\n")
}

func (v *inputsView) detailLines(row inputRow, width int) []widget.Line {
	switch {
	case row.module != nil:
		return widget.Muted.Wrap("Press enter to see its inputs and outputs.", width)
	case row.output != nil:
		lines := shell.FactLines("Value", widget.Plain, valueText(row.output.Value, width), width)
		if row.output.Sensitive {
			lines = append(lines, widget.Warning.Line("Declared sensitive"))
		}
		return append(descriptionLines(row.output.Description, width), lines...)
	case row.id == "Modules" && len(v.described.Inputs) == 0:
		return widget.Muted.Wrap("There are no variables here. Choose a module and press enter to see what it is given.", width)
	case row.input == nil:
		return widget.Muted.Wrap("Press enter to fold or unfold.", width)
	case row.field != &row.input.Field:
		return append(fieldLines(row.field, nil, width), descriptionLines(row.input.Description, width)...)
	}
	if v.switches != nil {
		answer := switchLines(slices.DeleteFunc(slices.Clone(row.input.Switches), func(block inputs.Switch) bool { return !v.switches.concerns(block) }), width)
		return slices.Concat(descriptionLines(row.input.Description, width), answer, inputLines(row.input, width), othersLine(row.input, v.switches, width))
	}
	return slices.Concat(descriptionLines(row.input.Description, width), inputLines(row.input, width), controlLines(row.input, width))
}

func descriptionLines(description string, width int) []widget.Line {
	if description == "" {
		return nil
	}
	return widget.Plain.Wrap(description, width)
}

func fieldLines(field *inputs.Field, flags []string, width int) []widget.Line {
	kind := []string{field.Outline, "required"}
	if !field.Required {
		kind[1] = "default " + display.Short(field.Default, width)
	}
	lines := shell.FactLines("Type", widget.Plain, strings.Join(append(kind, flags...), " · "), width)
	if field.Value != cty.NilVal {
		lines = append(lines, shell.FactLines("Value", widget.Bold, valueText(field.Value, width), width)...)
	}
	return lines
}

func inputLines(input *inputs.Input, width int) []widget.Line {
	field, flags := input.Field, []string(nil)
	if input.Sensitive {
		flags = []string{"sensitive"}
	}
	unset := []widget.Line(nil)
	if input.Unset() {
		field.Value, unset = cty.NilVal, shell.FactLines("Value", widget.Warning, "not set, so all that reads it is unknown", width)
	}
	lines := slices.Concat(fieldLines(&field, flags, width), unset, shell.FactLines("From", widget.Plain, input.Origin, width))
	for _, conflict := range input.Conflicts {
		style := widget.Plain
		if conflict.BothSet {
			style = widget.Failure | widget.Bold
		}
		lines = append(lines, shell.FactLines("Conflicts", style, "with "+conflict.Words(), width)...)
	}
	return lines
}

func switchLines(blocks []inputs.Switch, width int) (lines []widget.Line) {
	label := "Switches"
	for _, block := range blocks {
		lines = append(lines, shell.FactLines(label, widget.Plain, block.Address+": "+block.State(), width)...)
		lines, label = append(lines, shell.FactLines("", widget.Muted, "  "+block.Rule(), width)...), ""
	}
	return lines
}

// othersLine names what else an input switches, beyond what was asked about.
func othersLine(input *inputs.Input, asked *switches, width int) []widget.Line {
	var others []string
	for _, block := range input.Switches {
		if !asked.concerns(block) {
			others = append(others, block.Address)
		}
	}
	return shell.FactLines("Switches too", widget.Warning, display.List(others, 6), width)
}

// controlLines says what an input switches and affects.
func controlLines(input *inputs.Input, width int) []widget.Line {
	if input.Unused {
		return shell.FactLines("Unused", widget.Warning, "no resource, module, provider or output reads it", width)
	}
	lines := switchLines(input.Switches, width)
	var direct, indirect, off []string
	for _, use := range input.Unswitched() {
		switch {
		case use.Off:
			off = append(off, use.Address)
		case use.Arguments == nil:
			indirect = append(indirect, use.Address)
		default:
			direct = append(direct, use.Address+": "+strings.Join(use.Arguments, ", "))
		}
	}
	return slices.Concat(lines,
		shell.FactLines("Affects", widget.Plain, strings.Join(direct, "\n"), width),
		shell.FactLines("Indirectly", widget.Plain, strings.Join(indirect, "\n"), width),
		shell.FactLines("Outputs", widget.Plain, display.List(input.Outputs, 6), width),
		shell.FactLines("If turned on", widget.Muted, strings.Join(off, "\n"), width))
}
