package eval

import (
	"cmp"
	"fmt"
	"slices"

	"planwalk/loader/config"
	"planwalk/model"

	"github.com/zclconf/go-cty/cty"
)

// Result is a value, and how far it can be trusted.
type Result struct {
	Value cty.Value
	Doubt Doubt
}

// Doubt says that real Terraform would know more than planwalk does. The zero value is no doubt.
type Doubt struct {
	Reason string
	// Hard extends the doubt from a value's unknown parts to its known ones.
	Hard bool
	// Unaffected lists the attributes of a resource that hold whichever way a hard doubt falls.
	Unaffected []string
	// Object names the object whose uncertain change the doubt comes from, if it comes from one.
	Object string
	// presumed names an attribute that is taken to be unknown until apply, though a provider may work it out while planning.
	// It is no doubt in itself, and only keeps an unknown count from being an error.
	presumed string
	// parts holds the doubt of each output of another stack, where this is the doubt of them all.
	parts map[string]Doubt
}

func (d Doubt) Or(other Doubt) Doubt {
	d.presumed = cmp.Or(d.presumed, other.presumed)
	other.presumed = d.presumed
	if d.Reason != "" && other.Reason != "" {
		d.parts, other.parts = nil, nil
	}
	if d.Reason == "" || other.Hard && !d.Hard {
		return other
	}
	if other.Hard && d.Unaffected != nil {
		d.Unaffected = slices.DeleteFunc(slices.Clone(d.Unaffected), func(name string) bool { return !slices.Contains(other.Unaffected, name) })
	}
	return d
}

// about is the doubt for one attribute of the value, or for all of it if the name is empty.
func (d Doubt) about(attribute string) Doubt {
	return Doubt{Reason: d.Reason, Object: d.Object, presumed: d.presumed, Hard: d.Hard && !slices.Contains(d.Unaffected, attribute)}
}

// of is the doubt for what a reference reads of the value.
func (d Doubt) of(ref config.Reference) Doubt {
	if d.parts != nil {
		path := config.PathOf(ref.Rest)
		if ref.Kind == config.ToResource { // The outputs are within an attribute of an instance.
			if path = path[min(len(path), 1):]; ref.Key() != model.NoKey {
				path = path[min(len(path), 1):]
			}
		}
		if name, ok := append(path, model.NoKey)[0].Name(); ok {
			return d.parts[name].about("")
		}
	}
	return d.about(ref.Member())
}

func UnknownBecause(format string, args ...any) Result {
	return Result{cty.DynamicVal, Doubt{Reason: fmt.Sprintf(format, args...)}}
}

// IsNone reports whether what is unknown is surely unknown to Terraform too.
func (d Doubt) IsNone() bool { return d.Reason == "" && d.presumed == "" }
