package report

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/inputs"
)

func InputsTitle(a *analysis.Analysis, described *inputs.Interface) string {
	parts := []string{a.Text(a.Name)}
	if !described.Module.IsRoot() {
		parts = append(parts, a.Text(described.Module.String()))
	}
	if described.Absent {
		parts = append(parts, "switched off")
	}
	counts, tally := display.Count(len(described.Inputs), "input"), map[string]int{}
	for _, input := range described.Inputs {
		for _, flag := range input.Flags() {
			tally[flag]++
		}
	}
	for _, kind := range inputs.InputFilters {
		if tally[kind] > 0 {
			counts += fmt.Sprintf(", %d %s", tally[kind], strings.Replace(kind, "conflict", "in conflict", 1))
		}
	}
	return strings.Join(append(parts, counts, display.Count(len(described.Outputs), "output")), " · ")
}

// inputsWidth is where prose is wrapped and values are cut.
const inputsWidth = 100

func InputsText(out *Output, title string, described *inputs.Interface) {
	out.Line(out.Bold(title))
	for _, input := range described.Inputs {
		out.Line("", out.Bold(input.Name)+"  "+strings.Join(append([]string{input.Outline}, input.Flags()...), " · "))
		printProse(out, "  ", input.Description)
		value := input.Spelled(inputsWidth - 40)
		if input.Origin != "" {
			value += "  " + out.Faint("("+input.Origin+")")
		}
		out.Line(factLabel("value") + value)
		if input.Given && !input.Required {
			out.Line(factLabel("default") + display.Short(input.Default, inputsWidth-20))
		}
		printFacts(out, "fields", fieldRows(input))
		printFacts(out, "switches", switchRows(input))
		direct, indirect := reachRows(input)
		printFacts(out, "reaches", direct)
		printProse(out, factLabel("then"), display.List(indirect, 6))
		printProse(out, factLabel("outputs"), display.List(input.Outputs, 2))
		for _, conflict := range input.Conflicts {
			out.Line(factLabel("conflicts") + "with " + conflict.Words())
		}
	}
	if len(described.Outputs) > 0 {
		out.Line("", out.Bold("Outputs"))
	}
	for _, output := range described.Outputs {
		name := out.Bold(output.Name)
		if output.Sensitive {
			name += "  sensitive"
		}
		out.Line("", name)
		printProse(out, "  ", output.Description)
		out.Line(factLabel("value") + display.Short(output.Value, inputsWidth-20))
	}
}

func factLabel(label string) string { return "  " + display.Pad(label, 11) }

func printFacts(out *Output, label string, rows [][]string) {
	for _, line := range display.Table(rows) {
		out.Line(factLabel(label) + line)
		label = ""
	}
}

func printProse(out *Output, prefix, text string) {
	if text == "" {
		return
	}
	for _, line := range display.Wrap(text, inputsWidth-len(prefix)) {
		out.Line(prefix + line)
		prefix = strings.Repeat(" ", len(prefix))
	}
}

func fieldRows(input *inputs.Input) [][]string {
	var rows [][]string
	for _, field := range input.Nested() {
		row := []string{strings.TrimPrefix(field.Path, input.Name), field.Outline, "required", ""}
		if !field.Required {
			row[2] = "default " + display.Short(field.Default, 24)
		}
		if field.Value != cty.NilVal && field.Fields == nil {
			row[3] = "= " + display.Short(field.Value, 32)
		}
		rows = append(rows, row)
	}
	return rows
}

func switchRows(input *inputs.Input) [][]string {
	var rows [][]string
	for _, block := range input.Switches {
		rows = append(rows, []string{block.Address, block.State(), display.Truncate(block.Rule(), 80)})
	}
	return rows
}

// reachRows leaves out the blocks that are listed as switched already.
func reachRows(input *inputs.Input) (direct [][]string, indirect []string) {
	for _, reach := range input.Unswitched() {
		if reach.Arguments == nil {
			indirect = append(indirect, reach.Address)
		} else {
			direct = append(direct, []string{reach.Address, display.Truncate(strings.Join(reach.Arguments, ", "), inputsWidth/2)})
		}
	}
	return direct, indirect
}
