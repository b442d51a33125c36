package eval

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// Upstream finds the stacks whose outputs a stack reads. Its methods give nil for one that is not at hand.
type Upstream interface {
	// Reader names the stack that reads, so that its terms differ from those of the others.
	Reader() string
	// State is for a data source that reads another state.
	State(when When, data model.Resource, arguments map[string]cty.Value) *Handover
	// Unit is for a dependency of a wrapper.
	Unit(when When, dir string) *Handover
}

// When says which outputs of another stack are meant.
type When uint8

const (
	// BeforeApply is what the stack last applied, and AfterApply what it will once its own plan is applied.
	BeforeApply When = iota
	AfterApply
	// Unapplied is what its configuration and a real state tell, with no term.
	Unapplied
)

// Handover is the outputs of one stack, as another gets them.
type Handover struct {
	Stack   string
	Outputs map[string]Output
	// Rest stands for every output that is not listed. It is nil if there is no other.
	Rest *Output
}

// Output is one output of a Handover. Its secrets are marked.
type Output struct {
	Result
	// Sensitive says that it is declared so.
	Sensitive bool
	// Same says that it is as it was, even where it is not known.
	Same bool
}

// Same reports whether the output of that name is as it was. No name stands for all.
func (h *Handover) Same(name string) bool {
	if output, listed := h.Outputs[name]; listed {
		return output.Same
	}
	return (h.Rest == nil || h.Rest.Same) && (name != "" || !slices.ContainsFunc(slices.Collect(maps.Values(h.Outputs)), func(o Output) bool { return !o.Same }))
}

// when picks the outputs that go with the evaluation.
func (s *Snapshot) when() When {
	switch first, ok := s.objects.(interface{ StartsFromNothing() bool }); {
	case s.mode == Imagining || s.mode == Past:
		return BeforeApply
	case ok && first.StartsFromNothing():
		return Unapplied
	}
	return AfterApply
}

// ReadState finds the stack whose state a data source reads, and remembers it.
func (s *Snapshot) ReadState(data model.Instance, arguments map[string]cty.Value) *Handover {
	if s.Upstream == nil {
		return nil
	}
	return s.handovers.Get(data, func() *Handover { return s.Upstream.State(s.when(), data.Block(), arguments) })
}

// StateRead is what ReadState has found for a data source, or nil.
func (s *Snapshot) StateRead(data model.Instance) *Handover { return s.handovers[data] }

// Received is the object of the outputs that keep accepts. A state does not pass on what is sensitive as such, so its secrets
// lose their marks, and are only hidden. A name in defaults that is no output takes the value that it has there.
func (s *Snapshot) Received(h *Handover, defaults map[string]Result, keep func(Output) bool) Result {
	values, all, parts := map[string]cty.Value{}, Doubt{}, map[string]Doubt{}
	take := func(name string, one Result) {
		s.Secrets.AddMarked(one.Value)
		values[name], _ = one.Value.UnmarkDeep()
		all, parts[name] = all.Or(one.Doubt), one.Doubt
	}
	for name, output := range config.ByName(h.Outputs) {
		if keep == nil || keep(output) {
			take(name, s.identifiedOutput(h, name, output))
		}
	}
	if h.Rest != nil {
		return s.identifiedOutput(h, "outputs", *h.Rest)
	}
	for name, fallback := range config.ByName(defaults) {
		if _, has := values[name]; !has {
			take(name, s.identifiedOutput(h, name, Output{Result: fallback, Same: true}))
		}
	}
	all.parts = parts
	return Result{cty.ObjectVal(values), all}
}

// OutputPath finds the stack that a reference reads, and the path into its outputs. The path given is all that follows the
// reference's subject. A block with several instances gives a handover for each that the path may lead to.
func (sc *Scope) OutputPath(ref config.Reference, path model.Path) (read []*Handover, within model.Path) {
	m := sc.In
	if ref.Kind == config.ToWrapper {
		if h := m.dependency(ref.Name); h != nil {
			read = append(read, h)
		}
		return read, path
	}
	block := m.Declared.Resources[ref.Resource]
	if m.Upstream == nil || ref.Kind != config.ToResource || block == nil || block.Mode != model.Data {
		return nil, nil
	}
	m.Resource(ref.Resource)
	wanted, path := SplitKey(block.Repetition, path)
	for _, key := range m.ExpandResource(block).Keys {
		if h := m.handovers[ref.Resource.In(m.Address).Instance(key)]; h != nil && (wanted == key || wanted == model.AnyKey) {
			read = append(read, h)
		}
	}
	return read, path[min(1, len(path)):]
}

// Objects is what gives the resources their values.
func (s *Snapshot) Objects() Objects { return s.objects }

// identifiedOutput gives what is not known of an output a term, which is another after the apply unless the output is the same.
func (s *Snapshot) identifiedOutput(h *Handover, name string, output Output) Result {
	if !s.Compares() || output.Value.IsWhollyKnown() {
		return output.Result
	}
	leaf := term.Term{Source: term.Stack, Name: h.Stack, Args: []cty.Value{cty.BoolVal(output.Same || s.mode == Imagining)}}
	return Result{Value: identified(output.Value, leaf.Value(), model.StringKey(name), nil)}
}
