// Package origin follows a value back to the line where it is written, and forward to all that uses it.
package origin

import (
	"cmp"
	"path"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// mostHops bounds one trail. A hop at which it is cut short says so, and can be asked about in turn.
const mostHops = 300

const (
	seenNote = "as above"
	cutNote  = "and further"
)

// Subject is a resource instance, a module, or with Name one of a module's values: "var.size", "local.tags" or "output.url".
type Subject struct {
	model.Target
	Name string
}

// Hop is one place that a value passes through. Its text is safe, and its value is masked.
type Hop struct {
	Label string
	// Value is cty.NilVal where there is no one value.
	Value cty.Value
	// Note says what the place alone does not, such as "default" or "TF_VAR_size".
	Note string
	// At is named from the folder of the stack that was asked. It is zero where no line is behind the value.
	At hcl.Range
	// Subject is zero in another stack, and for what cannot be asked about.
	Subject Subject
	// Same says that the hop above has this very value, and Picks that this only decides which value it has.
	Same, Picks bool
	Next        []*Hop

	in   *stack.Stack
	file string
}

// Source gives the lines of the hop's file, cleared of the secrets of the stack that has it.
func (h *Hop) Source() []string { return h.in.Source(h.file) }

// Place is the hop's file and line, with its note.
func (h *Hop) Place() string {
	if at := display.Safe(display.Location(h.At)); at != "" && h.Note != "" {
		return at + ", " + h.Note
	} else if at != "" {
		return at
	}
	return h.Note
}

// Way lists the hops that hand the value on unchanged, from this one to the one at which it is written or computed.
func (h *Hop) Way() []*Hop {
	way := []*Hop{h}
	for len(h.Next) > 0 && h.Next[0].Same {
		h = h.Next[0]
		way = append(way, h)
	}
	return way
}

// site is a stack that a trail runs through.
type site struct {
	*stack.Stack
	// name is "" for the stack that was asked, and dir leads from that one's folder to this one's.
	name, dir string
}

func (s site) hop(label string, subject Subject) *Hop {
	if s.name != "" {
		label, subject = s.name+": "+label, Subject{}
	}
	return &Hop{Label: s.Text(label), Subject: subject, in: s.Stack}
}

func (s site) locate(h *Hop, at hcl.Range) {
	if h.At, h.file = at, at.Filename; at.Filename != "" && !path.IsAbs(at.Filename) {
		h.At.Filename = path.Join(s.dir, at.Filename)
	}
}

func (s site) masked(value cty.Value, secret bool) cty.Value {
	if secret {
		value = value.Mark(model.Sensitive)
	}
	return s.Secrets.Mask(value)
}

func (s site) qualified(module model.Module, name string) string {
	return s.Module(module).Qualify(name)
}

// partOf is what a path leads to. An attribute that an open object lacks is unknown, not null: nothing has looked it up.
func partOf(at model.Path, value cty.Value) cty.Value {
	for _, step := range at {
		if name, _ := step.Name(); eval.IsOpen(value.Type()) && !value.Type().HasAttribute(name) {
			return cty.DynamicVal.WithSameMarks(value)
		}
		value = model.Path{step}.In(value)
	}
	return value
}

func named(module model.Module, name string) Subject {
	return Subject{model.ModuleTarget(module), name}
}

// instanceOf is a module instance, or else the first of its block. It is nil if the block has none.
func instanceOf(s *eval.Snapshot, module model.Module) *eval.Module {
	if m := s.ModuleAt(module); m != nil {
		return m
	}
	if instances := s.ModuleInstances(module.Static()); len(instances) > 0 {
		return s.ModuleAt(instances[0])
	}
	return nil
}

// scopeOf is the scope of a resource instance, or else of the first of its block. It is nil if the block has none.
func scopeOf(s *eval.Snapshot, instance model.Instance) *eval.Scope {
	m := instanceOf(s, instance.Module)
	if m == nil || m.Declared.Resources[instance.ResourceName] == nil {
		return nil
	}
	expansion := m.ExpandResource(m.Declared.Resources[instance.ResourceName])
	if len(expansion.Keys) == 0 {
		return nil
	}
	return cmp.Or(expansion.Scope(instance.Key), expansion.Scope(expansion.Keys[0]))
}

// isSecretArgument reports whether a provider takes an argument, or a part of it, for a secret, though its expression is none.
func isSecretArgument(scope *eval.Scope, name model.ResourceName, at model.Path) bool {
	schema := scope.In.Schema(name)
	if schema == nil {
		return false
	}
	return holdsSensitive(schema.Fields, at)
}

func holdsSensitive(fields map[string]*catalog.Field, at model.Path) bool {
	for len(at) > 0 {
		if _, isName := at[0].Name(); isName {
			break
		}
		at = at[1:]
	}
	for name, field := range fields {
		if len(at) > 0 && at[0] != model.StringKey(name) {
			continue
		}
		inner := field.Block
		if field.Members != nil {
			inner = field.Members.Block
		}
		if field.Sensitive || field.WriteOnly || inner != nil && holdsSensitive(inner.Fields, at[min(1, len(at)):]) {
			return true
		}
	}
	return false
}
