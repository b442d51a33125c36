package lang

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
)

const (
	// bytesPerStep and partsPerStep charge for building and for walking values, so that a loop cannot do either without end.
	bytesPerStep = 256
	partsPerStep = 3
	// maxDepth keeps a long chain of references within Go's stack, whose overflow cannot be recovered from.
	maxDepth = 100_000
	// maxTextBytes bounds what all instances together may build, each within the limit of a value.
	maxTextBytes = 1 << 30
)

var (
	errDepth = &model.LimitError{Limit: "100,000 levels of references and brackets in one chain"}
	errText  = &model.LimitError{Limit: "1 GiB of text built in all"}
)

// enter counts one step and one level, and reports whether evaluation goes on. If it does, leave must follow.
func (r *run) enter(at config.Expression) bool {
	if r.steps++; r.steps > model.MaxSteps {
		r.In.refuse(at.Range(), model.ErrSteps)
	} else if r.In.depth >= maxDepth {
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
	}
	if r.In.refusal != nil {
		return cty.DynamicVal
	}
	return value
}

// chargeText charges for a string that is about to be built, and reports whether it may be.
func (r *run) chargeText(at config.Expression, bytes int) bool {
	r.steps += bytes / bytesPerStep
	if r.In.textBytes += bytes; bytes > model.MaxValueBytes {
		r.In.refuse(at.Range(), model.ErrValueSize)
	} else if r.In.textBytes > maxTextBytes {
		r.In.refuse(at.Range(), errText)
	}
	return r.In.refusal == nil
}

// chargeWalk charges for values that a function or an operator goes through. That matters only inside a loop.
func (r *run) chargeWalk(ctx *hcl.EvalContext, values ...cty.Value) {
	if ctx.Parent() != nil {
		for _, value := range values {
			r.steps += funcs.Effort(value) / partsPerStep
		}
	}
}

// chargeSort charges for a value that is only counted or stepped through, which is free unless it is a set.
func (r *run) chargeSort(ctx *hcl.EvalContext, value cty.Value) {
	if value.Type().IsSetType() {
		r.chargeWalk(ctx, value)
	}
}

// chargeCall charges for a function's work, and reports whether it may be done.
func (r *run) chargeCall(node *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext, args []cty.Value) bool {
	switch name := FunctionName(node); {
	case len(args) == 0:
	case name == "length" && args[0].Type() == cty.String:
		r.chargeWalk(ctx, args[0])
	case picksOnePart[name]:
		r.chargeSort(ctx, args[0])
	case name == "contains" && !args[0].Type().IsSetType() && ctx.Parent() != nil:
		r.steps += funcs.Weigh(args[0], model.MaxValueBytes) / bytesPerStep
	default:
		r.chargeWalk(ctx, args...)
	}
	if r.steps > model.MaxSteps {
		r.In.refuse(node.Range(), model.ErrSteps)
	}
	return r.In.refusal == nil
}

// iterated is the deferred collection of a loop.
type iterated deferred

func (i iterated) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	value, diags := i.run.eval(i.Expression, ctx)
	i.run.chargeSort(ctx, value)
	return value, diags
}

// operand is a deferred side of an operator, which walks all of it.
type operand deferred

func (o operand) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	value, diags := o.run.eval(o.Expression, ctx)
	o.run.chargeWalk(ctx, value)
	return value, diags
}
