// Package config reads a folder of Terraform or OpenTofu files into modules with source ranges.
// Nothing here is evaluated. JSON syntax is turned into native expressions, so later packages see one form.
package config

import (
	"iter"
	"maps"
	"slices"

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
	// Sketch says that the configuration was rebuilt from plan JSON. It has no ranges, locals or lifecycle
	// blocks, and each expression is a constant or a call of OpaqueFunction on its references.
	Sketch bool
}

// OpaqueFunction stands for the part of an expression that plan JSON leaves out.
const OpaqueFunction = "planwalk::opaque"

// Module is one folder. It is parsed once, however many blocks call it.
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
	Removed      []*Removed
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
	Nullable     bool
	Validations  []*Condition
	Range        hcl.Range
}

// Output is an output block.
type Output struct {
	Name        string
	Description string
	Value       Expression
	Sensitive   bool
	DependsOn   []Reference
	Conditions  []*Condition
	Range       hcl.Range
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
	DependsOn     []Reference
	Connection    *Body
	Provisioners  []*Provisioner
	// InCheck marks a data source that is nested in a check block.
	InCheck bool
	// Range is the block's header. Body.Range is what lies between its braces.
	Range hcl.Range
}

// Lifecycle is a resource's lifecycle block.
type Lifecycle struct {
	CreateBeforeDestroy, PreventDestroy Switch
	// Abandon is `destroy = false`: the object is forgotten where it would be deleted.
	Abandon            bool
	IgnoreAll          bool
	IgnoreChanges      []model.Path
	ReplaceTriggeredBy []Expression
	Conditions         []*Condition
}

// Switch is a boolean argument that may be left out.
type Switch struct {
	Written, On bool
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
	// Missing says why its files are not at hand, and how to get them. Module is then nil, or a sketch from a plan.
	Module  *Module
	Missing string
	Range   hcl.Range
}

// PassedProvider is one entry of a module block's providers argument.
type PassedProvider struct {
	Inner, Outer ProviderName
	Range        hcl.Range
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
}

// Removed is a removed block. Its address is relative to its module.
type Removed struct {
	From         model.Target
	Destroy      bool
	Connection   *Body
	Provisioners []*Provisioner
	Range        hcl.Range
}

// NewModule returns a module with nothing in it.
func NewModule(dir string) *Module {
	return &Module{
		Dir:          dir,
		Variables:    map[string]*Variable{},
		Locals:       map[string]*Attribute{},
		Outputs:      map[string]*Output{},
		Resources:    map[model.ResourceName]*Resource{},
		Calls:        map[string]*Call{},
		Providers:    map[ProviderName]*Provider{},
		Requirements: map[string]*Requirement{},
	}
}

// Module finds the module behind an address, whatever its keys. It is nil if there is none at hand.
func (c *Config) Module(address model.Module) *Module {
	if address.IsRoot() {
		return c.Root
	}
	if call := c.Call(address); call != nil {
		return call.Module
	}
	return nil
}

// Call finds the module block behind an address, or nil.
func (c *Config) Call(address model.Module) *Call {
	if address.IsRoot() {
		return nil
	}
	if parent := c.Module(address.Parent()); parent != nil {
		return parent.Calls[address.Name()]
	}
	return nil
}

// Resource finds the block behind an address, or nil.
func (c *Config) Resource(address model.Resource) *Resource {
	if module := c.Module(address.Module); module != nil {
		return module.Resources[address.ResourceName]
	}
	return nil
}

// Modules yields every module at hand under its static address: callers first, siblings by name.
func (c *Config) Modules() iter.Seq2[model.Module, *Module] {
	return func(yield func(model.Module, *Module) bool) { c.Root.walk(model.Root, yield) }
}

func (m *Module) walk(address model.Module, yield func(model.Module, *Module) bool) bool {
	if !yield(address, m) {
		return false
	}
	for name, call := range ByName(m.Calls) {
		if call.Module != nil && !call.Module.walk(address.Child(name, model.NoKey), yield) {
			return false
		}
	}
	return true
}

// SortedResources lists the module's resources in the order of their addresses.
func (m *Module) SortedResources() []*Resource {
	return slices.SortedFunc(maps.Values(m.Resources), func(a, b *Resource) int {
		return a.Compare(b.ResourceName)
	})
}

// ByName yields a map's entries in a fixed order.
func ByName[T any](entries map[string]T) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			if !yield(name, entries[name]) {
				return
			}
		}
	}
}

// RemovedBlock finds the removed block that covers an instance, or nil.
func (c *Config) RemovedBlock(instance model.Instance) *Removed {
	for owner := instance.Module.Static(); ; owner = owner.Parent() {
		if module := c.Module(owner); module != nil {
			for _, removed := range module.Removed {
				if Within(owner, removed.From).Covers(instance) {
					return removed
				}
			}
		}
		if owner.IsRoot() {
			return nil
		}
	}
}

// Within makes an address that is relative to a module absolute.
func Within(module model.Module, target model.Target) model.Target {
	for _, step := range target.Module.Lineage() {
		module = module.Child(step.Name(), step.Key())
	}
	target.Module = module
	return target
}

// Expressions yields the expression of every local, output, module argument and resource argument of the module.
func (m *Module) Expressions() iter.Seq[Expression] {
	return func(yield func(Expression) bool) {
		all := &Body{Attributes: slices.Collect(maps.Values(m.Locals))}
		for _, output := range m.Outputs {
			all.Attributes = append(all.Attributes, &Attribute{Value: output.Value})
		}
		for _, call := range m.Calls {
			all.Blocks = append(all.Blocks, &Block{Body: call.Arguments})
		}
		for _, resource := range m.Resources {
			all.Blocks = append(all.Blocks, &Block{Body: resource.Body})
		}
		all.walk(yield)
	}
}

// Text is the source of a range, or "" if the file is not at hand.
func (c *Config) Text(r hcl.Range) string { return string(r.SliceBytes(c.Sources[r.Filename])) }
