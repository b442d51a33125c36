package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// result is a value, and how far it can be trusted.
type result struct {
	value cty.Value
	doubt doubt
}

// doubt says that real Terraform would know more than planwalk does. The zero value is no doubt.
type doubt struct {
	reason string
	// hard extends the doubt from a value's unknown parts to its known ones.
	hard bool
	// spares lists the attributes of a resource that hold whichever way a hard doubt falls.
	spares []string
	// presumed names an attribute that is taken to be unknown until apply, though a provider may work it out while planning.
	// It is no doubt in itself, and only keeps an unknown count from being an error.
	presumed string
}

func (d doubt) or(other doubt) doubt {
	d.presumed = cmp.Or(d.presumed, other.presumed)
	other.presumed = d.presumed
	if d.reason == "" || other.hard && !d.hard {
		return other
	}
	if other.hard && d.spares != nil {
		d.spares = slices.DeleteFunc(slices.Clone(d.spares), func(name string) bool { return !slices.Contains(other.spares, name) })
	}
	return d
}

// about is the doubt for one attribute of the value, or for all of it if the name is empty.
func (d doubt) about(attribute string) doubt {
	return doubt{reason: d.reason, presumed: d.presumed, hard: d.hard && !slices.Contains(d.spares, attribute)}
}

func unknownBecause(format string, args ...any) result {
	return result{cty.DynamicVal, doubt{reason: fmt.Sprintf(format, args...)}}
}

// isNone reports whether what is unknown is surely unknown to Terraform too.
func (d doubt) isNone() bool { return d.reason == "" && d.presumed == "" }
