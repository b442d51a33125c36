// Package panics tells a panic that hcl or cty is known to throw from a bug of planwalk's own.
package panics

import (
	"runtime"
	"slices"
	"strings"
)

// throwers are the libraries' entry points that panic on values which they ought to take, such as a list of typed
// and untyped elements, or operands that make a NaN.
var throwers = []string{"github.com/hashicorp/hcl/", "github.com/zclconf/go-cty/cty/convert.", "github.com/zclconf/go-cty/cty/function"}

// Expected reports whether there was a panic, and it came from inside one of those. Any other panic goes on,
// so that misusing a cty.Value or indexing out of range stays loud. Call it as Expected(recover()).
func Expected(cause any) bool {
	if cause == nil {
		return false
	}
	if callee := lastCallee(); !slices.ContainsFunc(throwers, func(prefix string) bool { return strings.HasPrefix(callee, prefix) }) {
		panic(cause)
	}
	return true
}

// lastCallee names the function that planwalk's code called on the way to the panic under way.
func lastCallee() (callee string) {
	counters := make([]uintptr, 2048)
	frames := runtime.CallersFrames(counters[:runtime.Callers(0, counters)])
	for more := true; more; {
		var frame runtime.Frame
		switch frame, more = frames.Next(); {
		case callee == "" && frame.Function != "runtime.gopanic":
		case strings.HasPrefix(frame.Function, "planwalk/"):
			return callee
		default:
			callee = frame.Function
		}
	}
	return ""
}
