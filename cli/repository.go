package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"planwalk/analysis"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/stackset"
)

// This file decides when an INPUT is read as a repository of stacks, or as one stack of a repository.

// inRepository is what a source gives in place of an input, for a stack that is evaluated after those that it reads.
type inRepository struct {
	dir string
	// opened holds the stack alone, if it has been evaluated already.
	opened *stackset.Set
}

func (inRepository) Error() string { return "the input is a stack of a repository" }

// onlyStack is the source for a set of one stack, which has been evaluated.
func onlyStack(set *stackset.Set) source {
	return func(context.Context, func(string)) (*loader.Input, error) { return nil, inRepository{opened: set} }
}

// load reads an input, which --stack may give a configuration.
func (f *inputFlags) load(ctx context.Context, request loader.Request) (*loader.Input, error) {
	dir := cmp.Or(request.ConfigDir, request.Input, ".")
	if isConfiguration(cmp.Or(request.Input, ".")) && (f.stack != "" || repo.IsUnit(dir)) {
		return nil, inRepository{dir: dir}
	}
	request.UnitAt = func(dir string) *loader.Stack { return f.unitAt(ctx, dir) }
	if f.stack != "" {
		return f.loadNamed(ctx, request, cmp.Or(request.ConfigDir, "."))
	}
	input, err := loader.Load(ctx, request)
	if errors.Is(err, config.ErrNoFiles) && request.ConfigDir == "" && repo.HasStacks(ctx, dir) {
		return nil, fmt.Errorf("%s: %w, but there are stacks below it. Name one with --stack NAME; `planwalk stacks` lists them", dir, config.ErrNoFiles)
	}
	if err == nil && input.Plan == nil && input.Dir != "" {
		input.Gaps = append(input.Gaps, f.beyond(ctx, input.Dir, false)...)
	}
	return input, err
}

// beyond finds what a change does outside a root module's own evaluation. The trunk is looked for only by a gate, or with guesses.
func (f *inputFlags) beyond(ctx context.Context, dir string, guesses bool) []model.Gap {
	options, err := f.analysisOptions()
	if err != nil || options.Before == "" && !options.IsGated && !guesses {
		return nil
	}
	return repo.Beyond(ctx, repo.Request{Dir: dir, Loader: f.requestFor(nil, nil), Options: options})
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// locate finds the stack that --stack names, or else the unit in a folder.
func (f *inputFlags) locate(ctx context.Context, dir string) (*loader.Stack, error) {
	return repo.Locate(ctx, repo.Request{Dir: dir, Stack: cmp.Or(f.stack, "."), Loader: f.requestFor(nil, nil)})
}

// openStacks fills a request in from the flags, and opens it.
func (f *inputFlags) openStacks(ctx context.Context, request repo.Request, progress stackset.Progress) (set *stackset.Set, err error) {
	request.Loader = f.requestFor(nil, nil)
	if request.Loader.ConfigDir = ""; progress != nil {
		request.Loader.Progress = func(step string) { progress(step, 0, 0) }
	}
	if request.Options, err = f.analysisOptions(); err != nil {
		return nil, err
	}
	defer func() {
		if set != nil {
			for _, mask := range set.Maskers() {
				learnedIn(ctx).add(mask)
			}
		}
	}()
	if f.request.FetchModules || f.request.PullState { // The engine must be given time to stop.
		return repo.Open(ctx, request, progress)
	}
	return untilInterrupted(ctx, func() (*stackset.Set, error) { return repo.Open(ctx, request, progress) })
}

// openOne evaluates the stack that --stack names, or else the unit in a folder.
func (f *inputFlags) openOne(ctx context.Context, stack inRepository) (*analysis.Analysis, error) {
	if stack.opened != nil {
		return f.analysisOf(ctx, stack.opened, nil)
	}
	request := repo.Request{Dir: stack.dir, Stack: cmp.Or(f.stack, ".")}
	set, err := f.openStacks(ctx, request, nil)
	if f.stack == "" && errors.Is(err, repo.ErrNoSuchStack) {
		return nil, fmt.Errorf("%s: is no unit itself, but there are stacks below it. Name one with --stack NAME; `planwalk stacks` lists them", request.Dir)
	} else if err != nil {
		return nil, err
	}
	return f.analysisOf(ctx, set, nil)
}

// analysisOf gives the analysis of a set's one stack or, with no set, of what a source reads.
func (f *inputFlags) analysisOf(ctx context.Context, set *stackset.Set, read source) (*analysis.Analysis, error) {
	if set == nil {
		return f.open(ctx, read, nil)
	}
	context.AfterFunc(ctx, set.Close)
	a, err := set.Stacks[0].Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", set.Stacks[0].Name, err)
	}
	learnedIn(ctx).add(a.Masker())
	return a, nil
}

// asStacks opens a command's INPUT as a repository, if it is a folder that is no root module, or has a terragrunt.hcl, or --stack
// is given, or the change reaches stacks below it. A log with several plans is a set too. It gives none for any other input.
func (f *inputFlags) asStacks(ctx context.Context, args []string, request repo.Request, progress stackset.Progress) (set *stackset.Set, err error) {
	request.Dir, request.Stack = cmp.Or(f.request.ConfigDir, append(args, ".")[0]), f.stack
	if !isConfiguration(append(args, ".")[0]) || len(args) == 0 && f.request.StateFile != loader.Stdin && f.pipedInput(ctx) != nil {
		return f.asPlans(ctx, args, progress)
	}
	if f.stack != "" || repo.IsUnit(request.Dir) {
		request.Stack = cmp.Or(f.stack, ".")
		if set, err = f.openStacks(ctx, request, progress); f.stack != "" || !errors.Is(err, repo.ErrNoSuchStack) {
			return set, err
		}
	} else if entries, _ := os.ReadDir(request.Dir); slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return config.IsSource(entry.Name()) }) {
		if request.Alone || len(f.request.Variables) > 0 || f.beyond(ctx, request.Dir, f.isReview) == nil {
			return nil, nil
		}
	}
	if request.Stack = ""; f.request.StateFile+f.request.ConfigDir != "" {
		return nil, nil
	}
	if set, err = f.openStacks(ctx, request, progress); errors.Is(err, repo.ErrNoStacks) {
		return nil, nil
	}
	return set, err
}
