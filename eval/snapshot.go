// Package eval evaluates the Terraform language: it works out each value when it is first asked for, and expands blocks into instances.
//
// It knows no provider and no plan. What a resource instance holds comes from an Objects, which packages recorded and predict
// fill in. It walks each expression itself and hands every node back to hcl, so that the rules stay hcl's while references
// resolve lazily and steps are counted.
//
// A value can be unknown because Terraform would not know it either, or because planwalk lacks a fact. The second travels
// beside the value as a Doubt. Where two versions are compared with no state, such a value is a token of package term instead, so
// that it can be told to be as it was. The files whose names start with term keep hcl and the functions from taking one for text.
package eval

import (
	"context"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/eval/funcs"
	"planwalk/internal/heap"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

// Inputs is what every evaluation starts from.
type Inputs struct {
	Config *config.Config
	// Values are assigned to root variables, in order of rising precedence.
	Values []config.Assignment
	// Fixed are root variables' values that outrank all Values, such as those in a plan.
	Fixed   map[string]cty.Value
	Catalog *catalog.Catalog
	// Providers are those that may be asked, by type, such as "aws". It is nil unless the user has allowed that.
	Providers map[string]protocol.Provider
	// Workspace is "" if none is selected. It is then the default one, unless AnyWorkspace says that nothing tells which is meant.
	Workspace    string
	AnyWorkspace bool
	// NotWorkspaces are those that it is sure not to be.
	NotWorkspaces []string
	// Cwd is what path.cwd gives, if that is not the root module's folder.
	Cwd string
	// Assumptions stand in for what only a provider or a missing module could tell.
	Assumptions []Assumption
	// Secrets is told of each sensitive value that evaluation meets.
	Secrets *secret.Set
	// Upstream is nil for a root module that is read alone.
	Upstream Upstream
	// AwaitTurn, if it is set, is called once the evaluation has turned out to be a long one. An error ends it.
	AwaitTurn func() error
}

// Snapshot is one evaluation of a configuration. Each value is worked out when it is first asked for and never
// changes. A Snapshot is not safe for concurrent use.
type Snapshot struct {
	// hasEphemeral spares a configuration without ephemeral values the search for them.
	hasEphemeral bool
	Inputs
	ctx        context.Context
	Functions  *funcs.Table
	objects    Objects
	RootModule *Module

	assignments map[string]config.Assignment
	bodies      map[bodyField]config.Expression
	freeNames   map[config.Expression][]string
	templates   map[templateKey]parsedTemplate
	// These count towards limits.
	instances, depth, textBytes, steps int
	// memory bounds what EvaluateAll takes or, outside that, what one expression does.
	memory          heap.Bound
	workSinceLook   int
	isEvaluatingAll bool
	// stackBase is the depth at which evaluation last moved to a new stack.
	stackBase int

	// reads holds the files that expressions have asked for, and wanted what they have asked in vain of data sources and modules.
	reads  map[string]FileUse
	wanted map[string][]string

	// handovers are the states that data sources have read, and wrapped the values of the wrapper's names.
	handovers memo.Cache[model.Instance, *Handover]
	wrapped   memo.Map[string, Result]

	diagnostics hcl.Diagnostics
	reported    map[reportKey]bool
	refusal     error
	mode        Mode
}

// Mode says what an evaluation is for.
type Mode uint8

const (
	// Planning reports every fault.
	Planning Mode = iota
	// Validating leaves every variable and every repetition unknown, as `terraform validate` does.
	Validating
	// Past is for the objects of a state, whose instances existed whatever count or for_each gives.
	Past
	// AfterImagining is Planning from an imagined apply, and Imagining is that apply. In both, what comes from outside is a term.
	AfterImagining
	Imagining
)

// Objects says what resource instances hold: what a plan or a state recorded, or what is predicted.
type Objects interface {
	// Object gives the value of one instance, as references see it.
	Object(instance model.Instance, block *config.Resource, scope *Scope) Result
	// RecordedKeys lists the instances that are known to exist, for when count or for_each cannot be evaluated.
	RecordedKeys(parent model.Module, name string) []model.Key
}

// New starts an evaluation. Nothing is worked out until it is asked for.
func New(ctx context.Context, inputs Inputs, objects Objects, mode Mode) *Snapshot {
	s := &Snapshot{
		Inputs:      inputs,
		ctx:         ctx,
		Functions:   funcs.New(inputs.Config.Engine, inputs.Config.Files),
		objects:     objects,
		mode:        mode,
		assignments: map[string]config.Assignment{},
		bodies:      map[bodyField]config.Expression{},
		freeNames:   map[config.Expression][]string{},
		templates:   map[templateKey]parsedTemplate{},
		reported:    map[reportKey]bool{},
		reads:       map[string]FileUse{},
		wanted:      map[string][]string{},
	}
	for _, assignment := range inputs.Values {
		s.assignments[assignment.Name] = assignment
	}
	s.RootModule = s.newModule(model.Root, inputs.Config.Root, nil)
	return s
}

// EvaluateAll works out every value of every module instance, which decides every change and meets every fault.
func (s *Snapshot) EvaluateAll() {
	s.startMeasuring()
	s.isEvaluatingAll = true
	defer func() { s.isEvaluatingAll = false }()
	for m := range s.AllModules() {
		for name, variable := range config.ByName(m.Declared.Variables) {
			m.Input(name)
			m.checkValidations(variable)
		}
		for name := range config.ByName(m.Declared.Locals) {
			m.Local(name)
		}
		for _, block := range m.Declared.SortedResources() {
			m.Resource(block.ResourceName)
		}
		for _, output := range config.ByName(m.Declared.Outputs) {
			value := m.Output(output).Value
			m.refuseEphemeral(value, output.Ephemeral, output.Range, "output."+output.Name+" would store it, so it needs ephemeral = true")
			if value.HasMarkDeep(model.Sensitive) && s.mode == Validating && m.Address.IsRoot() && !output.Sensitive {
				s.Report(model.Error(output.Range, "Output refers to sensitive values", "An output of the root module that holds a secret needs sensitive = true."))
			}
			m.Scope.CheckConditions(output.Conditions, "Module output value precondition failed")
		}
		if s.mode != Validating {
			m.checkMoves()
			m.checkProviderKeys()
		}
	}
}

// Diagnostics are the faults met in all that has been evaluated so far.
func (s *Snapshot) Diagnostics() hcl.Diagnostics { return s.diagnostics }

// Err is the limit or the cancellation that stopped evaluation. Everything after it is unknown.
func (s *Snapshot) Err() error { return s.refusal }

// Interrupted reports whether the user has asked for the work to stop.
func (s *Snapshot) Interrupted() bool { return s.ctx.Err() != nil }

type reportKey struct {
	at      hcl.Range
	summary string
}

// Report keeps one diagnostic for each place, however many instances meet it.
func (s *Snapshot) Report(diags ...*hcl.Diagnostic) {
	for _, diagnostic := range diags {
		key := reportKey{summary: diagnostic.Summary}
		if diagnostic.Subject != nil {
			key.at = *diagnostic.Subject
		}
		if !s.reported[key] && s.refusal == nil {
			s.reported[key] = true
			s.diagnostics = append(s.diagnostics, diagnostic)
		}
	}
}

func (s *Snapshot) refuse(at hcl.Range, limit error) {
	if s.refusal == nil {
		s.refusal = fmt.Errorf("%s: %w", display.Location(at), limit)
	}
}

// conceal marks a value as sensitive, and has it hidden wherever else it turns up.
func (s *Snapshot) conceal(value cty.Value) cty.Value {
	value = value.Mark(model.Sensitive)
	s.Secrets.AddMarked(value)
	return value
}

func (s *Snapshot) Schema(name model.ResourceName) *catalog.Schema {
	schema := s.Catalog.Schema(name.Mode, name.Type)
	if name.Mode == model.Managed {
		return provider.Refined(name.Type, schema)
	}
	return schema
}

var cyclic = Result{cty.DynamicVal, Doubt{Reason: "it is part of a dependency cycle"}}

// With starts the same evaluation over other objects.
func (s *Snapshot) With(ctx context.Context, objects Objects) *Snapshot {
	return New(ctx, s.Inputs, objects, s.mode)
}
