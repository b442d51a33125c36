package eval

import (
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
}

func (d doubt) or(other doubt) doubt {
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
	return doubt{reason: d.reason, hard: d.hard && !slices.Contains(d.spares, attribute)}
}

func unknownBecause(format string, args ...any) result {
	return result{cty.DynamicVal, doubt{reason: fmt.Sprintf(format, args...)}}
}
