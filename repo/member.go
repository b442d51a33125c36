package repo

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"planwalk/analysis"
	"planwalk/eval"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/repo/discover"
)

// member is one stack, joined with those that it reads. It lasts for as long as nothing that it rests on is saved.
type member struct {
	*repository
	around config.Surroundings
	name   string
	// was is nil for a stack that is new, and if compared is false.
	now, was *discover.Stack
	upstream map[string]*member
	compared bool
	// edited says that it is not read as it was. With mayReadEdits, only evaluation can tell whether it reads an edited file.
	edited, mayReadEdits bool
	// stray are the variable files that may be meant for it.
	stray []string
	// scriptData is an edited file that its scripts may read.
	scriptData string
	// unjoined are the gaps of the stacks that it reads, or may, and whose outputs it does not get.
	unjoined []model.Gap
	// perhaps are the stacks that it may read.
	perhaps []string

	settling sync.Once
	// isNeeded says that it is evaluated, and isProvoked that a flag, its state or another stack is the reason.
	isNeeded, isProvoked bool

	opening  sync.Once
	analysis *analysis.Analysis
	err      error
	// hasState says that it starts from a real state.
	hasState  bool
	handovers [eval.Unapplied + 1]struct {
		once sync.Once
		*eval.Handover
	}
}

// holdsFor reports whether all that the member was made from is as it is for a fresh one.
func (m *member) holdsFor(fresh *member) bool {
	return m.now == fresh.now && m.scriptData == fresh.scriptData && m.compared == fresh.compared && m.edited == fresh.edited && m.mayReadEdits == fresh.mayReadEdits &&
		(m.was == nil) == (fresh.was == nil) && len(m.stray)+len(fresh.stray) == 0 &&
		slices.EqualFunc(m.unjoined, fresh.unjoined, func(a, b model.Gap) bool { return a.String() == b.String() && a.Hides == b.Hides }) && maps.Equal(m.upstream, fresh.upstream)
}

// lineage picks, from all names, the member's own and those of all that it reads, directly or not.
func (m *member) lineage(names []string) []string {
	found := map[string]bool{}
	m.visit(found, func(*member) {})
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !found[name] })
}

func (m *member) visit(seen map[string]bool, each func(*member)) {
	if !seen[m.name] {
		seen[m.name] = true
		each(m)
		for _, other := range config.ByName(m.upstream) {
			other.visit(seen, each)
		}
	}
}

// settle evaluates the stack if the change can reach it. Those that it reads have been settled.
func (m *member) settle() {
	m.settling.Do(func() {
		request, options := m.flags()
		_, err := os.Stat(m.now.StateFile)
		m.isProvoked = err == nil && m.Example == nil || request.PullState || request.StateFile != "" || len(request.Variables)+len(options.Replace) > 0 || options.Destroy ||
			slices.ContainsFunc(slices.Collect(maps.Values(m.upstream)), (*member).outputsChange) || model.Hidden(slices.Concat(m.unjoinedGaps(), m.inherited())) != 0
		if m.isNeeded = m.All || m.name == m.Stack || !m.compared || m.edited || m.mayReadEdits || m.isProvoked || m.now.Impure; !m.isNeeded {
			return
		}
		if a, err := m.open(); err == nil && m.Trace && a.Trusted() && slices.ContainsFunc(a.Plan.Changes, hasCause) {
			defer func() { _ = recover() }() // Whoever asks for the causes meets the same crash, and reports it.
			_, _ = a.Why()
		}
	})
}

func hasCause(change *model.Change) bool {
	return change.Actions.Has(model.Delete) || change.Actions.Has(model.Update)
}

// flags gives those of the command line that are for this stack.
func (m *member) flags() (loader.Request, analysis.Options) {
	request, options := m.Loader, m.Options
	request.Input, request.Progress, request.FetchModules = "", nil, false
	if m.name == m.Stack {
		return request, options
	}
	if request.StateFile = ""; m.Stack != "" || m.now.Config == nil {
		request.Variables, options.Replace, options.Destroy = nil, nil, false
	}
	c := m.now.Config
	request.Variables = slices.DeleteFunc(slices.Clone(request.Variables), func(flag loader.VariableFlag) bool {
		name, _, _ := strings.Cut(flag.Text, "=")
		return !flag.IsFile && c.Root.Variables[strings.TrimSpace(name)] == nil
	})
	options.Replace = slices.DeleteFunc(slices.Clone(options.Replace), func(address model.Instance) bool { return c.Resource(address.Resource) == nil })
	options.Assume = slices.DeleteFunc(slices.Clone(options.Assume), func(a eval.Assumption) bool {
		return c == nil || a.Owner.IsModule && (c.Call(a.Owner.Module) == nil || c.Call(a.Owner.Module).Module != nil) || !a.Owner.IsModule && c.Resource(a.Owner.Resource) == nil
	})
	return request, options
}

