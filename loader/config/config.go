// Package config reads a folder of Terraform or OpenTofu files into modules with source ranges.
// Nothing here is evaluated. JSON syntax is turned into native expressions, so later packages see one form.
package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/files"
	"planwalk/model"
)

// Expression is a parsed expression. Where one is optional, nil means that it is not written.
type Expression = hclsyntax.Expression

// Config is a root module and all that it calls. File names in ranges are relative to the root module.
type Config struct {
	Root   *Module
	Engine model.Engine
	// Files is where functions such as file() read from. It is nil for a sketch.
	Files *files.Tree
	// Sources holds the text of every file that was parsed, variable files too.
	Sources map[string][]byte
	// Values are what the folder's own variable files assign, in order of rising precedence.
	Values      []Assignment
	Diagnostics hcl.Diagnostics
	// Broken says that some of the text could not be read, so blocks may be missing.
	Broken bool
	// Dormant holds the faults in the content of dynamic blocks. Terraform meets them only if for_each has an element.
	Dormant map[*Block]hcl.Diagnostics
	// Sketch says that the configuration was rebuilt from plan JSON. It has no ranges, locals or lifecycle
	// blocks, and each expression is a constant or a call of OpaqueFunction on its references.
	Sketch bool

	// settling names the root variables that were needed while reading. given outranks Values for those.
	settling map[string]bool
	given    []Assignment
	around   Surroundings
	// texts stand in for the files of those names.
	texts map[string][]byte
}

// OpaqueFunction stands for the part of an expression that plan JSON leaves out.
const OpaqueFunction = "planwalk::opaque"

// Module is one folder. It is parsed once, however many blocks call it, unless its module sources read its variables.
type Module struct {
	Dir       string
	Variables map[string]*Variable
	Locals    map[string]*Attribute
	Outputs   map[string]*Output
	Resources map[model.ResourceName]*Resource
	Calls     map[string]*Call
	Providers map[ProviderName]*Provider
	// Requirements are the entries of required_providers, by local name.
	Requirements map[string]*Requirement
	Moved        []*Moved
	Imports      []*Import
	removed      []*Removed
	// RequiredVersions are its constraints on the engine.
	RequiredVersions []string
	// Backend is its backend or cloud block, or nil.
	Backend *Block
	// actions holds the addresses of the action blocks.
	actions map[string]bool
	// assertions are those of check blocks. One that fails is only a warning, so they are not evaluated.
	assertions []*Condition
}

// Variable is a variable block.
type Variable struct {
	Name        string
	Description string
	// Type is cty.DynamicPseudoType unless Typed. TypeDefaults are those of optional(), or nil.
	Typed        bool
	Type         cty.Type
	TypeDefaults *typeexpr.Defaults
	Default      Expression
	Sensitive    bool
	Ephemeral    bool
	Nullable     bool
	Validations  []*Condition
	// Deprecated is its author's advice, or "".
	Deprecated string
	Range      hcl.Range
}

// IsSecret reports whether its value is to be hidden.
func (v *Variable) IsSecret() bool { return v.Sensitive || v.Ephemeral }

// Output is an output block.
type Output struct {
	Name        string
	Description string
	Value       Expression
	// Type is cty.NilType unless one is declared. TypeDefaults are those of optional(), or nil.
	Type         cty.Type
	TypeDefaults *typeexpr.Defaults
	Sensitive    bool
	Ephemeral    bool
	DependsOn    []Reference
	Conditions   []*Condition
	Range        hcl.Range
	// Deprecated is its author's advice, or "".
	Deprecated string
}

// Condition is a validation, precondition or postcondition block.
type Condition struct {
	Test, Message Expression
	Post          bool
}

// Repetition is what decides a block's instances. At most one of its fields is set.
type Repetition struct {
	Count, ForEach, Enabled Expression
}

// Argument returns the name and expression of whichever is set, or "" and nil.
func (r Repetition) Argument() (string, Expression) {
	switch {
	case r.Count != nil:
		return "count", r.Count
	case r.ForEach != nil:
		return "for_each", r.ForEach
	case r.Enabled != nil:
		return "enabled", r.Enabled
	}
	return "", nil
}

