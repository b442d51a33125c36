// Package eval evaluates a configuration lazily, expands its blocks, and predicts its plan.
package eval

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/display"
	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/secret"
)

// Inputs is what every evaluation starts from.
type Inputs struct {
	Config *config.Config
	// Values are assigned to root variables, in order of rising precedence.
	Values []config.Assignment
	// Fixed are root variables' values that outrank all Values, such as those in a plan.
	Fixed     map[string]cty.Value
	Catalog   *catalog.Catalog
	Workspace string
	// Cwd is what path.cwd gives, if that is not the root module's folder.
	Cwd string
	// Assumptions stand in for what only a provider or a missing module could tell.
	Assumptions []Assumption
	// Secrets is told of each sensitive value that evaluation meets.
	Secrets *secret.Set
}

// Snapshot is one evaluation of a configuration. Each value is worked out when it is first asked for and never
// changes. A Snapshot is not safe for concurrent use.
type Snapshot struct {
	Inputs
	ctx       context.Context
	functions *funcs.Table
	objects   objectSource
	root      *moduleInstance

	assignments map[string]config.Assignment
	bodies      map[bodyField]config.Expression
	freeNames   map[config.Expression][]string
	templates   map[templateKey]parsedTemplate
	// instances, depth and textBytes count towards limits.
	instances, depth, textBytes int

	// reads holds the files that expressions have asked for, and wanted what they have asked in vain of data sources and modules.
	reads  map[string]FileUse
	wanted map[string][]string

	diagnostics hcl.Diagnostics
	reported    map[reportKey]bool
	refusal     error
	// lenient turns faults into unknowns. Values in an imagined state are stand-ins that functions may reject.
	lenient, overlooked bool
	// applying gives impure functions a stand-in for the value that they had in an imagined apply.
	applying bool
	// past says that the objects are a state, whose instances existed whatever count or for_each gives.
	past bool
	// validating leaves every variable and every repetition unknown.
	validating bool
}

// objectSource says what resource instances hold: what a plan or a state recorded, or what is predicted.
type objectSource interface {
	// object gives the value of one instance, as references see it.
	object(instance model.Instance, block *config.Resource, scope *Scope) result
	// recordedKeys lists the instances that are known to exist, for when count or for_each cannot be evaluated.
	recordedKeys(parent model.Module, name string) []model.Key
}

func newSnapshot(ctx context.Context, inputs Inputs, objects objectSource) *Snapshot {
	inputs.Workspace = cmp.Or(inputs.Workspace, "default")
	s := &Snapshot{
		Inputs:      inputs,
		ctx:         ctx,
		functions:   funcs.New(inputs.Config.Engine, inputs.Config.Files),
		objects:     objects,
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
	s.root = s.newModule(model.Root, inputs.Config.Root, nil)
	return s
}

// evaluateAll works out every value of every module instance, which decides every change and meets every fault.
func (s *Snapshot) evaluateAll() {
	for m := range s.allModules() {
		for name, variable := range config.ByName(m.config.Variables) {
			m.variable(name)
			m.checkValidations(variable)
		}
		for name := range config.ByName(m.config.Locals) {
			m.local(name)
		}
		for _, block := range m.config.SortedResources() {
			m.resource(block.ResourceName)
		}
		for _, output := range config.ByName(m.config.Outputs) {
			value := m.output(output).value
			m.refuseEphemeral(value, output.Ephemeral, output.Range, "output."+output.Name+" would store it, so it needs ephemeral = true")
			if value.HasMarkDeep(model.Sensitive) && s.validating && m.address.IsRoot() && !output.Sensitive {
				s.report(model.Error(output.Range, "Output refers to sensitive values", "An output of the root module that holds a secret needs sensitive = true."))
			}
			m.scope.checkConditions(output.Conditions, "Module output value precondition failed")
		}
		if !s.validating {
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

// report keeps one diagnostic for each place, however many instances meet it.
func (s *Snapshot) report(diags ...*hcl.Diagnostic) {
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

// reportFault is report for a fault that a stand-in may have caused.
func (s *Snapshot) reportFault(diags ...*hcl.Diagnostic) {
	if s.lenient {
		s.overlooked = s.overlooked || len(diags) > 0
		return
	}
	s.report(diags...)
}

// Overlooked reports whether faults were left out of Diagnostics because an imagined state may have caused them.
func (s *Snapshot) Overlooked() bool { return s.overlooked }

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

func (s *Snapshot) schema(name model.ResourceName) *catalog.Schema {
	return s.Catalog.Schema(name.Mode, name.Type)
}

// memo computes each entry once. An entry that is asked for while it is being computed is part of a cycle.
type memo[K comparable, V any] map[K]*V

func (m *memo[K, V]) get(key K, inCycle V, compute func() V) V {
	if entry, ok := (*m)[key]; ok {
		return *entry
	}
	if *m == nil {
		*m = memo[K, V]{}
	}
	entry := &inCycle
	(*m)[key] = entry
	*entry = compute()
	return *entry
}

var cyclic = result{cty.DynamicVal, doubt{reason: "it is part of a dependency cycle"}}
