package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/inspect/diagram"
	"planwalk/loader/config"
	"planwalk/model"
)

type graphFlags struct {
	*inputFlags
	shows        diagram.DiagramOptions
	focus        string
	depth, width int
	redundant    bool
}

func graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph [INPUT]",
		Short: "Draw the dependency graph",
		Long:  "Draw the dependency graph. An arrow leads from a block to what depends on it.",
		Example: `  planwalk graph
  planwalk graph plan.json --focus aws_subnet.private --depth 1
  planwalk graph --full --format dot | dot -Tsvg > graph.svg`,
		Args: cobra.MaximumNArgs(1),
	}
	f := &graphFlags{shows: diagram.DiagramOptions{Folded: map[model.Module]bool{}}}
	flags := cmd.Flags()
	flags.BoolVar(&f.shows.Full, "full", false, "add variables, locals, outputs, and Terraform's provider, close and root nodes")
	flags.StringVar(&f.focus, "focus", "", "draw only the neighbourhood of this `address`")
	flags.IntVar(&f.depth, "depth", 2, "the `number` of edges that --focus reaches, upstream and downstream")
	flags.Func("fold", "draw this `module` as one box", func(text string) error {
		module, err := model.ParseModule(text)
		f.shows.Folded[module.Static()] = true
		return err
	})
	flags.BoolVar(&f.shows.Empty, "empty", false, "draw blocks that have no instances too")
	flags.BoolVar(&f.redundant, "redundant", false, "draw edges that a longer path implies too")
	flags.IntVar(&f.width, "width", 0, "the `columns` that text should fit (default: the terminal's, or 100)")
	f.inputFlags = addInputFlags(cmd, report.DOT, report.Mermaid)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case f.depth < 0 || f.width < 0:
			return errors.New("--depth and --width cannot be negative")
		case flags.Changed("depth") && f.focus == "":
			return errors.New("--depth needs --focus ADDRESS")
		}
		return f.report(cmd, f.named(args), func(out *report.Output, a *analysis.Analysis) error { return f.print(cmd, out, a) })
	}
	return cmd
}

func (f *graphFlags) print(cmd *cobra.Command, out *report.Output, a *analysis.Analysis) error {
	if err := f.checkFolds(a); err != nil {
		return err
	}
	f.shows.Empty = f.shows.Empty || f.format == report.JSON
	diagram, picture, err := f.picture(a)
	if err != nil {
		return err
	}
	if diagram.LeftOut > 0 {
		notify(cmd, display.Format("Left out: %s with no instances. Pass --empty to draw everything.", display.Quantity(diagram.LeftOut, "block")))
	}
	switch f.format {
	case report.JSON:
		return out.WriteJSON(report.GraphDocument(a, diagram, picture))
	case report.DOT, report.Mermaid:
		out.Line(report.GraphDiagram(f.format, a.Masker(), picture, f.redundant)...)
	case report.Markdown:
		out.Line(display.Format("### %s", report.Headline(a).Markdown()), display.Text{},
			display.Join(report.GraphDiagram(report.Mermaid, a.Masker(), picture, f.redundant), "\n").MarkdownFence("mermaid"))
	default:
		return f.printDrawing(out, a, picture)
	}
	return nil
}

func (f *graphFlags) checkFolds(a *analysis.Analysis) error {
	var unknown []string
	for module := range f.shows.Folded {
		if a.Config.Call(module) == nil {
			unknown = append(unknown, module.String())
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	return noSuchNode(a, "--fold", slices.Min(unknown))
}

func noSuchNode(a *analysis.Analysis, flag, address string) error {
	var addresses []string
	for _, node := range a.Graph().Nodes() {
		addresses = append(addresses, a.Text(node.String()))
	}
	hint := config.DidYouMean(address, addresses)
	if hint == "" {
		hint = " `planwalk list` shows the addresses."
	}
	return fmt.Errorf("%s: the graph has no %q.%s", flag, address, hint)
}

// picture is the whole diagram, or the part around --focus. A focus that would have no box is given one.
func (f *graphFlags) picture(a *analysis.Analysis) (*diagram.Diagram, *diagram.Picture, error) {
	for _, more := range []diagram.DiagramOptions{{}, {Empty: true}, {Full: true}} {
		diagram := diagram.Build(a.Stack, diagram.DiagramOptions{Full: f.shows.Full || more.Full, Empty: f.shows.Empty || more.Empty, Folded: f.shows.Folded})
		if f.focus == "" {
			return diagram, diagram.Whole(), nil
		}
		if centres := diagram.Named(f.focus); len(centres) > 0 {
			return diagram, diagram.Around(centres, f.depth), nil
		}
	}
	return nil, nil, noSuchNode(a, "--focus", f.focus)
}

func (f *graphFlags) columns() int {
	const piped = 100
	return cmp.Or(f.width, stream.Columns(), piped)
}

func (f *graphFlags) printDrawing(out *report.Output, a *analysis.Analysis, picture *diagram.Picture) error {
	const mostFolded = 40
	tooLarge := picture.Drawable(f.redundant)
	if tooLarge != nil {
		picture = picture.Folded(mostFolded)
	}
	drawing, err := picture.Draw(f.columns(), 0, f.redundant)
	if err != nil {
		return err
	}
	out.Line(report.Headline(a).Bold())
	if len(picture.Boxes) == 0 {
		out.Line(display.Text{}, display.Lit("There is nothing to draw. --full adds variables, locals and outputs."))
		return nil
	}
	if !picture.Module.IsRoot() {
		out.Line(display.Format("In %s:", a.Masker().Text(picture.Module.String())))
	}
	out.Line(display.Text{}, a.Masker().Block(drawing.String()))
	for _, line := range f.legend(picture) {
		out.Line(line.Faint())
	}
	if tooLarge != nil {
		out.Line(display.Format("▸ is folded: %s. Pass --focus ADDRESS or --format dot for each block.", a.Masker().Text(tooLarge.Error())).Faint())
	}
	return nil
}

func (f *graphFlags) legend(picture *diagram.Picture) []display.Text {
	lines := []display.Text{display.Lit("An arrow leads to what depends on it:  ─▼ reference  ┄▽ depends_on")}
	if count := picture.CountRedundant(); count > 0 && !f.redundant {
		lines = append(lines, display.Format("Hidden: %s that a longer path implies (--redundant).", display.Quantity(count, "edge")))
	}
	if slices.ContainsFunc(picture.Boxes, func(box *diagram.Box) bool { return picture.Beyond(box) > 0 }) {
		lines = append(lines, display.Lit("… has edges beyond this neighbourhood."))
	}
	if slices.ContainsFunc(picture.Boxes, func(box *diagram.Box) bool { return box.InCycle }) {
		lines = append(lines, display.Lit("↻ is on a cycle."))
	}
	return lines
}
