// Package protocol holds what Terraform does on its side of a conversation with a provider. It starts nothing: loader/plugin does.
package protocol

import (
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/provider/catalog"
)

// Provider is one that may be asked. Values have no marks, and have the exact type of its own Schema.
type Provider interface {
	Schema(mode model.Mode, typeName string) (*catalog.Schema, error)
	Validate(mode model.Mode, typeName string, config cty.Value) ([]Objection, error)
	// Upgrade reads an object that was stored under a version of its type's schema.
	Upgrade(typeName string, version int64, stored cty.Value) (cty.Value, error)
	// Plan plans a create if prior is null. Of the settings, it passes on only those that can hold no credential.
	Plan(typeName string, settings map[string]cty.Value, prior, config cty.Value) (Answer, error)
}

// The reasons for no answer. Each ends a sentence that starts with the provider.
var (
	ErrCrashed    = errors.New("it crashed")
	ErrHung       = errors.New("it gave no answer in time")
	ErrNeedsCloud = errors.New("it needs its cloud to answer")
	ErrMadeUp     = errors.New("its answer turns on a value that only a real apply would give")
)

// Objection is an error that a provider finds.
type Objection struct {
	Path            cty.Path
	Summary, Detail string
}

func (o Objection) Error() string { return strings.TrimSuffix(o.Summary+": "+o.Detail, ": ") }

// Answer is a provider's plan for one object.
type Answer struct {
	Planned cty.Value
	// Forcing holds the paths that force replacement if their values differ.
	Forcing []cty.Path
	Legacy  bool
	// Private is what the provider wants back in an apply.
	Private []byte
}

// Replaces lists the paths that do force replacement. A provider may name one whose value stays as it is.
func (a Answer) Replaces(prior cty.Value) []cty.Path {
	return slices.DeleteFunc(slices.Clone(a.Forcing), func(path cty.Path) bool {
		was, wasErr := path.Apply(prior)
		now, nowErr := path.Apply(a.Planned)
		return (wasErr != nil || was.IsNull()) && (nowErr != nil || now.IsNull()) || wasErr == nil && nowErr == nil && Equal(was, now)
	})
}

// Equal reports whether two values are known to be equal.
func Equal(a, b cty.Value) bool { return a.Equals(b).RawEquals(cty.True) }

// Dotted spells a path without its keys and indexes.
func Dotted(path cty.Path) string {
	var names []string
	for _, step := range path {
		if attribute, ok := step.(cty.GetAttrStep); ok {
			names = append(names, attribute.Name)
		}
	}
	return strings.Join(names, ".")
}
