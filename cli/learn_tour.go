package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/course/lesson"
	"planwalk/course/tour"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/repo/survey"
	"planwalk/tui"
)

// tour opens the folder of --from as a repository or as one root module, shows its tour, and offers questions on it.
func (f *learnFlags) tour(cmd *cobra.Command, course tui.Course, prints bool) error {
	ctx := cmd.Context()
	if exists(f.from) && !isFolder(f.from) {
		return fmt.Errorf("%s is a file. A tour needs a configuration's folder", f.from)
	}
	f.input.options.Before = analysis.NoBefore
	set, err := withProgressBar(cmd, func(progress stackset.Progress) (*stackset.Set, error) {
		return f.input.asStacks(ctx, []string{f.from}, repo.Request{All: true, Alone: true}, progress)
	})
	if err != nil {
		return err
	}
	course.Own = func(ctx context.Context, seed uint32) ([]*lesson.Question, error) {
		return f.askOfStacks(ctx, set, seed)
	}
	if set == nil {
		a, err := f.input.open(ctx, f.input.named([]string{f.from}), nil)
		if err != nil {
			return err
		}
		set = stackset.New(a.Name, model.FromPrediction, []*stackset.Stack{{Name: a.Name, Dir: ".", Analysis: a, Reached: true}})
		course.Own = func(ctx context.Context, seed uint32) ([]*lesson.Question, error) {
			return f.askOf(ctx, nil, seed, lesson.ExamLength)
		}
	}
	defer set.Close()
	if course.Tour, err = untilInterrupted(ctx, func() (*tour.Tour, error) {
		all, err := survey.Of(ctx, set, nil)
		if err != nil {
			return nil, err
		}
		return tour.Build(set, all), nil
	}); err != nil {
		return err
	}
	if prints {
		out := report.New(stream.Stdout(cmd), f.input.format)
		return errors.Join(report.Tour(out, set.Maskers(), course.Tour), out.Flush())
	}
	course.Dir = filepath.FromSlash(cmp.Or(set.Dir, f.from))
	return tui.Learn(ctx, course)
}

// askOf asks about one stack or, with none, about the folder itself.
func (f *learnFlags) askOf(ctx context.Context, stack *loader.Stack, seed uint32, most int) ([]*lesson.Question, error) {
	request := f.input.requestFor([]string{f.from}, nil)
	if request.Stack = stack; stack != nil { // Its configuration has the values already.
		request.Variables = nil
	}
	input, err := loader.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	return lesson.About(ctx, input, seed, most)
}

// worthAsking lists one stack of each folder, those of which enough is certain first. Among them the smallest lead, since
// each question costs a prediction or more.
func worthAsking(set *stackset.Set) []*stackset.Stack {
	const enough, most = 30, 8
	certain := map[*stackset.Stack]int{}
	for _, stack := range set.Stacks {
		if stack.Analysis != nil && !stack.Analysis.Failed() {
			certain[stack] = min(enough, len(slices.DeleteFunc(stack.Changes(), func(change *model.Change) bool { return !change.Certain() })))
		}
	}
	stacks := slices.SortedStableFunc(slices.Values(set.Stacks), func(a, b *stackset.Stack) int {
		return cmp.Or(certain[b]-certain[a], len(a.Changes())-len(b.Changes()))
	})
	seen := map[string]bool{}
	stacks = slices.DeleteFunc(stacks, func(stack *stackset.Stack) bool {
		again := seen[stack.Dir]
		seen[stack.Dir] = true
		return again
	})
	return stacks[:min(len(stacks), most)]
}

// askOfStacks shares a round among some stacks. One that gives no question is passed over.
func (f *learnFlags) askOfStacks(ctx context.Context, set *stackset.Set, seed uint32) (questions []*lesson.Question, _ error) {
	const fewestEach = 3
	stacks := worthAsking(set)
	var firstFault error
	for i := 0; i < len(stacks) && len(questions) < lesson.ExamLength && ctx.Err() == nil; i++ {
		located, err := repo.Locate(ctx, repo.Request{Dir: f.from, Stack: stacks[i].Name, Loader: f.input.requestFor(nil, nil)})
		var drawn []*lesson.Question
		if wanted := lesson.ExamLength - len(questions); err == nil {
			drawn, err = f.askOf(ctx, located, seed+uint32(i), min(wanted, max(fewestEach, wanted/(len(stacks)-i))))
		}
		firstFault = cmp.Or(firstFault, err)
		for _, question := range drawn {
			question.Premise = "In `" + question.Analysis.Text(stacks[i].Name) + "`. " + question.Premise
			questions = append(questions, question)
		}
	}
	if len(questions) == 0 {
		return nil, cmp.Or(ctx.Err(), firstFault, errors.New("there is no stack to ask about"))
	}
	return questions, nil
}
