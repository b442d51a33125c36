package model

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"
)

// Input past one of these limits is refused.
const (
	MaxFileBytes    = 8 << 20
	MaxConfigBytes  = 64 << 20
	MaxNesting      = 256
	MaxInstances    = 200_000
	MaxValueBytes   = 16 << 20
	MaxSteps        = 1_000_000
	MaxModuleDepth  = 64
	MaxPlanBytes    = 1 << 30
	MaxUnzipBytes   = 256 << 20
	MaxDecodedBytes = 4 << 20
	MaxStacks       = 20_000
	// MaxCollectionBytes is for all that an evaluated collection holds: enough for 500 × 500 objects of a few attributes.
	MaxCollectionBytes = 64 << 20
)

// PartBytes is what any part of a value weighs before its content, so that MaxValueParts of them fit in one value.
const (
	PartBytes     = 16
	MaxValueParts = MaxValueBytes / PartBytes
)

// MaxDiagnostics is how many errors and warnings are shown.
const MaxDiagnostics = 200

// LimitError says that input is past a limit. try and can never swallow it.
type LimitError struct {
	// Limit completes "past the limit of", as in "16 MiB a value".
	Limit string
}

func (e *LimitError) Error() string { return "past planwalk's limit of " + e.Limit }

// The limits that more than one package enforces.
var (
	ErrFileSize  = &LimitError{fmt.Sprintf("%d MiB a file", MaxFileBytes>>20)}
	ErrValueSize = &LimitError{fmt.Sprintf("%d MiB a value, or %d MiB and 1.5 million elements in a computed collection", MaxValueBytes>>20, MaxCollectionBytes>>20)}
	ErrNesting   = &LimitError{fmt.Sprintf("nesting %d deep", MaxNesting)}
	ErrInstances = &LimitError{"200,000 instances"}
	ErrStacks    = &LimitError{"20,000 stacks"}
	ErrSteps     = &LimitError{"a million steps in one function call"}
)

// IsHugeNumber reports whether a number is so far from 1 that spelling it out, as 1e100000000 asks, would take minutes.
func IsHugeNumber(value cty.Value) bool {
	value, _ = value.Unmark()
	if value.Type() != cty.Number || !value.IsKnown() || value.IsNull() {
		return false
	}
	exponent := value.AsBigFloat().MantExp(nil)
	return max(exponent, -exponent) > 1<<16
}
