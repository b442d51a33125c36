package report

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/inputs"
)

func InputsTitle(a *analysis.Analysis, described *inputs.Interface) display.Text {
	parts := []display.Text{a.Masker().Text(a.Name)}
	if !described.Module.IsRoot() {
		parts = append(parts, a.Masker().Text(described.Module.String()))
	}
	if described.Absent {
		parts = append(parts, display.Lit("switched off"))
	}
	counts, tally := display.Quantity(len(described.Inputs), "input"), map[string]int{}
	for _, input := range described.Inputs {
		for _, flag := range input.Flags() {
			tally[flag]++
		}
	}
	for _, kind := range inputs.InputFilters {
		if tally[kind] > 0 {
			counts = display.Format("%s, %s %s", counts, display.Int(tally[kind]), public.Text(strings.Replace(kind, "conflict", "in conflict", 1)))
		}
	}
	return display.Join(append(parts, counts, display.Quantity(len(described.Outputs), "output")), " · ")
}

// inputsWidth is where prose is wrapped and values are cut.
const inputsWidth = 100

func InputsText(out *Output, mask display.Masker, title display.Text, described *inputs.Interface) {
	out.Line(title.Bold())
	for _, input := range described.Inputs {
		out.Line(blank, display.Format("%s  %s", mask.Name(input.Name).Bold(), display.Join(append([]display.Text{mask.Name(input.Outline)}, public.Texts(input.Flags())...), " · ")))
		printProse(out, twoSpaces, mask.Block(input.Description))
		value := inputValue(mask, input, inputsWidth-40)
		if input.Origin != "" {
			value = display.Format("%s  %s", value, display.Format("(%s)", mask.Text(input.Origin)).Faint())
		}
		printFacts(out, display.Lit("value"), value)
		var way [][]display.Text
		for _, hop := range input.From {
			way = append(way, []display.Text{mask.Text(hop.Label), mask.Text(hop.Place()).Faint()})
		}
		printFacts(out, display.Lit("from"), display.Columns(way)...)
		if input.Given && !input.Required {
			printFacts(out, display.Lit("default"), mask.Short(input.Default, inputsWidth-20))
		}
		printFacts(out, display.Lit("fields"), display.Columns(fieldRows(mask, input))...)
		printFacts(out, display.Lit("switches"), display.Columns(switchRows(mask, input))...)
		direct, indirect := reachRows(mask, input)
		printFacts(out, display.Lit("reaches"), display.Columns(direct)...)
		printProse(out, factLabel(display.Lit("then")), display.Listed(indirect, 6))
		printProse(out, factLabel(display.Lit("outputs")), display.Listed(each(input.Outputs, mask.Name), 2))
		for _, conflict := range input.Conflicts {
			printFacts(out, display.Lit("conflicts"), display.Format("with %s", mask.Text(conflict.Words())))
		}
	}
	if len(described.Outputs) > 0 {
		out.Line(blank, display.Lit("Outputs").Bold())
	}
	for _, output := range described.Outputs {
		name := mask.Name(output.Name).Bold()
		if output.Sensitive {
			name = display.Format("%s  sensitive", name)
		}
		out.Line(blank, name)
		printProse(out, twoSpaces, mask.Block(output.Description))
		printFacts(out, display.Lit("value"), mask.Short(output.Value, inputsWidth-20))
	}
}

func factLabel(label display.Text) display.Text { return display.Format("  %-11s", label) }

func printFacts(out *Output, label display.Text, lines ...display.Text) {
	for _, line := range lines {
		out.Line(display.Concat(factLabel(label), line))
		label = blank
	}
}

func printProse(out *Output, prefix, text display.Text) {
	if !text.IsZero() {
		out.Line(hanging(prefix, text, plain)...)
	}
}

func fieldRows(mask display.Masker, input *inputs.Input) [][]display.Text {
	return each(input.Nested(), func(field *inputs.Field) []display.Text {
		row := []display.Text{mask.Text(strings.TrimPrefix(field.Path, input.Name)), mask.Name(field.Outline), display.Lit("required"), blank}
		if !field.Required {
			row[2] = display.Format("default %s", mask.Short(field.Default, 24))
		}
		if field.Value != cty.NilVal && field.Fields == nil {
			row[3] = display.Format("= %s", mask.Short(field.Value, 32))
		}
		return row
	})
}

func switchRows(mask display.Masker, input *inputs.Input) [][]display.Text {
	return each(input.Switches, func(block inputs.Switch) []display.Text {
		return []display.Text{mask.Text(block.Address), public.Text(block.State()), mask.Text(block.Rule()).Truncate(80)}
	})
}

// reachRows leaves out the blocks that are listed as switched already.
func reachRows(mask display.Masker, input *inputs.Input) (direct [][]display.Text, indirect []display.Text) {
	for _, reach := range input.Unswitched() {
		if reach.Arguments == nil {
			indirect = append(indirect, mask.Text(reach.Address))
		} else {
			direct = append(direct, []display.Text{mask.Text(reach.Address), display.Join(each(reach.Arguments, mask.Name), ", ").Truncate(inputsWidth / 2)})
		}
	}
	return direct, indirect
}

func inputValue(mask display.Masker, input *inputs.Input, width int) display.Text {
	if input.Unset() || input.Value == cty.NilVal {
		return mask.Text(input.Spelled(width))
	}
	return mask.Short(input.Value, width)
}
