package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing/fstest"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/inspect/console"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/tui"
)

type consoleFlags struct {
	*inputFlags
	in    model.Target
	steps bool
}

func consoleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "console [INPUT]",
		Short: "Evaluate expressions, and step through them, with no init",
		Long: `Evaluate expressions against a folder, a plan or a state, and step through them from the inside out.

With no terminal, it reads one expression a line and prints each value on a line. It exits 1 if any fails.`,
		Example: `  planwalk console
  echo 'cidrsubnet(var.cidr, 8, 2)' | planwalk console
  echo '[for s in var.subnets : upper(s)]' | planwalk console --in module.network --steps`,
		Args: cobra.MaximumNArgs(1),
	}
	f := &consoleFlags{in: model.ModuleTarget(model.Root)}
	cmd.Flags().Func("in", "evaluate in the module or resource instance at this `address`", func(text string) (err error) {
		f.in, err = model.ParseTarget(text)
		return err
	})
	cmd.Flags().BoolVar(&f.steps, "steps", false, "print the value of each part of an expression too")
	f.inputFlags = addInputFlags(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *consoleFlags) run(cmd *cobra.Command, args []string) error {
	interactive := stream.OutIsTerminal() && !cmd.Flags().Changed("format")
	readsPipe := f.request.StateFile == loader.Stdin || len(args) > 0 && args[0] == loader.Stdin
	if interactive = interactive && (readsPipe || term.IsTerminal(os.Stdin.Fd())); readsPipe && !interactive {
		return errors.New("the expressions come from standard input, so nothing else can. Save the plan or the state in a file")
	}
	var opened *analysis.Analysis
	defer func() {
		if opened != nil {
			opened.Close()
		}
	}()
	load := func(ctx context.Context, progress func(string)) (_ *analysis.Analysis, err error) {
		opened, err = f.open(ctx, f.named(append(args, ".")), progress)
		if len(args) == 0 && errors.Is(err, config.ErrNoFiles) { // Functions can be tried anywhere.
			opened, err = f.open(ctx, func(ctx context.Context, _ func(string)) (*loader.Input, error) {
				return loader.LoadExample(ctx, fstest.MapFS{"after/main.tf": {}}, "no configuration")
			}, progress)
		}
		if err != nil {
			return nil, err
		}
		return opened, console.Console{Stack: opened.Stack, In: f.in}.Check()
	}
	if interactive {
		return tui.Run(cmd.Context(), tui.Options{Load: load, Console: &f.in})
	}
	a, err := load(cmd.Context(), nil)
	if err != nil {
		return err
	}
	tellDiagnostics(cmd, a)
	passOn(cmd, a.Masker(), a.Notices)
	failed, err := untilInterrupted(cmd.Context(), func() (bool, error) { return f.answerEachLine(cmd, a) })
	switch {
	case err != nil:
		return err
	case failed || !a.Trusted():
		return exitStatus(exitError)
	}
	return f.verdict(cmd, a)
}

// answerEachLine prints each answer as soon as it has it, so that another program can hold a conversation.
func (f *consoleFlags) answerEachLine(cmd *cobra.Command, a *analysis.Analysis) (failed bool, err error) {
	mask, out, document := a.Masker(), report.New(stream.Stdout(cmd), f.format), report.NewConsoleDocument(a)
	lines := bufio.NewScanner(files.Text(cmd.InOrStdin()))
	lines.Buffer(nil, console.MaxBytes)
	number := 1
	for ; lines.Scan() && err == nil; number++ {
		source := strings.TrimSpace(lines.Text())
		if source == "exit" {
			break
		} else if source == "" || strings.HasPrefix(source, "#") || strings.HasPrefix(source, "//") {
			continue
		}
		answer := console.Console{Stack: a.Stack, In: f.in}.Evaluate(source)
		switch text := report.ConsoleLines(mask, answer, f.steps); f.format {
		case report.JSON:
			document.Add(mask, answer, f.steps)
		case report.Markdown:
			out.Line(display.Join(append([]display.Text{display.Format("> %s", mask.Block(answer.Source))}, text...), "\n").MarkdownFence("hcl"), display.Text{})
		default:
			out.Line(text...)
		}
		if err = out.Flush(); answer.Err != nil {
			failed = true
			stream.Tell(cmd, display.Format("planwalk: line %s: %s", display.Int(number), mask.Block(answer.Err.Error())))
		} else if answer.Doubt != "" {
			notify(cmd, display.Format("Line %s is not certain: %s.", display.Int(number), mask.Text(answer.Doubt)))
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return true, fmt.Errorf("line %d: %w", number, console.ErrLength)
	}
	if f.format == report.JSON {
		err = errors.Join(err, out.WriteJSON(document))
	}
	return failed, errors.Join(err, lines.Err(), out.Flush())
}
