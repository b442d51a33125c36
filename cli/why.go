package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/explain/cause"
	"planwalk/graph"
	"planwalk/inspect/access"
	"planwalk/inspect/changes"
	"planwalk/loader/config"
	"planwalk/model"
)

func whyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why [INPUT [ADDRESS...]]",
		Short: "Trace every replace, delete and update to the line that caused it",
		Long: `Trace every replace, delete and update to the line that caused it, grouped by cause, with advice.

An ADDRESS of a module, a resource or an instance keeps only its changes. For a resource, a
variable or a local, all that it reaches is listed too.`,
		Example: "  planwalk why plan.json --before main\n  planwalk why . aws_instance.web var.image",
	}
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		input, addresses := args[:min(1, len(args))], args[min(1, len(args)):]
		return flags.report(cmd, flags.named(input), func(out *report.Output, a *analysis.Analysis) error {
			answer, err := askWhy(a, addresses)
			if err != nil {
				return err
			}
			out.Gaps = answer.Gaps()
			switch flags.format {
			case report.JSON:
				return out.WriteJSON(answer.Document())
			case report.Markdown:
				answer.Markdown(out)
			default:
				answer.Text(out)
			}
			return nil
		})
	}
	return cmd
}

func askWhy(a *analysis.Analysis, addresses []string) (*report.WhyAnswer, error) {
	why, err := a.Why()
	if err != nil {
		return nil, err
	}
	answer := &report.WhyAnswer{Why: *why, Analysis: a, Narrowed: len(addresses) > 0, Access: access.Of(a)}
	if len(addresses) == 0 {
		return answer, nil
	}
	var targets []model.Target
	for _, address := range addresses {
		node, inGraph := a.Graph().Find(address)
		if inGraph && node.Kind != graph.Module {
			answer.Reaches = append(answer.Reaches, report.Reach{From: a.Masker().Text(node.String()), Reached: changes.Reach(a, node)})
		}
		target, err := model.ParseTarget(address)
		if err == nil && slices.ContainsFunc(a.Plan.Changes, func(c *model.Change) bool { return target.Covers(c.Address) }) {
			targets = append(targets, target)
		} else if !inGraph || node.Kind == graph.Resource && target.Key != model.NoKey {
			return nil, unknownAddress(a, address)
		}
	}
	answer.Access = answer.Access.Only(func(address model.Instance) bool {
		return slices.ContainsFunc(targets, func(target model.Target) bool { return target.Covers(address) })
	})
	answer.Report = why.Only(func(e *cause.Explanation) bool {
		return slices.ContainsFunc(targets, func(target model.Target) bool { return target.Covers(e.Change.Address) }) ||
			slices.ContainsFunc(e.Causes, func(cause cause.Cause) bool { return passesThrough(cause, addresses) })
	})
	return answer, nil
}

// passesThrough reports whether a cause, or a value along its chain, has one of the addresses.
func passesThrough(found cause.Cause, addresses []string) bool {
	return slices.Contains(addresses, found.Subject) || slices.ContainsFunc(found.Chain(), func(step *cause.Step) bool {
		_, isResource := step.Instance()
		return !isResource && slices.Contains(addresses, step.Owner())
	})
}

func unknownAddress(a *analysis.Analysis, address string) error {
	var known []string
	for _, change := range a.Plan.Changes {
		known = append(known, a.Address(change.Address))
	}
	for _, node := range a.Graph().Nodes() {
		known = append(known, node.String())
	}
	return fmt.Errorf("%s has no %s.%s `planwalk list` shows its addresses", a.Name, address, config.DidYouMean(address, known))
}
