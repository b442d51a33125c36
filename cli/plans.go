package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/stackset"
)

// This file opens a log that holds several plans.

// preread is an input that was read to see how many plans it holds. A pipe cannot be read again.
type preread struct {
	input *loader.Input
	err   error
}

// asPlans opens a file or a pipe as stacks, if it holds several plans. Otherwise it gives no set, and keeps what it has read.
func (f *inputFlags) asPlans(ctx context.Context, args []string, progress stackset.Progress) (*stackset.Set, error) {
	if progress == nil {
		progress = func(string, int, int) {}
	}
	input, err := f.named(args)(ctx, func(step string) { progress(step, 0, 0) })
	several, ok := errors.AsType[*loader.Several](err)
	if !ok || f.stack != "" {
		f.preread = &preread{input, err}
		return nil, nil
	}
	if f.request.StateFile != "" {
		return nil, errors.New("--state is for one plan. Name it with --stack")
	}
	stacks := make([]*stackset.Stack, len(several.Names))
	for i, name := range several.Names {
		progress("Evaluating", i, len(stacks))
		stack := &stackset.Stack{Name: display.Safe(name), Reached: true}
		if stack.Analysis, err = f.openPlanOf(ctx, several, i); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			stack.Err = errors.New(learnedIn(ctx).message(err.Error()).String())
		} else {
			stack.Dir = fromHere(stack.Analysis.Dir)
		}
		stacks[i] = stack
	}
	name := append(args, loader.Stdin)[0]
	if name == loader.Stdin {
		name = "standard input"
	}
	set := stackset.New(name, model.FromPlan, stacks)
	set.Dir = "."
	set.ShareSecrets()
	return set, nil
}

// openLog is asPlans for a command that wants a set even of one plan.
func (f *inputFlags) openLog(ctx context.Context, args []string, progress stackset.Progress) (*stackset.Set, error) {
	set, err := f.asPlans(ctx, args, progress)
	if set != nil || err != nil {
		return set, err
	}
	return f.openAlone(ctx, args)
}

// openAlone gives a set of the one plan or prediction that an input is.
func (f *inputFlags) openAlone(ctx context.Context, args []string) (*stackset.Set, error) {
	a, err := f.open(ctx, f.named(args), nil)
	if err != nil {
		return nil, err
	}
	return stackset.New(a.Name, a.Plan.Source, []*stackset.Stack{{Name: a.Text(a.Name), Dir: fromHere(a.Dir), Reached: true, Analysis: a}}), nil
}

// isConfiguration reports whether an INPUT is a folder of HCL, and not a file or a folder of plans.
func isConfiguration(name string) bool { return isFolder(name) && !loader.HoldsPlans(name) }

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func fromHere(dir string) string {
	if here, err := filepath.Abs("."); err == nil && filepath.IsAbs(dir) {
		dir, _ = filepath.Rel(here, dir)
	}
	return filepath.ToSlash(dir)
}

func (f *inputFlags) openPlanOf(ctx context.Context, several *loader.Several, plan int) (*analysis.Analysis, error) {
	input, err := f.loadPlanOf(ctx, several, plan)
	if err != nil {
		return nil, err
	}
	options, err := f.analysisOptions()
	if err != nil {
		return nil, err
	}
	if named, _ := several.Folder(plan); isFolder(options.Before) {
		if options.Before = filepath.Join(options.Before, named); !isFolder(options.Before) {
			options.Before = analysis.NoBefore
		}
	}
	if input.Dir == "" { // With no HCL there is no earlier version of it either.
		options.Before = analysis.NoBefore
	}
	return analyse(ctx, input, options)
}

func (f *inputFlags) loadPlanOf(ctx context.Context, several *loader.Several, plan int) (*loader.Input, error) {
	_, here := several.Folder(plan)
	return several.Load(ctx, plan, f.unitAt(ctx, here))
}

// unitAt is the Terragrunt unit in a folder, or nil. One that cannot be read leaves its plan without HCL, which is a gap.
func (f *inputFlags) unitAt(ctx context.Context, dir string) *loader.Stack {
	if dir == "" || !repo.IsUnit(dir) {
		return nil
	}
	unit, err := repo.Locate(ctx, repo.Request{Dir: dir, Stack: ".", Loader: f.requestFor(nil, nil)})
	if err != nil {
		return nil
	}
	return unit
}

// loadNamed loads a plan for --stack: one of a log's, or else a plan whose configuration is that stack of the repository.
func (f *inputFlags) loadNamed(ctx context.Context, request loader.Request, dir string) (*loader.Input, error) {
	stack, notFound := f.locate(ctx, dir)
	if notFound == nil {
		request.Stack, request.ConfigDir = stack, ""
	}
	input, err := loader.Load(ctx, request)
	several, ok := errors.AsType[*loader.Several](err)
	if !ok {
		return input, cmp.Or(err, notFound)
	}
	switch plan := slices.Index(several.Names, f.stack); {
	case plan < 0:
		return nil, fmt.Errorf("--stack: the log has no plan %q, but %s", f.stack, display.List(several.Names, 10))
	case notFound == nil:
		return several.Load(ctx, plan, stack)
	default:
		return f.loadPlanOf(ctx, several, plan)
	}
}
