package eval

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/internal/heap"
	"planwalk/loader/config"
	"planwalk/model"
)

const (
	// maxSteps is what one expression may take, and what all of them may take together beyond their allowances.
	maxSteps = 5_000_000
	// longSteps are far more than real configurations take beyond their allowances.
	longSteps = maxSteps / 16
	// allowance is what each expression may take for free, so that a large configuration of ordinary ones is never refused.
	allowance = 100
	// bytesPerStep and partsPerStep charge for building and for walking values, so that a loop cannot do either without end.
	bytesPerStep = 256
	partsPerStep = 3
	// sortsPerCall is about how often cty sorts a set to check, convert and use it as an argument.
	sortsPerCall = 8
	// searchedPerStep is for contains, which looks only at the top of a list.
	searchedPerStep = 16
	// maxDepth bounds the memory of a long chain of references, each level of which takes some 3 KiB of stack.
	maxDepth       = 100_000
	levelsPerStack = 1000
	// maxTextBytes bounds what all instances together may build, each within the limit of a value.
	maxTextBytes = 1 << 30
	// workPerLook is how many steps are taken, or elements made, between two looks at the memory.
	workPerLook = 1 << 14
)

// maxMemory is what one evaluation may add to the memory in use. It is measured, since no count of steps tells what the values take.
var maxMemory uint64 = 2 << 30

var (
	errSteps    = &model.LimitError{Limit: "5 million steps an expression"}
	errRunSteps = &model.LimitError{Limit: "5 million steps in all, beyond 100 for each expression"}
	errDepth    = &model.LimitError{Limit: "100,000 levels of references and brackets in one chain"}
	errText     = &model.LimitError{Limit: "1 GiB of text built in all"}
	errMemory   = &model.LimitError{Limit: "2 GiB of memory for one evaluation"}
)

// enter counts one step and one level, and reports whether evaluation goes on. If it does, leave must follow.
func (r *run) enter(at config.Expression) bool {
	r.steps++
	r.checkSteps(at)
	if r.In.depth == 0 && !r.In.isEvaluatingAll { // A question that is put later is an evaluation of its own.
		r.In.startMeasuring()
	}
	r.chargeMemory(at, 1)
	if r.In.depth >= maxDepth {
		r.In.refuse(at.Range(), errDepth)
	} else if r.In.refusal == nil {
		r.In.refusal = r.In.ctx.Err()
	}
	if r.In.refusal != nil {
		return false
	}
	r.In.depth++
	return true
}

func (r *run) checkSteps(at config.Expression) {
	if await := r.In.AwaitTurn; await != nil && r.In.steps+r.steps > longSteps {
		r.In.AwaitTurn, r.In.refusal = nil, cmp.Or(r.In.refusal, await())
	}
	if r.steps > maxSteps {
		r.In.refuse(at.Range(), errSteps)
	} else if r.counts && r.In.steps+r.steps > maxSteps {
		r.In.refuse(at.Range(), errRunSteps)
	}
}

func (s *Snapshot) startMeasuring() { s.memory, s.workSinceLook = heap.Bound{Growth: maxMemory}, 0 }

// chargeMemory counts work that may have taken memory, and looks at that now and then.
func (r *run) chargeMemory(at config.Expression, work int) {
	if r.In.workSinceLook += work; r.In.workSinceLook >= workPerLook && r.In.refusal == nil {
		if r.In.workSinceLook = 0; r.In.memory.IsPassed() {
			r.In.refuse(at.Range(), errMemory)
		}
	}
}

func (r *run) leave() { r.In.depth-- }

func (r *run) bounded(at config.Expression, value cty.Value) cty.Value {
	if model.IsHugeNumber(value) {
		r.In.refuse(at.Range(), model.ErrValueSize)
		return cty.DynamicVal
	}
	return value
}

// weighed charges for a value that has just been built.
func (r *run) weighed(at config.Expression, value cty.Value) cty.Value {
	bytes, err := funcs.Measure(value)
	if err != nil {
		r.In.refuse(at.Range(), err)
	}
	if value.Type() == cty.String {
		r.chargeText(at, bytes)
	} else {
		r.steps += bytes / bytesPerStep
		r.chargeMemory(at, bytes/bytesPerStep)
	}
	if r.In.refusal != nil {
		return cty.DynamicVal
	}
	return value
}

// chargeText charges for a string that is about to be built, and reports whether it may be.
func (r *run) chargeText(at config.Expression, bytes int) bool {
	r.steps += bytes / bytesPerStep
	r.chargeMemory(at, bytes/bytesPerStep)
	if r.In.textBytes += bytes; bytes > model.MaxValueBytes {
		r.In.refuse(at.Range(), model.ErrValueSize)
	} else if r.In.textBytes > maxTextBytes {
		r.In.refuse(at.Range(), errText)
	}
	return r.In.refusal == nil
}

// chargeWalk charges for values that a function or an operator goes through.
func (r *run) chargeWalk(ctx *hcl.EvalContext, values ...cty.Value) {
	for _, value := range values {
		if value.Type().IsSetType() {
			r.chargeSorts(ctx, value, sortsPerCall)
		} else {
			r.steps += funcs.Effort(value) / partsPerStep
		}
	}
}

// chargeSorts caps the charge outside a loop, which leaves room to use one set of 500 × 500 elements a few times.
func (r *run) chargeSorts(ctx *hcl.EvalContext, set cty.Value, sorts int) {
	steps := sorts * funcs.Effort(set) / partsPerStep
	if ctx.Parent() == nil {
		steps = min(steps, maxSteps/8)
	}
	r.steps += steps
}

// chargeSort charges for a value that is only counted or stepped through, which is free unless it is a set.
func (r *run) chargeSort(ctx *hcl.EvalContext, value cty.Value) {
	if value.Type().IsSetType() {
		r.chargeSorts(ctx, value, 1)
	}
}

// makesElements are the functions whose result can have far more elements than their arguments have parts.
var makesElements = map[string]bool{"range": true, "split": true, "setproduct": true, "regexall": true}

func (r *run) chargeResult(node *hclsyntax.FunctionCallExpr, result cty.Value) {
	elements := model.Length(result)
	if r.chargeMemory(node, elements); makesElements[FunctionName(node)] {
		r.steps += elements
		r.checkSteps(node)
	}
}

// chargeCall charges for a function's work, and reports whether it may be done.
func (r *run) chargeCall(node *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext, args []cty.Value) bool {
	before := r.steps
	switch name := FunctionName(node); {
	case len(args) == 0:
	case name == "length" && args[0].Type() == cty.String:
		r.chargeWalk(ctx, args[0])
	case picksOnePart[name]:
		r.chargeSort(ctx, args[0])
	case (name == "keys" || name == "values") && model.HasElements(args[0]):
		r.steps += model.Length(args[0])
	case name == "contains" && model.HasElements(args[0]) && !args[0].Type().IsSetType():
		r.steps += model.Length(args[0]) / searchedPerStep
	default:
		r.chargeWalk(ctx, args...)
	}
	r.checkSteps(node)
	r.chargeMemory(node, r.steps-before)
	return r.In.refusal == nil
}
