package cli

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/loader"
	"planwalk/loader/plugin"
	"planwalk/model"
)

// inputFlags are the flags of every command that reads input.
type inputFlags struct {
	request loader.Request
	options analysis.Options
	format  report.Format
	gate    risk.Gate
	preread *preread
	assume  []string
	stack   string
	// isReview says that the answer is a report on a change, which is meant to be posted.
	isReview bool
	// wantsBase says that a folder with no state is compared with the trunk, as it is for a review.
	wantsBase bool
	// piped is standard input, once it has been looked at. It is nil if nothing is piped in.
	piped  *bufio.Reader
	peeked bool
}

// addInputFlags gives a command the shared flags. It may offer formats beyond the usual three.
func addInputFlags(cmd *cobra.Command, moreFormats ...report.Format) *inputFlags {
	f := &inputFlags{format: report.Text}
	var formats []string
	for _, format := range append([]report.Format{report.Text, report.JSON, report.Markdown}, moreFormats...) {
		formats = append(formats, string(format))
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.request.ConfigDir, "config", "", "the `folder` of HCL behind a plan")
	flags.StringVar(&f.request.StateFile, "state", "", "prior state, raw or from show -json; - reads the `file` from a pipe")
	flags.StringVar(&f.options.Before, "before", "", "what was last applied: a `folder`, a git ref, or none (default: look in git history)")
	flags.StringVar(&f.stack, "stack", "", "one stack of a repository, by the `name` that planwalk stacks gives it")
	flags.BoolVar(&f.request.FetchModules, "fetch-modules", false, "have your engine get the modules that are not installed, into planwalk's cache")
	flags.BoolVar(&f.request.PullState, "pull-state", false, "have your engine read a remote state, with state pull")
	f.options.Providers = &plugin.Pool{}
	flags.BoolFunc("ask-providers", "start the providers that init installed, with no credentials, to learn what an edit does", func(text string) error {
		wanted, err := strconv.ParseBool(text)
		if wanted {
			f.options.Providers.Allow()
		}
		return err
	})
	flags.Func("var", "set a variable, as `NAME=VALUE`", f.addVariable(false))
	flags.Func("var-file", "read variables from a `file`", f.addVariable(true))
	flags.StringArrayVar(&f.assume, "assume", nil, "supply a data source's attribute or a missing module's output, as `ADDRESS=VALUE`")
	flags.Func("replace", "predict with the instance at this `address` replaced", f.addReplace)
	flags.BoolVar(&f.options.Destroy, "destroy", false, "predict a destroy")
	flags.Func("engine", "whose rules apply: `terraform|tofu` (default: what the input shows)", func(name string) error {
		f.request.Engine = model.Engine(name)
		return oneOf(name, string(model.Terraform), string(model.Tofu))
	})
	flags.StringVar(&f.request.Binary, "binary", "", "the `program` that plans, and reads saved plans")
	flags.StringVar(&f.options.SchemaFile, "schema", "", "a `file` from terraform providers schema -json, for providers beyond the catalog")
	flags.Func("format", "the output: `"+strings.Join(formats, "|")+"`", func(name string) error {
		f.format = report.Format(name)
		return oneOf(name, formats...)
	})
	flags.Func("fail-on", "exit 2 if the plan has one of these `actions`, such as replace,delete,data-loss,access,drift, or a gap could hide one", f.gate.FailOn)
	flags.Func("allow", "exempt the addresses or types that match a `pattern`, such as module.cache or aws_s3_*, from --fail-on", f.gate.Allow)
	flags.BoolVar(&f.options.ShowSensitive, "show-sensitive", false, "reveal secrets")
	cmd.PreRun = func(cmd *cobra.Command, _ []string) {
		learnedIn(cmd.Context()).options = &f.options
	}
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return f
}

func oneOf(given string, choices ...string) error {
	if slices.Contains(choices, given) {
		return nil
	}
	return fmt.Errorf("the choices are %s", display.List(choices, len(choices)))
}

func (f *inputFlags) addVariable(isFile bool) func(string) error {
	return func(text string) error {
		f.request.Variables = append(f.request.Variables, loader.VariableFlag{Text: text, IsFile: isFile})
		return nil
	}
}

func (f *inputFlags) addReplace(text string) error {
	address, err := model.ParseInstance(text)
	f.options.Replace = append(f.options.Replace, address)
	return err
}
