package repo

import (
	"path"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	predicting "planwalk/eval/predict"
	"planwalk/explain"
	"planwalk/explain/cause"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/repo/discover"
	"planwalk/repo/terragrunt"
)

// neighbours gives a stack's evaluation the outputs of those that it reads, and their causes.
type neighbours struct {
	*member
	places, earlierPlaces *discover.Index
	// guessed gathers the names of the stacks that it has been joined to by a guess. With doubtsGuesses, their outputs are unknown.
	guessed       *sync.Map
	doubtsGuesses bool
}

func newNeighbours(m *member) neighbours {
	now, was := map[string]*discover.Stack{}, map[string]*discover.Stack{}
	for name, other := range m.upstream {
		if now[name], was[name] = other.now, other.was; other.was == nil {
			was[name] = other.now
		}
	}
	return neighbours{member: m, places: discover.NewIndex(now), earlierPlaces: discover.NewIndex(was), guessed: &sync.Map{}}
}

// analyseJoined evaluates the stack with the outputs of those that it reads. A link that is only a guess never makes an error:
// where it would, the stack does without those outputs, and has a gap.
func (m *member) analyseJoined() (*analysis.Analysis, error) {
	n := newNeighbours(m)
	joined, err := m.analyse(n, nil)
	if err != nil || faultCount(joined) == 0 {
		return joined, err
	}
	var gaps []model.Gap
	for name, other := range config.ByName(m.upstream) {
		if _, isGuess := n.guessed.Load(name); isGuess {
			gap := model.Gap{
				Kind: model.GapStack, Subject: name, Next: "Give that stack's backend or workspace in planwalk.yaml.",
				Detail: "this stack seems to read its state, but would fail with its outputs, so they are not followed",
			}
			if !m.compared || other.edited || other.outputsChange() {
				gap.Hides = model.AnyVerb
			}
			gaps = append(gaps, gap)
		}
	}
	if gaps == nil {
		return joined, nil
	}
	n.doubtsGuesses = true
	apart, err := m.analyse(n, gaps)
	if err != nil {
		return joined, nil //nolint:nilerr // The first evaluation stands.
	}
	if faultCount(apart) >= faultCount(joined) {
		apart.Close()
		return joined, nil
	}
	joined.Close()
	return apart, nil
}

// faultCount leaves out prevent_destroy, which is no fault of a link.
func faultCount(a *analysis.Analysis) int {
	return len(slices.DeleteFunc(slices.Clone(a.Diagnostics), predicting.IsPrevention).Errs())
}

func (n neighbours) Reader() string { return n.name }

func (n neighbours) State(when eval.When, data model.Resource, arguments map[string]cty.Value) *eval.Handover {
	reader, index := n.now, n.places
	if when == eval.BeforeApply && n.was != nil {
		reader, index = n.was, n.earlierPlaces
	}
	place := discover.PlaceRead(reader.Dir, data.Type, eval.AttributesOf(term.Forget(cty.ObjectVal(arguments))))
	if reads := slices.DeleteFunc(slices.Clone(reader.Reads), func(read discover.Read) bool { return read.Data != data }); term.In(cty.ObjectVal(arguments)) {
		if len(reads) > 1 { // Nothing tells which of them this instance is.
			return n.anyOf(reader, index, reads)
		} else if len(reads) == 1 { // In any workspace it reads the stack that it does in the default one, in that same workspace.
			place = reads[0].Place
		}
	}
	match := index.Match(reader, place)
	other := n.upstream[match.Name]
	if other == nil || match.IsGuess && n.doubtsGuesses {
		return nil
	}
	if match.IsGuess {
		n.guessed.Store(match.Name, true)
	}
	if _, _ = other.open(); n.hasState && !other.hasState && other.compared && !other.outputsChange() {
		return nil // Its own state has what it read, and the other's imagined one has less.
	}
	return n.from(other, when)
}

