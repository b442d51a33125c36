package loader

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"planwalk/model"
)

// argumentVariables add arguments to every plan. They are in order of rising precedence, all below the command line.
var argumentVariables = []string{"TF_CLI_ARGS_plan", "TF_CLI_ARGS"}

// environmentFlags gives the -var and -var-file that the environment adds, and notes in the input what else it asks for.
// A plan that is made already was not made under this environment.
func (r Request) environmentFlags(in *Input) (flags []VariableFlag, err error) {
	if in.Plan != nil || in.Dir == "" {
		return nil, nil
	}
	for _, variable := range argumentVariables {
		args, err := shellwords.Parse(r.getenv(variable))
		if err != nil {
			return nil, fmt.Errorf("%s: %w. Check its quotes", variable, err)
		}
		for _, flag := range variableFlagsIn(args, in.Dir) {
			flag.origin = variable
			flags = append(flags, flag)
		}
		for name, text := range flagsIn(args) {
			if err := in.takeFlag(variable, name, text); err != nil {
				return nil, fmt.Errorf("%s: -%s: %w", variable, name, err)
			}
		}
	}
	return flags, nil
}

func (in *Input) takeFlag(variable, name, text string) error {
	switch name {
	case "destroy":
		in.Destroy = text != "false"
	case "replace":
		address, err := model.ParseInstance(text)
		if !slices.Contains(in.Replace, address) {
			in.Replace = append(in.Replace, address)
		}
		return err
	case "target", "target-file", "exclude", "exclude-file", "refresh-only", "state":
		if notice := fmt.Sprintf("%s holds -%s, which a prediction does not follow.", variable, name); !slices.Contains(in.Notices, notice) {
			in.Notices = append(in.Notices, notice)
		}
	}
	return nil
}

// flagsIn yields the name of each flag, with its value or else the argument after it.
func flagsIn(args []string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i, arg := range args {
			_, text, attached := strings.Cut(arg, "=")
			if !attached && i+1 < len(args) {
				text = args[i+1]
			}
			if name := flagName(arg); name != "" && !yield(name, text) {
				return
			}
		}
	}
}
