package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/display"
	"planwalk/inspect/inputs"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/survey"
)

func inputsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inputs [DIR]",
		Short: "List a module's variables, and what each one controls",
		Long:  "List a module's variables, and what each one controls.\nAt a repository's root, show the inputs and the resources that differ between its environments.",
		Example: `  planwalk inputs --only required
  planwalk inputs --module module.web --search subnet
  planwalk inputs modules/app --format markdown`,
		Args: cobra.MaximumNArgs(1),
	}
	var module, search, only string
	cmd.Flags().StringVar(&module, "module", "", "the child module at this `address`, with the values that it is called with")
	cmd.Flags().StringVar(&search, "search", "", "only what has all these `words` in its name or description")
	cmd.Flags().Func("only", "only inputs of one kind: `"+strings.Join(inputs.InputFilters, "|")+"`", func(kind string) error {
		only = kind
		return oneOf(kind, inputs.InputFilters...)
	})
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if module+only == "" && flags.isRoot(cmd.Context(), args) {
			set, err := flags.openAll(cmd, args)
			if err != nil {
				return err
			}
			defer set.Close()
			return flags.reportSurvey(cmd, set, func(out *report.Output, all *survey.Survey) error {
				return report.Environments(out, all, survey.ParseQuery(search))
			})
		}
		read := func(ctx context.Context, progress func(string)) (*loader.Input, error) {
			return flags.load(ctx, flags.requestFor(args, progress))
		}
		return flags.report(cmd, read, func(out *report.Output, a *analysis.Analysis) error {
			address, err := inputs.FindModule(a.Stack, module)
			if err != nil {
				return fmt.Errorf("--module: %w", err)
			}
			described := inputs.Describe(a.Stack, address)
			out.Gaps = interfaceGaps(a)
			title := report.InputsTitle(a, described)
			narrowInputs(described, search, only)
			switch flags.format {
			case report.JSON:
				return out.WriteJSON(report.InputsDocument(a, described, out.Gaps))
			case report.Markdown:
				report.InputsMarkdown(out, a.Masker(), title, described)
			default:
				report.InputsText(out, a.Masker(), title, described)
			}
			if len(described.Inputs)+len(described.Outputs) == 0 && search+only != "" {
				notify(cmd, display.Lit("Nothing matches."))
			}
			return nil
		})
	}
	return cmd
}

// isRoot reports whether the input is a folder that is no module and no unit, with stacks below it.
func (f *inputFlags) isRoot(ctx context.Context, args []string) bool {
	dir := append(args, ".")[0]
	if f.stack+f.request.StateFile+f.request.ConfigDir != "" || !isFolder(dir) || len(args) == 0 && f.pipedInput(ctx) != nil {
		return false
	}
	entries, _ := os.ReadDir(dir)
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return config.IsSource(entry.Name()) }) {
		return false
	}
	if repo.IsUnit(dir) { // A terragrunt.hcl at the top may only be there to be included.
		_, err := f.locate(ctx, dir)
		return errors.Is(err, repo.ErrNoSuchStack)
	}
	return repo.HasStacks(ctx, dir)
}

func narrowInputs(described *inputs.Interface, search, only string) {
	described.Inputs = slices.DeleteFunc(described.Inputs, func(input *inputs.Input) bool {
		return !inputs.HasWords(input.SearchText(), search) || only != "" && !input.Is(only)
	})
	described.Outputs = slices.DeleteFunc(described.Outputs, func(output inputs.Output) bool {
		return !inputs.HasWords(output.SearchText(), search) || only != "" && (only != "sensitive" || !output.Sensitive)
	})
}

// interfaceGaps are the gaps that bear on what a variable reaches.
func interfaceGaps(a *analysis.Analysis) []model.Gap {
	return slices.DeleteFunc(slices.Clone(a.Gaps), func(gap model.Gap) bool { return gap.Kind != model.GapModule && gap.Kind != model.GapConfiguration })
}