func (n neighbours) Unit(when eval.When, dir string) *eval.Handover {
	for _, other := range n.upstream {
		if other.now.Dir == dir || when == eval.BeforeApply && other.was != nil && other.was.Dir == dir {
			return n.from(other, when)
		}
	}
	return nil
}

// anyOf stands for the outputs of one of the stacks that some reads lead to.
func (n neighbours) anyOf(reader *discover.Stack, index *discover.Index, reads []discover.Read) *eval.Handover {
	h := &eval.Handover{Stack: reads[0].Data.String(), Rest: &eval.Output{Result: eval.UnknownBecause("it is not known whose state %s reads", reads[0].Data), Same: true}}
	for _, read := range reads {
		if other := n.upstream[index.Match(reader, read.Place).Name]; other != nil && other.outputsChange() {
			h.Rest.Same = false
		}
	}
	return h
}

// from keeps the terms of an imagined apply from being compared with a real state. A stack that has neither a state nor an earlier
// version is taken to be applied as it is written, so that a what-if in its reader finds its outputs the same.
func (n neighbours) from(other *member, when eval.When) *eval.Handover {
	if _, _ = other.open(); !other.hasState && (n.hasState || !other.compared) {
		when = eval.Unapplied
	}
	return other.handover(when)
}

func (m *member) handover(when eval.When) *eval.Handover {
	kept := &m.handovers[when]
	kept.once.Do(func() {
		a, _ := m.open()
		kept.Handover = &eval.Handover{Stack: m.name}
		switch {
		case a == nil || !a.Trusted():
			kept.Rest = &eval.Output{Result: eval.UnknownBecause("%s is broken", m.name), Same: !m.edited && !m.isProvoked || !m.compared}
		case a.Config.Root.Calls[terragrunt.SourceCall] != nil && (when != eval.BeforeApply || !m.hasState):
			kept.Rest = &eval.Output{Result: eval.UnknownBecause("the source of %s is not fetched", m.name), Same: a.Hidden() == 0 || !m.compared && !m.hasState}
		default:
			kept.Handover = a.Handover(when)
			for name, output := range kept.Outputs {
				output.Same = output.Same || when == eval.Unapplied && !m.compared
				kept.Outputs[name] = output
			}
		}
	})
	return kept.Handover
}

// outputsChange reports whether the change may alter what others read of a stack that has been settled.
func (m *member) outputsChange() bool {
	if !m.isNeeded {
		return false
	}
	h := m.handover(eval.AfterApply)
	return !h.Same("") || h.Rest == nil && slices.ContainsFunc(m.analysis.Plan.Outputs, func(output *model.OutputChange) bool { return output.Actions.Is(model.Delete) })
}

func (n neighbours) Causes(stack string, within model.Path) []cause.Cause {
	other := n.upstream[stack]
	if a, _ := other.open(); a == nil || !a.Trusted() {
		return nil
	}
	return explain.FromStack(other.analysis.OutputCauses(within), display.Safe(stack), func(file string) string {
		if file == "" || path.IsAbs(file) {
			return file
		}
		return files.Relative(n.now.Dir, path.Join(other.now.Dir, file))
	})
}

func (n neighbours) Open(name string) (*stack.Stack, string) {
	if other := n.upstream[name]; other != nil {
		if a, _ := other.open(); a != nil && a.Trusted() {
			return a.Stack, files.Relative(n.now.Dir, other.now.Dir)
		}
	}
	return nil, ""
}

func (n neighbours) Source(file string) (lines []string) {
	n.visit(map[string]bool{}, func(other *member) {
		name := files.Relative(other.now.Dir, path.Join(n.now.Dir, file))
		if lines == nil && other != n.member && other.now.Config != nil && other.now.Config.Sources[name] != nil {
			if a, _ := other.open(); a != nil {
				lines = a.Source(name)
			}
		}
	})
	return lines
}