// checkAddresses catches a --var, --replace or --assume that is for no stack at all.
func (r *round) checkAddresses() error {
	taken := map[string]bool{}
	spell := func(request loader.Request, options analysis.Options) (flags []string) {
		for _, flag := range request.Variables {
			name, _, _ := strings.Cut(flag.Text, "=")
			flags = append(flags, "--var "+name)
		}
		for _, address := range options.Replace {
			flags = append(flags, "--replace "+address.String())
		}
		for _, assumption := range options.Assume {
			flags = append(flags, "--assume "+assumption.Address())
		}
		return flags
	}
	for _, m := range r.members {
		for _, flag := range spell(m.flags()) {
			taken[flag] = true
		}
	}
	for _, flag := range spell(r.Loader, r.Options) {
		if !taken[flag] {
			return fmt.Errorf("%s: no stack has that. `planwalk list --stack NAME` shows what one has", flag)
		}
	}
	return nil
}

// open evaluates the stack, once.
func (m *member) open() (*analysis.Analysis, error) {
	m.opening.Do(func() {
		defer func() {
			if fault := recover(); fault != nil {
				m.analysis, m.err = nil, fmt.Errorf("planwalk crashed on it, which is a bug. Please report it: %v", fault)
			}
			if m.err != nil {
				m.err = errors.New(m.Options.Presentable(m.err.Error()))
			}
		}()
		if m.err = m.now.Err; m.err == nil {
			m.analysis, m.err = m.analyseJoined()
		}
	})
	return m.analysis, m.err
}

func (m *member) analyse(n neighbours, gaps []model.Gap) (*analysis.Analysis, error) {
	request, options := m.flags()
	request.Stack, options.Neighbours = m.forLoader(m.name, m.now, m.around), n
	options.NotWorkspaces = m.now.NotWorkspaces
	request.Stack.UnreadFiles, request.Stack.Version = m.stray, m.asOf
	input, err := loader.Load(m.ctx, request)
	if err != nil {
		return nil, err
	}
	m.hasState = input.State != nil
	m.learnStoredSecrets(input)
	input.Gaps = slices.Concat(input.Gaps, gaps, m.unjoinedGaps(), m.inherited(), m.unreadParts(), m.moved(), m.baseGaps())
	switch wasBroken := m.was != nil && (m.was.Err != nil || m.was.Config.Broken); {
	case !m.compared && (!m.hasState || m.Options.Before != ""), wasBroken:
		options.Before = analysis.NoBefore
	case m.compared && (!m.hasState || !m.before.isGuess):
		options.Before, input.Before = m.before.name, m.before.tree
	default: // The state tells which commit was applied.
		options.Before = ""
	}
	return analysis.Open(m.ctx, input, options)
}

func (r *repository) forLoader(name string, s *discover.Stack, around config.Surroundings) *loader.Stack {
	stack := &loader.Stack{Name: name, Workspace: s.InWorkspace, Config: s.Config, Backend: s.Backend, StateFile: s.StateFile, VarFiles: s.VarFiles, Wrapped: s.IsUnit}
	if name == "." {
		stack.Name = path.Base(s.Dir)
	}
	if r.Example == nil {
		stack.Dir = s.Dir
	}
	stack.Version = func(tree *files.Tree) (*config.Config, error) { return r.readAgain(s, tree, around) }
	return stack
}

// asOf gives the stack's configuration in another version, which the tree is some part of.
func (m *member) asOf(tree *files.Tree) (*config.Config, error) {
	switch {
	case tree == m.now.Config.Files:
		return m.now.Config, nil
	case tree != m.before.tree:
		return m.readAgain(m.now, tree, m.around)
	case m.was == nil:
		return nil, config.ErrNoFiles
	}
	was := *m.was.Config
	was.Files = was.Files.In(tree)
	return &was, nil
}

// readAgain reads a stack as it is in some commit.
func (r *repository) readAgain(s *discover.Stack, tree *files.Tree, around config.Surroundings) (*config.Config, error) {
	v := discover.Version{Tree: tree, Root: r.version.Root, Top: r.version.Top, Environ: r.version.Environ, Engine: r.version.Engine, Around: around}
	then := discover.ReadOne(r.ctx, v, s.Spec)
	return then.Config, then.Err
}
