package main

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider"
	"planwalk/provider/catalog"
)

// evidence is what the provider's plans have shown of one field.
type evidence struct {
	// forced and updated count the plans of a change to the field. Of those, concrete counts changes to a known value.
	forced, updated, concrete int
	rejected                  int
	// indirect says that a change made the provider consult its cloud, or blame a replacement on another field.
	indirect bool
	// The old SDK names its always-forcing arguments even on a create. These count the creates that set the field
	// and did or did not name it.
	namedOnCreate, unnamedOnCreate int

	// leftOut holds what was planned on each create that left the field out.
	leftOut []cty.Value
	// kept and lost count the in-place updates in which the field, left out, was known and unknown.
	kept, lost int
	// changed says that one of those updates gave it a new, known value.
	changed bool
}

// minObservations is how many concrete changes must agree before a field is called certain.
const minObservations = 2

func (e *evidence) record(forced bool, to cty.Value) {
	if forced {
		e.forced++
	} else {
		e.updated++
	}
	if to.IsKnown() {
		e.concrete++
	}
}

func (e *evidence) mixed() bool { return e.indirect || e.forced > 0 && e.updated > 0 }

func (n *node) forcing() catalog.Forcing {
	switch {
	case n.mixed():
		return catalog.Depends
	case n.concrete < minObservations:
		return catalog.Unprobed
	case n.forced == 0 && (n.namedOnCreate > 0 || slices.ContainsFunc(n.descendants(), (*node).mayForce)):
		return catalog.Depends
	case n.forced == 0:
		return catalog.InPlace
	case n.namedOnCreate == 0 && n.unnamedOnCreate > 0:
		return catalog.Depends
	case n.Block != nil && n.supplied():
		// A real state already holds the block, so writing it only changes the members that differ.
		return catalog.Depends
	case n.Block == nil && holdsObjects(n.valueType):
		// The samples change every member at once, and only some may force.
		return catalog.Depends
	}
	return catalog.Forces
}

func (n *node) mayForce() bool {
	return n.forced > 0 || n.indirect || n.namedOnCreate > 0 || n.isArgument() && n.updated+n.unnamedOnCreate == 0
}

// supplied says that a create which left the field out planned it as unknown.
func (e *evidence) supplied() bool {
	return slices.ContainsFunc(e.leftOut, func(v cty.Value) bool { return !v.IsWhollyKnown() })
}

func holdsObjects(ty cty.Type) bool {
	return ty.IsObjectType() || ty.IsCollectionType() && holdsObjects(ty.ElementType())
}

// conclude writes the evidence into the field.
func (n *node) conclude(legacy bool) {
	n.Replace = n.forcing()
	if n.Block != nil {
		n.Block.Legacy = legacy
		n.Computed = n.supplied()
		return
	}
	known := len(n.leftOut) > 0 && !n.supplied()
	n.Derived = n.changed
	n.Preset = n.Computed && known
	n.Stable = n.Computed && n.kept > 0 && n.lost == 0
	// In the old SDK a computed attribute cannot have a default; in the new one it must be computed to have one.
	if known && n.Optional && n.Computed != legacy {
		n.Default = n.usualValue(legacy)
	}
}

// usualValue is the one value that creates planned for the field left out, or cty.NilVal.
func (e *evidence) usualValue(legacy bool) cty.Value {
	values := e.leftOut
	// The old SDK plans nothing in place of the default where another argument makes this one moot.
	if set := slices.DeleteFunc(slices.Clone(values), isZero); legacy && len(set) > 0 {
		values = set
	} else if legacy {
		values = slices.DeleteFunc(slices.Clone(values), cty.Value.IsNull)
	}
	if len(values) == 0 || !isDefault(values[0]) || slices.ContainsFunc(values, func(v cty.Value) bool { return !v.RawEquals(values[0]) }) {
		return cty.NilVal
	}
	return values[0]
}

// isDefault rules out what came from the provider block, which differs from user to user.
func isDefault(value cty.Value) bool { return !value.IsNull() && !provider.IsMadeUp(value) }
