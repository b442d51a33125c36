package graph

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"planwalk/loader/config"
	"planwalk/model"
)

// Kind says what a node stands for.
type Kind uint8

// The kinds of node. Module is where a module's instances are decided, and ModuleClose where all in it has ended.
// A Placeholder stands for the whole of a module that is not installed.
const (
	Resource Kind = iota
	Variable
	Local
	Output
	Module
	ModuleClose
	Placeholder
	Provider
	ProviderClose
	Root
)

func (k Kind) String() string {
	return [...]string{
		"resource", "variable", "local", "output", "module", "module_close", "placeholder", "provider", "provider_close", "root",
	}[k]
}

// Node is one thing in a configuration. It compares with ==.
type Node struct {
	Kind Kind
	// Module has no keys. It holds the thing or, for Module, ModuleClose and Placeholder, is the thing.
	Module model.Module
	// Resource is set for a resource, and Name for a variable, local, output or provider.
	Resource model.ResourceName
	Name     string
}

// BlockNode is the node of a resource block, whatever module keys the address has.
func BlockNode(block model.Resource) Node {
	return Node{Kind: Resource, Module: block.Module.Static(), Resource: block.ResourceName}
}

// Block is the address of a Resource node.
func (n Node) Block() model.Resource { return n.Resource.In(n.Module) }

// String is the node's address, which no other node of a graph has.
func (n Node) String() string {
	switch n.Kind {
	case Resource:
		return n.Block().String()
	case Variable:
		return n.Module.Qualify("var." + n.Name)
	case Local, Output, Provider:
		return n.Module.Qualify(n.Kind.String() + "." + n.Name)
	case ProviderClose:
		return n.Module.Qualify("provider."+n.Name) + " (close)"
	case ModuleClose:
		return n.Module.String() + " (close)"
	case Root:
		return "root"
	}
	return n.Module.String()
}

// Reason says why one node depends on another.
type Reason uint8

// The reasons for an edge. Containment ties a thing to its module. Completion is the wait of a close or root node.
const (
	Reference Reason = iota
	DependsOn
	Repetition
	ReplaceTriggeredBy
	Validation
	UsesProvider
	Containment
	Completion
)

func (r Reason) String() string {
	return [...]string{
		"reference", "depends_on", "repetition", "replace_triggered_by", "validation", "provider", "containment", "completion",
	}[r]
}

// Edge says that From depends on To.
type Edge struct {
	From, To Node
	Reason   Reason
	// Argument is where the reference stands, as in "triggers.members" or "count".
	Argument string
	// Reference is what is written there. It is zero for an edge that no expression makes.
	Reference config.Reference
	// Range is zero where there is no source: in a sketch, and for most edges that no expression makes.
	Range hcl.Range
	// Via lists what an edge of the Resources view passes through, starting next to From.
	Via []Node
}

// Assumed reports whether the edge is an argument of a module that is not installed.
// Only that module's text could tell which of its parts read the argument.
func (e Edge) Assumed() bool { return e.From.Kind == Placeholder && e.Reason == Reference }

// Words says what makes the edge, without its place: "triggers.members reads aws_instance.node".
func (e Edge) Words() string {
	switch e.Reason {
	case DependsOn, ReplaceTriggeredBy:
		return e.Argument + " names " + e.written()
	case UsesProvider:
		return "it uses " + e.first().String()
	case Containment:
		return "it is inside " + e.first().String()
	case Completion:
		return "it ends after " + e.first().String()
	}
	return e.Argument + " reads " + e.written()
}

// Explain is Words with the file and line, where there are any.
func (e Edge) Explain() string {
	if e.Range.Filename == "" {
		return e.Words()
	}
	return fmt.Sprintf("%s (%s:%d)", e.Words(), e.Range.Filename, e.Range.Start.Line)
}

func (e Edge) first() Node {
	if len(e.Via) > 0 {
		return e.Via[0]
	}
	return e.To
}

func (e Edge) written() string {
	return e.Reference.Subject() + config.PathOf(e.Reference.Rest).Suffix()
}
