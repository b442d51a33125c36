package shell

import (
	"context"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
	"planwalk/tui/widget"
)

var keyFetch = Key("F", "fetch", "Have your engine fetch the modules that are not installed; it asks first")

const (
	readingJob  = "Reading what was saved"
	fetchingJob = "Fetching modules"
	enteringJob = "Opening the stack"
)

// Stacks is the level above the views, where there are many stacks. While it is on screen the shell has no analysis.
type Stacks struct {
	shell *Shell
	// set is nil if the explorer has opened a single input.
	set *stackset.Set
	// tab is the view of the root that is on screen, or was last.
	tab *Tab
	root
	// inside names the stack whose views are on screen.
	inside string
	// fault is why the files as they are now cannot be shown.
	fault display.Text
}

// Set is the stacks as they were last read.
func (k *Stacks) Set() *stackset.Set { return k.set }

// mask is that of any one stack, which knows the secrets that they all share.
func (k *Stacks) mask() display.Masker {
	if k.set != nil {
		for _, stack := range k.set.Stacks {
			if stack.Analysis != nil {
				return stack.Analysis.Masker()
			}
		}
	}
	return display.Masker{}
}

// onTop reports whether the set is on screen, and none of its stacks.
func (k *Stacks) onTop() bool { return k.set != nil && k.shell.Tab == k.tab }

// IsLoaded reports whether the whole input has been read.
func (s *Shell) IsLoaded() bool { return !s.isBlank() && !s.Stacks.isArriving }

// isBlank reports whether there is nothing to show yet.
func (s *Shell) isBlank() bool { return s.analysis == nil && s.Stacks.set == nil }

// load opens the input, as many stacks if it is that.
func load(s *Shell, progress func(string)) func() {
	// What is loaded goes on using its context, so it gets the explorer's own and not the job's.
	if s.Options.Stacks != nil {
		ctx := stackset.WithArrivals(s.Ctx, func(stack *stackset.Stack) { s.Stacks.surveyor.Read(stack) })
		if set, err := s.Options.Stacks(ctx, withBar(progress)); err != nil {
			return func() { s.Fail(err) }
		} else if set != nil {
			return func() { s.Stacks.open(set) }
		}
	}
	loaded, err := s.Options.Load(s.Ctx, progress)
	if err != nil {
		return func() { s.Fail(err) }
	}
	return func() { s.Swap(loaded) }
}

func (k *Stacks) open(set *stackset.Set) {
	s := k.shell
	if k.isArriving { // The user is looking round already.
		k.show(set)
		if k.hasChange && k.onTop() && k.tab.Key == OverviewKey {
			k.switchTo(k.tabOf(StacksKey))
		}
	} else if !set.IsOne {
		first := OverviewKey
		if k.adopt(set); k.hasChange {
			first = StacksKey
		}
		k.switchTo(k.tabOf(first))
	} else if a, err := set.Stacks[0].Open(); err != nil {
		s.Fail(err)
		return
	} else {
		k.set, k.inside = set, set.Stacks[0].Name
		s.Swap(a)
	}
	if set.Origin == nil {
		return
	}
	if saves := set.Origin.Watch(s.Ctx); saves != nil {
		go func() {
			for range saves {
				s.post(stacksSaved{})
			}
		}()
	}
}

func (k *Stacks) reload(job string, read func(context.Context, stackset.Progress) (*stackset.Set, error)) {
	inside := k.inside
	k.shell.Background(job, func(ctx context.Context, progress func(string)) func() {
		set, err := read(ctx, withBar(progress))
		if err != nil {
			return func() { k.refuse(k.shell.Mask().Block(err.Error())) }
		}
		if stack := set.Named(inside); stack != nil {
			_, _ = stack.Open()
		}
		return func() { k.show(set) }
	})
}

func (k *Stacks) refuse(fault display.Text) {
	k.fault = fault.OneLine()
	k.shell.WhatIf.watcher.fault = k.fault
}

// show takes a set that has been read again. Within a stack, the what-if stays, and a half-typed file leaves the last good version on screen.
func (k *Stacks) show(set *stackset.Set) {
	s := k.shell
	k.adopt(set)
	if k.refuse(display.Text{}); k.onTop() {
		s.enter(k.tab)
		return
	}
	stack := set.Named(k.inside)
	if stack == nil || stack.Removed {
		k.refuse(display.Lit("This stack is no longer in the repository."))
		return
	}
	next, err := stack.Open()
	opened := s.WhatIf.opened
	switch {
	case err != nil:
		k.refuse(s.Mask().Block(err.Error()))
	case next == opened:
	case !next.Trusted() && opened.Trusted() && next.Objection(opened) != nil:
		k.refuse(FaultText(next, next.Objection(opened)))
	default:
		edit := s.WhatIf.Edit()
		s.Swap(next)
		s.WhatIf.Suppose(edit, nil)
	}
}

