package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"planwalk/display"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/repo/discover"
	"planwalk/repo/stackset"
)

// round is one prediction of the whole repository.
type round struct {
	*repository
	// was is nil if there is nothing to compare with.
	now, was *discover.Layout
	edits    *edits
	members  map[string]*member
	// cut holds, for each stack on a cycle, the others on it whose outputs it has to do without.
	cut map[string][]string
	// renamed gives the earlier name of each stack that has another now.
	renamed map[string]string
	// origin gives the name that the repository has where it was cloned from, or "".
	origin func() string
}

func (r *repository) newRound(now, was *discover.Layout, edits *edits) *round {
	return &round{repository: r, now: now, was: was, edits: edits, members: map[string]*member{}, origin: sync.OnceValue(func() string {
		if r.git == nil {
			return ""
		}
		address := r.git.Address(r.ctx)
		if !strings.Contains(address, ":") { // A clone of a folder.
			return ""
		}
		return repositoryName(strings.TrimSuffix(address, "/"))
	})}
}

func (r *round) predict(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
	if len(r.now.Stacks) == 0 && (r.was == nil || len(r.was.Stacks) == 0) {
		return nil, fmt.Errorf("%s: %w%s", r.Dir, ErrNoStacks, strings.Join(append([]string{""}, r.now.Notices...), ". "))
	}
	if err := r.checkStackFlag(r.now); err != nil {
		return nil, err
	}
	// HCL that is no part of any stack may be text that one reads with file().
	r.edits.beyondHCL = r.edits.beyondHCL || len(r.unreadEdits()) > 0
	feeds := r.feeds()
	order, _ := stackset.Order(slices.Collect(maps.Keys(feeds)), func(name string) []string { return feeds[name] })
	r.join(order, feeds)
	if err := r.checkAddresses(); err != nil {
		return nil, err
	}
	if r.evaluate(ctx, order, progress); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return r.assemble(order), nil
}

// checkStackFlag says what --stack could be, if it names none.
func (r *repository) checkStackFlag(now *discover.Layout) error {
	if r.Stack != "" && now.Stacks[r.Stack] == nil && now.Stacks[".:"+r.Stack] != nil { // Within its folder, an environment is name enough.
		r.Stack = ".:" + r.Stack
	}
	if r.Stack == "" || now.Stacks[r.Stack] != nil {
		return nil
	}
	names := slices.Sorted(maps.Keys(now.Stacks))
	if same := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, r.Stack+":") }); len(same) > 0 {
		return fmt.Errorf("--stack %s: that folder makes several stacks. Name one: %s", r.Stack, display.List(same, 6))
	}
	return fmt.Errorf("--stack %s: %w.%s `planwalk stacks` lists them", r.Stack, ErrNoSuchStack, config.DidYouMean(r.Stack, names))
}

// ErrNoSuchStack says that --stack names none of the stacks.
var ErrNoSuchStack = errors.New("there is no such stack")

// feeds gives the stacks whose outputs each stack gets, now or as it was, without the links that would close a cycle.
func (r *round) feeds() map[string][]string {
	names := slices.Sorted(maps.Keys(r.now.Stacks))
	acyclic := func(links func(string) []string) (kept, dropped map[string][]string) {
		next := make([][]int, len(names))
		for i, name := range names {
			for _, other := range links(name) {
				if at, found := slices.BinarySearch(names, other); found {
					next[i] = append(next[i], at)
				}
			}
		}
		component := graph.Components(next)
		kept, dropped = map[string][]string{}, map[string][]string{}
		for i, name := range names {
			kept[name] = nil
			for _, at := range next[i] {
				if component[at] == component[i] {
					dropped[name] = append(dropped[name], names[at])
				} else {
					kept[name] = append(kept[name], names[at])
				}
			}
		}
		return kept, dropped
	}
	feeds, cut := acyclic(func(name string) []string { return r.now.Links[name].DependsOn })
	if r.cut = cut; r.was == nil {
		return feeds
	}
	both, _ := acyclic(func(name string) []string {
		return slices.Concat(feeds[name], cmp.Or(r.was.Links[name], &discover.Links{}).DependsOn)
	})
	// One that it only may read goes first too, where that closes no cycle, to see whether its outputs change.
	perhaps, _ := acyclic(func(name string) []string { return slices.Concat(feeds[name], both[name], r.now.Links[name].Perhaps) })
	for name := range feeds {
		feeds[name] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(feeds[name], both[name], perhaps[name]))))
	}
	return feeds
}

// join makes each stack's member, and keeps the last round's where that still holds.
func (r *round) join(order []string, feeds map[string][]string) {
	touched := map[string]bool{}
	for _, name := range order {
		m := r.newMember(name)
		r.members[name] = m
		touched[name] = m.edited || m.mayReadEdits || m.unjoined != nil || slices.ContainsFunc(feeds[name], func(other string) bool { return touched[other] })
	}
	for _, name := range order {
		m := r.members[name]
		m.unjoined = append(m.unjoined, r.unjoined(name, touched)...)
		for _, other := range feeds[name] {
			m.upstream[other] = r.members[other]
		}
		if old := r.repository.members[name]; old != nil && old.holdsFor(m) {
			r.members[name] = old
		}
	}
}