// Resource is a resource, data or ephemeral block.
type Resource struct {
	model.ResourceName
	Repetition
	Lifecycle
	// Body holds the provider's arguments and blocks, without the meta-arguments.
	Body *Body
	// Provider is the configuration that it uses, written or implied by its type.
	Provider ProviderName
	// ProviderRange is where the provider argument is, if it is written.
	ProviderRange hcl.Range
	// ProviderKey picks one instance of a provider that has for_each, in OpenTofu.
	ProviderKey  Expression
	DependsOn    []Reference
	Connection   *Body
	Provisioners []*Provisioner
	// InCheck marks a data source that is nested in a check block.
	InCheck bool
	// Range is the block's header. Body.Range is what lies between its braces.
	Range hcl.Range
}

// Lifecycle is a resource's lifecycle block.
type Lifecycle struct {
	CreateBeforeDestroy, PreventDestroy Switch
	// Abandon is `destroy = false`: the object is forgotten where it would be deleted.
	Abandon   bool
	IgnoreAll bool
	// IgnoreRange is where ignore_changes is written.
	IgnoreRange   hcl.Range
	IgnoreChanges []model.Path
	// IgnoredKeys are those of IgnoreChanges that end in ["key"], which is not the same as .key.
	IgnoredKeys        []model.Path
	ReplaceTriggeredBy []Expression
	Conditions         []*Condition
	ActionTriggers     []*ActionTrigger
}

// ActionTrigger is an action_trigger block. Its Condition may be nil.
type ActionTrigger struct {
	Events    []string
	Actions   []Expression
	Condition Expression
}

// Switch is a boolean argument that may be left out.
type Switch struct {
	written, On bool
	Range       hcl.Range
}

// Provisioner is a provisioner block.
type Provisioner struct {
	Type              string
	OnDestroy         bool
	ContinueOnFailure bool
	Body              *Body
	Connection        *Body
	Range             hcl.Range
}

// Call is a module block.
type Call struct {
	Name, Source, Version string
	Repetition
	Arguments *Body
	DependsOn []Reference
	// Providers maps a name inside the module to a configuration of the caller.
	Providers []PassedProvider
	// Missing says why its files are not at hand. Module is then nil, or a sketch from a plan.
	Module  *Module
	Missing Absence
	// Remedy is the step that would bring a missing module to hand, as a sentence.
	Remedy string
	Range  hcl.Range
	// computed says that Source is the text of an expression that could not be worked out.
	computed bool
}

// PassedProvider is one entry of a module block's providers argument.
type PassedProvider struct {
	Inner, Outer ProviderName
	Range        hcl.Range
	// Key is as a resource's ProviderKey.
	Key Expression
}

// ProviderName names a provider configuration within a module.
type ProviderName struct{ Name, Alias string }

func (p ProviderName) String() string {
	if p.Alias == "" {
		return p.Name
	}
	return p.Name + "." + p.Alias
}

// Provider is a provider block.
type Provider struct {
	ProviderName
	ForEach Expression
	Body    *Body
	Range   hcl.Range
}

// Requirement is one entry of required_providers.
type Requirement struct {
	Source, Version string
	Aliases         []string
	Range           hcl.Range
}

// Moved is a moved block. Its addresses are relative to its module.
type Moved struct {
	From, To model.Target
	Range    hcl.Range
}

// Import is an import block. To stays an expression, since its keys may read each.
type Import struct {
	To, ID, ForEach Expression
	Range           hcl.Range

	identity Expression
}

// Removed is a removed block. Its address is relative to its module.
type Removed struct {
	from         model.Target
	Destroy      bool
	Connection   *Body
	Provisioners []*Provisioner
	Range        hcl.Range
}

// NewModule returns a module with nothing in it.
func NewModule(dir string) *Module {
	return &Module{
		Dir:          dir,
		actions:      map[string]bool{},
		Variables:    map[string]*Variable{},
		Locals:       map[string]*Attribute{},
		Outputs:      map[string]*Output{},
		Resources:    map[model.ResourceName]*Resource{},
		Calls:        map[string]*Call{},
		Providers:    map[ProviderName]*Provider{},
		Requirements: map[string]*Requirement{},
	}
}