// Enter shows one stack in all the views.
func (k *Stacks) Enter(stack *stackset.Stack) { k.enter(stack, func() {}) }

func (k *Stacks) enter(stack *stackset.Stack, then func()) {
	s := k.shell
	k.Selected = stack.Name
	s.Background(enteringJob, func(context.Context, func(string)) func() {
		a, err := stack.Open()
		return func() {
			if err != nil {
				s.Complain(s.Mask().Block(err.Error()).OneLine())
			} else if a != nil {
				s.Options.Intro = ""
				k.inside, s.WhatIf.forecast = stack.Name, forecast{}
				tabs := s.NewTabs()
				s.Restart(a, tabs, tabs[0], Selection{})
				then()
			}
		}
	})
}

// wayOut leads from a stack back to the set. It is nil if there is none to go to.
func (k *Stacks) wayOut() func() {
	if k.set == nil || k.set.IsOne || k.onTop() {
		return nil
	}
	return func() {
		s := k.shell
		for _, j := range slices.Clone(s.Jobs) {
			if !j.isQuiet && j.name != readingJob && j.name != fetchingJob && j.name != askingJob {
				s.Cancel(j.name)
			}
		}
		k.inside, s.analysis, s.Tracer, s.Playback.player = "", nil, Tracer{shell: s}, nil
		s.enter(k.tab)
	}
}

// fetchAction asks before it lets the user's engine go to the network.
func fetchAction(s *Shell) Action {
	lacksModule := func(gaps []model.Gap) bool {
		return slices.ContainsFunc(gaps, func(gap model.Gap) bool {
			return gap.Kind == model.GapModule || gap.Kind == model.GapEarlier && len(gap.Reach) > 0
		})
	}
	k, fetch := &s.Stacks, func() {}
	wanted := s.analysis != nil && s.analysis.Plan.Source == model.FromPrediction && lacksModule(s.analysis.Gaps)
	switch {
	case k.set != nil && k.set.Origin != nil:
		fetch = func() { k.reload(fetchingJob, k.set.Origin.Fetch) }
		wanted = wanted || k.onTop() && slices.ContainsFunc(k.set.Stacks, func(stack *stackset.Stack) bool { return stack.Analysis != nil && lacksModule(stack.Analysis.Gaps) })
	case s.Options.Fetch != nil:
		fetch = func() { loadAgain(s, fetchingJob, s.Options.Fetch) }
	default:
		wanted = false
	}
	return keyFetch.Does(func() {
		s.Ask(&Prompt{Label: display.Lit("Download modules with your engine? y/n"), Accept: func(answer string) {
			if strings.HasPrefix(strings.ToLower(answer), "y") {
				fetch()
			}
		}}, "")
	}).When(wanted)
}

func loadAgain(s *Shell, job string, load func(context.Context, func(string)) (*analysis.Analysis, error)) {
	s.Background(job, func(_ context.Context, progress func(string)) func() {
		fetched, err := load(s.Ctx, progress)
		if err != nil {
			return func() { s.Complain(s.Mask().Text(err.Error())) }
		}
		return func() { s.Swap(fetched) }
	})
}

func (k *Stacks) draw(c widget.Canvas) {
	mask := k.shell.Mask()
	body := drawIntro(k.shell, k.drawHeader(c))
	alerts := mask.Texts(k.set.Notices)
	for _, cycle := range k.set.Cycles {
		alerts = append(alerts, display.Format("Cycle: %s", mask.Text(stackset.CycleText(cycle))))
	}
	if !k.fault.IsZero() {
		alerts = append([]display.Text{display.Format("Showing the last good version. %s", k.fault)}, alerts...)
	}
	for _, alert := range alerts[:min(len(alerts), 2)] {
		var row widget.Canvas
		row, body = body.CutTop(1)
		row.Put(1, 0, (widget.Failure|widget.Bold).Line(display.Lit("! ")).Add(widget.Failure, alert).Truncate(c.Width()-2))
	}
	k.tab.View.Draw(body)
}
