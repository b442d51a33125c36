package cli

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"planwalk/assets"
	"planwalk/cli/internal/printer"
	"planwalk/display"
	"planwalk/internal/repo"
	"planwalk/learn"
	"planwalk/loader"
	"planwalk/tui"
)

type learnFlags struct {
	input      inputFlags
	exam, list bool
	from       string
	seed       uint32
}

func learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn [LESSON]",
		Short: "Lessons and quizzes",
		Long: `Short lessons on Terraform, each a small configuration opened in the explorer. They end in questions
whose answers planwalk computes. They need no Terraform, no cloud and no network.

LESSON is a name or a number from --list.`,
		Example: `  planwalk learn                    choose a lesson
  planwalk learn index-shift
  planwalk learn --exam --seed 7    the same exam for everyone
  planwalk learn --from .           questions about your own code`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			lessons, _ := learn.Read(assets.Lessons())
			for _, lesson := range lessons {
				names = append(names, cobra.CompletionWithDesc(lesson.ID, lesson.Title))
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
	}
	f, flags := &learnFlags{}, cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.list, "list", false, "print the lessons and your progress")
	flags.BoolVar(&f.exam, "exam", false, "take a scored round of questions from all lessons")
	flags.StringVar(&f.from, "from", "", "ask about the configuration in this `folder`")
	flags.Uint32Var(&f.seed, "seed", 0, "draw the same questions for the same `number` (default: new ones each time)")
	flags.Func("var", "with --from, set a variable, as `NAME=VALUE`", f.input.addVariable(false))
	flags.Func("var-file", "with --from, read variables from a `file`", f.input.addVariable(true))
	cmd.RunE = f.run
	return cmd
}

func (f *learnFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) > 0 && (f.exam || f.from != ""):
		return errors.New("name a lesson, or pass --exam or --from, but not both")
	case f.from == "" && len(f.input.request.Variables) > 0:
		return errors.New("--var and --var-file are for your own code: add --from DIR")
	}
	course := tui.Course{Exam: f.exam, Seed: func() uint32 { return rand.Uint32N(1_000_000) }}
	var err error
	if course.Lessons, err = learn.Read(assets.Lessons()); err != nil {
		return err
	}
	if len(args) > 0 {
		if course.Lesson, err = learn.Find(course.Lessons, args[0]); err != nil {
			return err
		}
	}
	if course.Progress, course.Notice = learn.OpenProgress(learn.ProgressFile()); course.Notice != nil {
		notify(cmd, display.Safe(course.Notice.Error())+".")
	}
	switch {
	case f.list, !printer.StdoutIsTerminal() && len(args) == 0 && !f.exam && f.from == "":
		return printLessons(printer.New(cmd.OutOrStdout(), printer.Text), course.Lessons, course.Progress)
	case !printer.StdoutIsTerminal():
		return errors.New("lessons and questions need a terminal, and standard output is none. `planwalk learn --list` prints your progress")
	}
	if cmd.Flags().Changed("seed") {
		course.Seed = func() uint32 { return f.seed }
	}
	if f.from != "" {
		course.Own = f.ownQuestions
	}
	return tui.Learn(cmd.Context(), course)
}

func (f *learnFlags) ownQuestions(ctx context.Context, seed uint32) ([]*learn.Question, error) {
	request := f.input.requestFor([]string{f.from}, nil)
	if repo.IsUnit(f.from) {
		var err error
		if request.Stack, err = f.input.locate(ctx, f.from); err != nil {
			return nil, err
		}
	}
	input, err := loader.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	return learn.About(ctx, input, seed)
}

func printLessons(out *printer.Output, lessons []*learn.Lesson, progress *learn.Progress) error {
	rows := [][]string{{"", "LESSON", "BEST", "TITLE"}}
	for i, lesson := range lessons {
		score := "-"
		if best, finished := progress.Lessons[lesson.ID]; finished {
			score = best.String()
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), lesson.ID, score, lesson.Title})
	}
	out.Line(display.Table(rows)...)
	out.Line("")
	if taken := len(progress.Exams); taken > 0 {
		out.Linef("Last exam: %s, with --seed %d.", progress.Exams[taken-1].Score, progress.Exams[taken-1].Seed)
	}
	next := "--exam"
	if lesson := progress.Next(lessons); lesson != nil {
		next = lesson.ID
	}
	out.Line("Next, in a terminal: planwalk learn " + next)
	return out.Flush()
}
