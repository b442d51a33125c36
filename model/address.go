package model

import (
	"cmp"
	"slices"
	"strings"
)

// Mode tells resources, data sources and ephemeral resources apart.
type Mode uint8

// The modes of a resource.
const (
	Managed Mode = iota
	Data
	Ephemeral
)

// String is the mode as plan JSON spells it.
func (m Mode) String() string { return [...]string{"managed", "data", "ephemeral"}[m] }

// ResourceName names a resource block within its module.
type ResourceName struct {
	Mode Mode
	Type string
	Name string
}

func (n ResourceName) String() string {
	if n.Mode == Managed {
		return n.Type + "." + n.Name
	}
	return n.Mode.String() + "." + n.Type + "." + n.Name
}

// In places the name in a module.
func (n ResourceName) In(module Module) Resource { return Resource{module, n} }

// Compare orders by mode, type and name.
func (n ResourceName) Compare(other ResourceName) int {
	if n == other {
		return 0
	}
	return cmp.Or(cmp.Compare(n.Mode, other.Mode), cmp.Compare(n.Type, other.Type), cmp.Compare(n.Name, other.Name))
}

// Resource is the address of a resource block in one module instance.
type Resource struct {
	Module Module
	ResourceName
}

func (r Resource) String() string { return r.Instance(NoKey).String() }

// Block drops the module keys: the address of the block in the configuration.
func (r Resource) Block() Resource { return r.In(r.Module.Static()) }

// Instance is the resource's instance with the given key.
func (r Resource) Instance(key Key) Instance { return Instance{r, key} }

// Compare orders by module, then by name.
func (r Resource) Compare(other Resource) int {
	if order := r.Module.compare(other.Module); order != 0 {
		return order
	}
	return r.ResourceName.Compare(other.ResourceName)
}

// Instance is the address of one resource instance.
type Instance struct {
	Resource
	Key Key
}

func (i Instance) String() string {
	if i.Module.IsRoot() {
		return i.ResourceName.String() + i.Key.String()
	}
	return i.Module.String() + "." + i.ResourceName.String() + i.Key.String()
}

// Compare orders by resource, then by key.
func (i Instance) Compare(other Instance) int {
	if order := i.Resource.Compare(other.Resource); order != 0 {
		return order
	}
	return i.Key.Compare(other.Key)
}

// Target is an address as moved, import and removed blocks and command lines give it:
// a module, a resource, or one instance of either.
type Target struct {
	Instance
	// IsModule says that only Module is set.
	IsModule bool
}

func (t Target) String() string {
	if t.IsModule {
		return t.Module.String()
	}
	return t.Instance.String()
}

// Covers reports whether the instance is the target or lies within it.
// A step without a key covers every key.
func (t Target) Covers(instance Instance) bool {
	want, have := t.Module.Lineage(), instance.Module.Lineage()
	if len(have) < len(want) || !t.IsModule && len(have) != len(want) {
		return false
	}
	for i, step := range want {
		if step.Name() != have[i].Name() || step.Key() != NoKey && step.Key() != have[i].Key() {
			return false
		}
	}
	return t.IsModule || t.ResourceName == instance.ResourceName && (t.Key == NoKey || t.Key == instance.Key)
}

// StandsForMany reports whether the address stands for instances that are not known, its own or a module's.
func (i Instance) StandsForMany() bool { return i.Key == AnyKey || i.Module.StandsForMany() }

// localProviders keep values just as they are written, since no remote system answers for them.
var localProviders = []string{"terraform", "null", "random", "local", "time", "tls", "archive", "template", "cloudinit"}

// IsCloud reports whether a remote system stands behind a resource type.
func IsCloud(resourceType string) bool {
	provider, _, _ := strings.Cut(resourceType, "_")
	return !slices.Contains(localProviders, provider)
}

// ModuleTarget is the target that covers all of a module.
func ModuleTarget(module Module) Target {
	return Target{Instance: Instance{Resource: Resource{Module: module}}, IsModule: true}
}

// Within makes an address that is relative to a module absolute.
func (t Target) Within(module Module) Target {
	for _, step := range t.Module.Lineage() {
		module = module.Child(step.Name(), step.Key())
	}
	t.Module = module
	return t
}
