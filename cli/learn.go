package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"planwalk/assets"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/course"
	"planwalk/course/exercise"
	"planwalk/course/lesson"
	"planwalk/course/progress"
	"planwalk/display"
	"planwalk/tui"
)

type learnFlags struct {
	input                           inputFlags
	exam, mock, review, short, list bool
	from, practice                  string
	seed                            uint32
}

func learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn [LESSON]",
		Short: "Lessons, exercises and exams",
		Long: `A course on Terraform, in the order of the Terraform Associate (004) exam: short lessons that end in questions,
exercises in your own editor, and mock exams. It needs no Terraform, no cloud and no network.

LESSON is a name from --list, or an objective such as 4d.`,
		Example: `  planwalk learn                               choose a lesson
  planwalk learn index-shift
  planwalk learn --practice rename-safely try   an exercise, in the new folder try
  planwalk learn --mock                        an hour's exam
  planwalk learn --from .                      a tour of your own code, and questions on it`,
		Args: cobra.MaximumNArgs(1),
	}
	f, flags := &learnFlags{input: inputFlags{format: report.Text}}, cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.list, "list", false, "print the lessons, the exercises and your progress")
	flags.BoolVar(&f.short, "short", false, "keep to the shorter path, for someone new to a team")
	flags.StringVar(&f.practice, "practice", "", "do the exercise of this `name`, in the new or empty folder that follows")
	flags.BoolVar(&f.mock, "mock", false, "sit a mock exam: one hour, with no feedback until the end")
	flags.BoolVar(&f.review, "review", false, "answer the missed questions that are due again")
	flags.BoolVar(&f.exam, "exam", false, "take a scored round of ten questions from all lessons")
	flags.StringVar(&f.from, "from", "", "tour the configuration or repository in this `folder`, and ask about it")
	flags.Uint32Var(&f.seed, "seed", 0, "draw the same questions for the same `number` (default: new ones each time)")
	flags.Func("var", "with --from, set a variable, as `NAME=VALUE`", f.input.addVariable(false))
	flags.Func("var-file", "with --from, read variables from a `file`", f.input.addVariable(true))
	flags.BoolVar(&f.input.request.FetchModules, "fetch-modules", false, "with --from, have your engine get the modules that are not installed")
	flags.Func("format", "print the list, an exercise's goals or the tour as `text|json`", func(name string) error {
		f.input.format = report.Format(name)
		return oneOf(name, string(report.Text), string(report.JSON))
	})
	cmd.RunE, cmd.ValidArgsFunction = f.run, f.completeArgument
	_ = cmd.RegisterFlagCompletionFunc("practice", completeExercise)
	return cmd
}

func readCourse() ([]*lesson.Lesson, *course.Syllabus, error) {
	lessons, err := lesson.Read(assets.Lessons())
	if err != nil {
		return nil, nil, err
	}
	syllabus, err := course.Read(assets.Course(), lessons)
	return lessons, syllabus, err
}

func (f *learnFlags) completeArgument(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	if f.practice != "" {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	lessons, _ := lesson.Read(assets.Lessons())
	for _, lesson := range lessons {
		names = append(names, cobra.CompletionWithDesc(lesson.ID, lesson.Title))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func completeExercise(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	if _, syllabus, err := readCourse(); err == nil {
		for _, e := range syllabus.Exercises {
			names = append(names, cobra.CompletionWithDesc(e.Name, e.Title))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// chosen names each thing that the command line asks for. Only --from and --exam go together, as they always have.
func (f *learnFlags) chosen(args []string) (names []string) {
	for name, isSet := range map[string]bool{
		"a lesson": len(args) > 0 && f.practice == "", "--exam": f.exam && f.from == "", "--from": f.from != "",
		"--mock": f.mock, "--review": f.review, "--practice": f.practice != "",
	} {
		if isSet {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (f *learnFlags) run(cmd *cobra.Command, args []string) error {
	chosen := f.chosen(args)
	switch {
	case len(chosen) > 1:
		return fmt.Errorf("ask for %s or %s, but not both", chosen[1], chosen[0])
	case f.from == "" && len(f.input.request.Variables) > 0:
		return errors.New("--var and --var-file are for your own code: add --from DIR")
	case f.practice != "" && len(args) == 0:
		return errors.New("an exercise needs a new or empty folder to work in: planwalk learn --practice NAME DIR")
	}
	lessons, syllabus, err := readCourse()
	if err != nil {
		return err
	}
	course := tui.Course{Lessons: lessons, Exam: f.exam, Mock: f.mock, Review: f.review, Short: f.short, Seed: func() uint32 { return rand.Uint32N(1_000_000) }}
	if cmd.Flags().Changed("seed") {
		course.Seed = func() uint32 { return f.seed }
	}
	if len(args) > 0 && f.practice == "" {
		if course.Lesson, err = findLesson(lessons, syllabus, args[0]); err != nil {
			return err
		}
	}
	if course.Progress, course.Notice = progress.Open(progress.DefaultFile()); course.Notice != nil {
		notify(cmd, display.Format("%s.", messageOf(cmd, course.Notice.Error())))
	}
	out := report.New(stream.Stdout(cmd), f.input.format)
	prints := !stream.OutIsTerminal() || out.Format == report.JSON
	switch {
	case f.list, prints && chosen == nil:
		return errors.Join(report.Contents(out, syllabus, course.Progress, f.short), out.Flush())
	case f.practice != "":
		return f.practise(cmd, course, syllabus, args[0], prints)
	case f.from != "":
		return f.tour(cmd, course, prints)
	case out.Format == report.JSON:
		return errors.New("--format json is for --list, --practice and --from")
	case prints:
		return errors.New("lessons and questions need a terminal, and standard output is none. `planwalk learn --list` prints your progress")
	}
	return tui.Learn(cmd.Context(), course)
}

// findLesson takes an objective for its first lesson.
func findLesson(lessons []*lesson.Lesson, syllabus *course.Syllabus, name string) (*lesson.Lesson, error) {
	for _, objective := range syllabus.Objectives() {
		if objective.ID == name {
			return objective.Lessons[0], nil
		}
	}
	if _, err := exercise.Find(syllabus.Exercises, name); err == nil {
		return nil, fmt.Errorf("%s is an exercise: planwalk learn --practice %[1]s DIR", name)
	}
	return lesson.Find(lessons, name)
}

func (f *learnFlags) practise(cmd *cobra.Command, course tui.Course, syllabus *course.Syllabus, dir string, prints bool) error {
	e, err := exercise.Find(syllabus.Exercises, f.practice)
	if err != nil {
		return err
	}
	if written, err := e.Begin(cmd.Context(), dir); err != nil {
		return err
	} else if written {
		notify(cmd, display.Format("The starter is in %s. The same command takes it up again.", f.input.options.Masker().Text(dir)))
	}
	if !prints {
		course.Exercise, course.Dir = e, dir
		return tui.Learn(cmd.Context(), course)
	}
	judged, err := untilInterrupted(cmd.Context(), func() (*exercise.Report, error) { return e.Judge(cmd.Context(), dir) })
	if err != nil {
		return err
	}
	if judged.Solved() {
		if err := course.Progress.Practise(e.Name, 0, true, time.Now()); err != nil {
			notify(cmd, display.Format("%s.", messageOf(cmd, err.Error())))
		}
	}
	out := report.New(stream.Stdout(cmd), f.input.format)
	return errors.Join(report.Goals(out, e, judged), out.Flush())
}
