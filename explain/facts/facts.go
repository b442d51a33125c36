// Package facts is what tracing, guessing and advice all start from: the plan, the snapshots, and what an expression's syntax tells
// of which inputs feed which part of its value.
package facts

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/risk"
	"planwalk/graph"
	"planwalk/internal/memo"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// Inputs is what a plan is explained from. Explain needs sole use of the snapshots.
type Inputs struct {
	Plan  *model.Plan
	Graph *graph.Graph
	Now   *eval.Snapshot
	// Earlier is the configuration that was last applied, with the old objects. It is nil if that is not at hand.
	Earlier *eval.Snapshot
	// Assumed is today's configuration with the old objects. It shows what other resources' changes explain.
	Assumed *eval.Snapshot
	// Remembered reports whether the old result of a data source is on record.
	Remembered func(model.Instance) bool
	// Blame names the commit behind a root. It may be nil.
	Blame func(*cause.Root) string
	// Remade lists the objects that are deleted and made again.
	Remade  func() risk.Remade
	Secrets *secret.Set
	// Lacking are the files and earlier modules that tracing has to do without.
	Lacking []model.Gap
	// Upstream gives the causes of a change within the outputs of another stack. It is nil for a root module that is read alone.
	Upstream func(stack string, within model.Path) []cause.Cause
}

// Facts is a plan and its snapshots, indexed, with the roots that have been found so far.
type Facts struct {
	Inputs
	reader
	ByBlock map[model.Resource][]*model.Change
	Drift   map[model.Instance]*model.Change

	variables memo.Cache[string, cause.Root]
	types     memo.Cache[*config.Variable, config.Expression]
	known     map[cause.RootKey]*cause.Root
}

// New indexes a plan.
func New(inputs Inputs) *Facts {
	t := &Facts{Inputs: inputs, ByBlock: map[model.Resource][]*model.Change{}, Drift: map[model.Instance]*model.Change{}, known: map[cause.RootKey]*cause.Root{}}
	for _, change := range inputs.Plan.Changes {
		if block := change.Address.Block(); change.Deposed == "" {
			t.ByBlock[block] = append(t.ByBlock[block], change)
		}
	}
	for _, change := range inputs.Plan.Drift {
		t.Drift[change.Address] = change
	}
	return t
}

// Question is something that is traced once.
type Question struct {
	About  string
	Change *model.Change
	Site   Site
	Path   string
}

// Declaration is the header of an instance's block, or zero.
func (t *Facts) Declaration(address model.Instance) hcl.Range {
	if block := t.Now.Config.Resource(address.Resource); block != nil {
		return block.Range
	}
	return hcl.Range{}
}

// Written is what the configuration gives for a path within an instance.
func (t *Facts) Written(address model.Instance, block *config.Resource, path model.Path) cty.Value {
	name, _ := path[0].Name()
	scope, expression := t.Now.InstanceScope(address), t.Now.Field(block.Body, name)
	if scope == nil || expression == nil {
		return model.Null
	}
	return path[1:].In(t.Value(t.Shared(Site{Now: scope, Expression: expression})))
}

func (t *Facts) Field(address model.Instance, name string) *catalog.Field {
	if schema := t.Now.Schema(address.ResourceName); schema != nil {
		return schema.Fields[name]
	}
	return nil
}

func (t *Facts) Past() *eval.Snapshot {
	if t.Earlier != nil {
		return t.Earlier
	}
	return t.Assumed
}

func OldAddress(change *model.Change) model.Instance {
	if change.MovedFrom != nil {
		return *change.MovedFrom
	}
	return change.Address
}

func (t *Facts) Text(text string) string { return display.Safe(t.Secrets.Scrub(text)) }
