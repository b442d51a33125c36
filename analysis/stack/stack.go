// Package stack holds one root module with its plan, and gives its addresses, values, source lines and diagnostics in a form that
// is fit to show. The packages that answer questions about it all start from here.
package stack

import (
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/explain/drift"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// Stack is one root module with its plan, real or predicted. It is not altered once it is open, and is safe for concurrent use.
type Stack struct {
	Plan    *model.Plan
	Config  *config.Config
	Secrets *secret.Set
	// Elsewhere gives the lines of a file that belongs to another stack, or nil. It may be nil itself.
	Elsewhere func(file string) []string
	catalog   *catalog.Catalog
	// assigned are the values that its variables were given.
	assigned []config.Assignment
	graph    func() *graph.Graph
	// evaluating guards this stack's snapshot alone, so that stacks and what-ifs are evaluated side by side.
	evaluating sync.Mutex
	snapshot   func() *eval.Snapshot
	drift      func() []drift.Object
	sources    sync.Map
	// sensitive lists the constant expressions that are kept out of source lines.
	sensitive func() []config.Expression
}

// New starts a stack, which has no plan until settle.
func New(c *config.Config, assigned []config.Assignment, known *catalog.Catalog, secrets *secret.Set) *Stack {
	a := &Stack{Config: c, Secrets: secrets, catalog: known, assigned: assigned, graph: sync.OnceValue(func() *graph.Graph { return graph.Build(c) })}
	a.sensitive = sync.OnceValue(a.findSensitive)
	return a
}

// Settle gives a new stack its plan, and the evaluation behind that, which is made when it is first needed.
func Settle(a *Stack, plan *model.Plan, snapshot func() *eval.Snapshot) {
	a.Plan, a.snapshot = plan, sync.OnceValue(snapshot)
	a.drift = sync.OnceValue(func() []drift.Object { return drift.New(plan, a.Config, a.Schema).All() })
}

// Graph is the dependency graph of the configuration.
func (a *Stack) Graph() *graph.Graph { return a.graph() }

// Evaluate gives sole use of the snapshot for the length of the call. Its values are not masked.
// The function must not call Evaluate, or trace causes.
func (a *Stack) Evaluate(use func(*eval.Snapshot)) {
	a.evaluating.Lock()
	defer a.evaluating.Unlock()
	use(a.snapshot())
}

// Values gives a change's old and new value with every secret marked, ready for package display.
func (a *Stack) Values(change *model.Change) (before, after cty.Value) {
	return a.Secrets.Mask(change.Before.Get()), a.Secrets.Mask(change.After.Get())
}

// Masker makes text of this stack fit to show.
func (a *Stack) Masker() display.Masker { return display.NewMasker(a.Secrets) }

// Text makes one line that may hold users' text fit to show.
func (a *Stack) Text(text string) string { return display.Safe(a.Secrets.Scrub(text)) }

// Address spells an address, with any key that holds a secret hidden.
func (a *Stack) Address(address model.Instance) string {
	return address.In(a.Module(address.Module)).Instance(a.Key(address.Key)).String()
}

// Module is a module's address with any key that holds a secret hidden.
func (a *Stack) Module(address model.Module) model.Module {
	return address.WithKeys(a.Key)
}

// Key is an instance key that is fit to show.
func (a *Stack) Key(key model.Key) model.Key {
	if name, ok := key.Name(); ok {
		return model.StringKey(a.Secrets.Key(name))
	}
	return key
}

// Label is a change's address and any deposed key, fit to show.
func (a *Stack) Label(change *model.Change) string {
	if change.Deposed != "" {
		return display.Safe(a.Address(change.Address) + " (deposed " + change.Deposed + ")")
	}
	return display.Safe(a.Address(change.Address))
}

// Declaration is where a resource's block starts, or where its removed block does. It is zero if there is neither.
func (a *Stack) Declaration(resource model.Resource) hcl.Range {
	if block := a.Config.Resource(resource); block != nil {
		return block.Range
	}
	if removed := a.Config.RemovedBlock(resource.Instance(model.NoKey)); removed != nil {
		return removed.Range
	}
	return hcl.Range{}
}

// Schema is what the catalog knows of a resource's type, or nil.
func (a *Stack) Schema(resource model.Resource) *catalog.Schema {
	return a.catalog.Schema(resource.Mode, resource.Type)
}

// Diff lists how an object changes, with its secrets hidden. An element of a set comes or goes whole.
func (a *Stack) Diff(change *model.Change, showUnchanged bool) []display.DiffLine {
	before, after := change.Before.Get(), change.After.Get()
	if change.Actions.Is(model.Forget) {
		after = before
	}
	return a.Masker().DiffWithSchema(before, after, change.ReplacePaths, showUnchanged, a.Schema(change.Address.Resource))
}

// BriefDiff is Diff at less cost, for those who leave out the count of unchanged attributes: that count may be too low.
func BriefDiff(a *Stack, change *model.Change) []display.DiffLine {
	if change.Actions.Is(model.Forget) {
		return a.Diff(change, false)
	}
	// The id is kept because it tells Mask that the keys are a provider's.
	before, after := model.Differing(change.Before, change.After, append([]model.Path{model.Attribute("id")}, change.ReplacePaths...)...)
	return a.Masker().DiffWithSchema(before, after, change.ReplacePaths, false, a.Schema(change.Address.Resource))
}