func (r *round) newMember(name string) *member {
	m := &member{repository: r.repository, around: r.version.Around, name: name, now: r.now.Stacks[name], upstream: map[string]*member{}, perhaps: r.now.Links[name].Perhaps}
	if m.compared = r.was != nil; m.compared {
		var old string
		old, m.was = r.earlierOf(name)
		m.edited = r.edits.alter(m.now, m.was) || !slices.Equal(r.now.Links[name].DependsOn, r.was.Links[old].DependsOn)
		m.mayReadEdits = m.now.ReadsFiles && r.edits.beyondHCL || r.edits.mayRepin(m.now)
		if m.unjoined = r.movingSources(m.now); m.now.RunsScript() && r.edits.data != "" {
			m.scriptData, m.mayReadEdits = r.edits.data, true
		}
	}
	for _, file := range r.now.Stray {
		if r.edits.changed[file] && discover.MayBeFor(m.now, r.version.Tree, file) {
			m.stray, m.mayReadEdits = append(m.stray, files.Relative(m.now.Dir, file)), true
		}
	}
	return m
}

// evaluate has each stack that needs it evaluated, after those that it reads, on every core.
func (r *round) evaluate(ctx context.Context, order []string, progress stackset.Progress) {
	if r.Stack != "" {
		order = r.members[r.Stack].lineage(order)
	}
	cores, finished := make(chan struct{}, runtime.GOMAXPROCS(0)), map[string]chan struct{}{}
	for _, name := range order {
		finished[name] = make(chan struct{})
	}
	var workers sync.WaitGroup
	var done atomic.Int32
	for _, name := range order {
		workers.Go(func() {
			defer close(finished[name])
			m := r.members[name]
			for other := range m.upstream {
				<-finished[other]
			}
			cores <- struct{}{}
			defer func() { <-cores }()
			if ctx.Err() == nil {
				m.settle()
				if arrived := stackset.Arrivals(ctx); arrived != nil && r.was == nil && r.Stack == "" && discover.Within(r.version.Root, m.now.Dir) {
					stack := r.describe(name, m.now)
					stack.DependsOn = r.now.Links[name].DependsOn
					stack.Analysis, stack.Err = m.open()
					arrived(stack)
				}
				progress("Predicting", int(done.Add(1)), len(order))
			}
		})
	}
	workers.Wait()
}

// assemble gives the stacks under the root, or only the one that is asked about.
func (r *round) assemble(order []string) *stackset.Set {
	var shown []*stackset.Stack
	isShown := func(name string, s *discover.Stack) bool {
		return name == r.Stack || r.Stack == "" && discover.Within(r.version.Root, s.Dir)
	}
	for _, name := range order {
		m := r.members[name]
		stack := r.describe(name, m.now)
		stack.DependsOn, stack.Evaluate = r.now.Links[name].DependsOn, m.open
		if m.isNeeded {
			stack.Analysis, stack.Err = m.open()
		}
		if standing := m.standingFault(); standing != nil && !r.All && name != r.Stack {
			stack.Analysis, stack.Err, stack.Lacks = nil, nil, standing
		}
		stack.Reached = !m.compared || m.edited || m.mayReadEdits && r.edits.touch(m.now.Footprint) ||
			(m.isProvoked || m.mayReadEdits) && stack.Status() != stackset.Unchanged
		if !stack.Reached && !r.All && name != r.Stack && stack.Status() == stackset.Unchanged { // It was evaluated only to find that out.
			stack.Analysis = nil
		}
		if isShown(name, m.now) {
			shown = append(shown, stack)
		}
	}
	for name, was := range config.ByName(cmp.Or(r.was, &discover.Layout{}).Stacks) {
		if r.now.Stacks[name] == nil && isShown(name, was) && !r.isRenamed(name) {
			stack := r.describe(name, was)
			stack.Removed, stack.Reached, stack.Lacks = true, true, []model.Gap{removedGap(name)}
			shown = append(shown, stack)
		}
	}
	if r.Stack == "" && r.was != nil {
		shown = r.withUnaccounted(shown)
	}
	set := stackset.New(path.Base(r.version.Root), model.FromPrediction, shown)
	set.Origin, set.IsOne = r.repository, r.Stack != ""
	for _, notice := range r.now.Notices {
		set.Notices = append(set.Notices, r.Options.Presentable(notice))
	}
	if r.Example == nil {
		set.Dir = r.version.Root
	} else {
		set.Name = "demo"
	}
	if r.was != nil {
		set.Against = r.before.name
	}
	return set
}

func (r *round) describe(name string, s *discover.Stack) *stackset.Stack {
	relative := func(paths []string) (names []string) {
		for _, file := range paths {
			names = append(names, files.Relative(s.Dir, file))
		}
		return names
	}
	return &stackset.Stack{Name: name, Dir: files.Relative(r.version.Root, s.Dir), Group: s.Group, Setup: stackset.Setup{
		Terragrunt: s.IsUnit, Environment: s.Environment, Workspace: s.InWorkspace, VarFiles: relative(s.VarFiles), BackendFiles: relative(s.BackendFiles),
	}}
}
