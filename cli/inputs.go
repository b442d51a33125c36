package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/loader"
	"planwalk/model"
)

func inputsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inputs [DIR]",
		Short: "List a module's variables, and what each one controls",
		Example: `  planwalk inputs --only required
  planwalk inputs --module module.web --search subnet
  planwalk inputs modules/app --format markdown`,
		Args: cobra.MaximumNArgs(1),
	}
	var module, search, only string
	cmd.Flags().StringVar(&module, "module", "", "the child module at this `address`, with the values that it is called with")
	cmd.Flags().StringVar(&search, "search", "", "only what has all these `words` in its name or description")
	cmd.Flags().Func("only", "only inputs of one kind: `"+strings.Join(analysis.InputFilters, "|")+"`", func(kind string) error {
		only = kind
		return oneOf(kind, analysis.InputFilters...)
	})
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		read := func(ctx context.Context, progress func(string)) (*loader.Input, error) {
			return loader.Load(ctx, flags.requestFor(args, progress))
		}
		return flags.report(cmd, read, func(out *output, a *analysis.Analysis) error {
			address, err := a.FindModule(module)
			if err != nil {
				return fmt.Errorf("--module: %w", err)
			}
			described := a.Interface(address)
			out.gaps = interfaceGaps(a)
			title := inputsTitle(a, described)
			narrowInputs(described, search, only)
			switch flags.format {
			case formatJSON:
				return out.json(inputsDocument(a, described))
			case formatMarkdown:
				inputsMarkdown(out, title, described)
			default:
				inputsText(out, title, described)
			}
			if len(described.Inputs)+len(described.Outputs) == 0 && search+only != "" {
				notify(cmd, "Nothing matches.")
			}
			return nil
		})
	}
	return cmd
}

func narrowInputs(described *analysis.Interface, search, only string) {
	described.Inputs = slices.DeleteFunc(described.Inputs, func(input *analysis.Input) bool {
		return !analysis.HasWords(input.SearchText(), search) || only != "" && !input.Is(only)
	})
	described.Outputs = slices.DeleteFunc(described.Outputs, func(output analysis.Output) bool {
		return !analysis.HasWords(output.SearchText(), search) || only != "" && (only != "sensitive" || !output.Sensitive)
	})
}

func inputsTitle(a *analysis.Analysis, described *analysis.Interface) string {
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
	for _, kind := range analysis.InputFilters {
		if tally[kind] > 0 {
			counts += fmt.Sprintf(", %d %s", tally[kind], strings.Replace(kind, "conflict", "in conflict", 1))
		}
	}
	return strings.Join(append(parts, counts, display.Count(len(described.Outputs), "output")), " · ")
}

// inputsWidth is where prose is wrapped and values are cut.
const inputsWidth = 100

func inputsText(out *output, title string, described *analysis.Interface) {
	out.line(out.bold(title))
	for _, input := range described.Inputs {
		out.line("", out.bold(input.Name)+"  "+strings.Join(append([]string{input.Outline}, input.Flags()...), " · "))
		printProse(out, "  ", input.Description)
		value := input.Spelled(inputsWidth - 40)
		if input.Origin != "" {
			value += "  " + out.faint("("+input.Origin+")")
		}
		out.line(factLabel("value") + value)
		if input.Given && !input.Required {
			out.line(factLabel("default") + display.Short(input.Default, inputsWidth-20))
		}
		printFacts(out, "fields", fieldRows(input))
		printFacts(out, "switches", switchRows(input))
		direct, indirect := reachRows(input)
		printFacts(out, "reaches", direct)
		printProse(out, factLabel("then"), display.List(indirect, 6))
		printProse(out, factLabel("outputs"), display.List(input.Outputs, 2))
		for _, conflict := range input.Conflicts {
			out.line(factLabel("conflicts") + "with " + conflict.Words())
		}
	}
	if len(described.Outputs) > 0 {
		out.line("", out.bold("Outputs"))
	}
	for _, output := range described.Outputs {
		name := out.bold(output.Name)
		if output.Sensitive {
			name += "  sensitive"
		}
		out.line("", name)
		printProse(out, "  ", output.Description)
		out.line(factLabel("value") + display.Short(output.Value, inputsWidth-20))
	}
}

func factLabel(label string) string { return "  " + display.Pad(label, 11) }

func printFacts(out *output, label string, rows [][]string) {
	for _, line := range display.Table(rows) {
		out.line(factLabel(label) + line)
		label = ""
	}
}

func printProse(out *output, prefix, text string) {
	if text == "" {
		return
	}
	for _, line := range display.Wrap(text, inputsWidth-len(prefix)) {
		out.line(prefix + line)
		prefix = strings.Repeat(" ", len(prefix))
	}
}

func fieldRows(input *analysis.Input) [][]string {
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

func switchRows(input *analysis.Input) [][]string {
	var rows [][]string
	for _, block := range input.Switches {
		rows = append(rows, []string{block.Address, block.State(), display.Truncate(block.Rule(), 80)})
	}
	return rows
}

// reachRows leaves out the blocks that are listed as switched already.
func reachRows(input *analysis.Input) (direct [][]string, indirect []string) {
	for _, reach := range input.Unswitched() {
		if reach.Arguments == nil {
			indirect = append(indirect, reach.Address)
		} else {
			direct = append(direct, []string{reach.Address, display.Truncate(strings.Join(reach.Arguments, ", "), inputsWidth/2)})
		}
	}
	return direct, indirect
}

// interfaceGaps are the gaps that bear on what a variable reaches.
func interfaceGaps(a *analysis.Analysis) []model.Gap {
	return slices.DeleteFunc(slices.Clone(a.Gaps), func(gap model.Gap) bool { return gap.Kind != model.GapModule && gap.Kind != model.GapConfiguration })
}
