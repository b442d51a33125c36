package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/display"
	"planwalk/inspect/templates"
	"planwalk/loader/config"
	"planwalk/model"
)

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render INPUT ADDRESS",
		Short: "Show what a template, a template folder or a cloud-init document renders to",
		Long: `Show what a template, a template folder or a cloud-init document renders to. Nothing is written to disk.

ADDRESS is a resource, a data source, a local or an output. Without it, those that render something are listed.`,
		Example: `  planwalk render . aws_instance.web
  planwalk render plan.json data.cloudinit_config.host
  planwalk render . local.script --raw | shellcheck -`,
		Args: cobra.MaximumNArgs(2),
	}
	raw := cmd.Flags().Bool("raw", false, "print the rendered text alone")
	flags := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		input, address := splitRenderArguments(args)
		return flags.report(cmd, flags.named(input), func(out *report.Output, a *analysis.Analysis) error {
			results, err := renderAddress(a, address)
			if err != nil {
				return err
			}
			switch {
			case *raw:
				out.Raw = true
				err = renderRaw(out, a.Masker(), results)
			case flags.format == report.JSON:
				err = out.WriteJSON(report.RenderDocument(a, results))
			case flags.format == report.Markdown:
				report.RenderMarkdown(out, a, results)
			default:
				report.RenderText(out, a, results)
			}
			return cmp.Or(renderFailure(results), err)
		})
	}
	return cmd
}

// splitRenderArguments takes a lone argument that names no file for an address in the current folder.
func splitRenderArguments(args []string) (input []string, address string) {
	if len(args) == 2 {
		return args[:1], args[1]
	}
	if len(args) == 1 {
		_, missing := os.Stat(args[0])
		if _, err := model.ParseTarget(args[0]); missing != nil && err == nil {
			return nil, args[0]
		}
	}
	return args, ""
}

func renderAddress(a *analysis.Analysis, address string) ([]report.Rendered, error) {
	var results []report.Rendered
	renderers := templates.Renderers(a.Stack)
	for _, renderer := range renderers {
		if !namesRenderer(address, renderer) {
			continue
		}
		renderings, err := templates.Render(a.Stack, renderer)
		if err != nil {
			return nil, err
		}
		for _, rendering := range renderings {
			results = append(results, report.Rendered{Address: renderer.Address, Rendering: rendering})
		}
	}
	if results == nil {
		return nil, rendersNothing(a, address, renderers)
	}
	return results, nil
}

// namesRenderer lets an address without a key stand for every instance.
func namesRenderer(address string, renderer templates.Renderer) bool {
	if renderer.Name != "" {
		return address == renderer.Instance.Module.Qualify(renderer.Name) || address == renderer.Instance.Module.Static().Qualify(renderer.Name)
	}
	target, err := model.ParseTarget(address)
	return err == nil && target.Covers(renderer.Instance)
}

func rendersNothing(a *analysis.Analysis, address string, renderers []templates.Renderer) error {
	const mostListed = 30
	if len(renderers) == 0 && a.Config.Sketch {
		return errors.New("plan JSON does not hold templatefile calls. Pass --config with the configuration's folder")
	}
	if len(renderers) == 0 {
		return fmt.Errorf("nothing in %s renders a template", a.Name)
	}
	var addresses []string
	var rows [][]string
	for _, renderer := range renderers {
		addresses, rows = append(addresses, renderer.Address), append(rows, []string{"  " + renderer.Address, strings.Join(renderer.Kinds, ", ")})
	}
	lines := display.Table(rows[:min(len(rows), mostListed)])
	if len(rows) > mostListed {
		lines = append(lines, fmt.Sprintf("  …and %d more", len(rows)-mostListed))
	}
	problem := "render needs an ADDRESS. These render a template:"
	if _, exists := a.Graph().Find(address); exists {
		problem = address + " renders no template. These do:"
	} else if address != "" {
		problem = "there is no " + address + "." + config.DidYouMean(address, addresses) + " These render a template:"
	}
	return errors.New(problem + "\n" + strings.Join(lines, "\n"))
}

func renderFailure(results []report.Rendered) error {
	for _, result := range results {
		for _, document := range result.Documents {
			if at := slices.IndexFunc(document.Faults, func(fault *hcl.Diagnostic) bool { return fault.Severity == hcl.DiagError }); at >= 0 {
				fault := document.Faults[at]
				return fmt.Errorf("%s: %s. %s", display.Location(*fault.Subject), fault.Summary, fault.Detail)
			}
		}
	}
	return nil
}

// renderRaw gives a pipe the exact bytes.
func renderRaw(out *report.Output, mask display.Masker, results []report.Rendered) error {
	if len(results) != 1 || len(results[0].Documents) != 1 {
		return errors.New("--raw prints one text, and this address has several or none. Name a single template, or use --format json")
	}
	out.Exact(mask.Verbatim(results[0].Documents[0].Text))
	return nil
}
