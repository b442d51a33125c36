package eval

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// FunctionName is the name of a call without the core:: prefix.
func FunctionName(node *hclsyntax.FunctionCallExpr) string {
	return strings.TrimPrefix(node.Name, "core::")
}

// joinsCollections are the functions whose result can double in size with each use.
var joinsCollections = map[string]bool{"concat": true, "merge": true, "flatten": true, "zipmap": true, "setunion": true, "chunklist": true}

// picksOnePart are the functions whose cost does not grow with their arguments.
var picksOnePart = map[string]bool{"element": true, "lookup": true, "length": true}

func (r *run) call(node *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	name := FunctionName(node)
	switch {
	case name == config.OpaqueFunction:
		r.doubt = r.doubt.Or(Doubt{Reason: "plan JSON does not hold the expression"})
		return cty.DynamicVal, nil
	case name == "try" && !node.ExpandFinal:
		return r.try(node, ctx)
	case name == "can" && len(node.Args) == 1:
		return r.can(node.Args[0], ctx), nil
	case name == "convert" && len(node.Args) == 2 && r.In.Config.Engine == model.Terraform:
		return r.convert(node, ctx)
	}
	args, expanded, diags := r.arguments(node, ctx)
	if diags.HasErrors() || args == nil {
		return cty.DynamicVal, diags
	}
	if !expanded {
		return r.callExpanding(name, args), nil
	}
	if name == "contains" && len(args) == 2 && !node.ExpandFinal {
		args[0] = r.searchable(node.Args[0], args[0], ctx)
	}
	if !r.chargeCall(node, ctx, args) {
		return cty.DynamicVal, nil
	}
	value, err := r.apply(node, args)
	if err == nil && !picksOnePart[name] {
		r.followSecrets(name, args, value)
		r.chargeSort(ctx, value)
		r.chargeResult(node, value)
	}
	switch {
	case err != nil:
		return cty.DynamicVal, r.noteMissing(r.callFault(node, err), err, args)
	case joinsCollections[name] || value.Type() == cty.String && !picksOnePart[name]:
		return r.weighed(node, value), nil
	}
	return value, nil
}

// arguments evaluates a call's arguments. They are nil if a last one that is to be expanded is unknown, and not expanded if it is a token.
func (r *run) arguments(node *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (args []cty.Value, expanded bool, diags hcl.Diagnostics) {
	args = make([]cty.Value, len(node.Args))
	for i, argument := range node.Args {
		value, more := r.eval(argument, ctx)
		args[i], diags = value, append(diags, more...)
	}
	if !node.ExpandFinal || diags.HasErrors() {
		return args, true, diags
	}
	last := len(args) - 1
	final := args[last]
	if !final.IsKnown() {
		return nil, false, nil
	}
	if term.Of(final) != nil || !term.Ordered(final) {
		return args, false, nil
	}
	if final.IsNull() || !model.IsSequence(final.Type()) {
		return nil, false, hcl.Diagnostics{model.Error(node.Args[last].Range(), "Invalid expanding argument value", "The argument before ... must be a list, a tuple or a set.")}
	}
	args = args[:last]
	for _, element := range model.Elements(final) {
		args = append(args, element)
	}
	return args, true, nil
}

func (r *run) apply(node *hclsyntax.FunctionCallExpr, args []cty.Value) (cty.Value, error) {
	name := FunctionName(node)
	switch r.inTemplateFolder(name, args); {
	case name == "templatefile" && len(args) > 0 && term.In(args[0]):
		return r.callOnFileTerms(node, args)
	case name == "templatefile" || name == "templatestring":
		return r.renderCall(node, args)
	case name == "lookup" && len(args) >= 2:
		if key, _ := model.KeyOf(args[1]); r.onlyProviderKnows(args[0], key) {
			return cty.DynamicVal, nil
		}
	case (name == "fileset" || funcs.ReadsFile(name)) && slices.ContainsFunc(args, term.In):
		return r.callOnFileTerms(node, args)
	case name == "fileset":
		return r.listFiles(node, args)
	case funcs.ReadsFile(name) && len(args) > 0:
		return r.readFile(node, name, args)
	case name == "sensitive" && len(args) == 1:
		return r.In.conceal(args[0]), nil
	case funcs.Impure(name):
		r.probe.sawImpure(node)
		if r.In.mode == Imagining {
			return term.Term{Source: term.Moment, Name: name + " at the last apply", Type: cty.String, Sure: term.NotEmpty}.Value(), nil
		}
		if name == "plantimestamp" && r.In.Compares() {
			return term.Term{Source: term.Moment, Name: "the time of this plan", Type: cty.String, Sure: term.NotEmpty}.Value(), nil
		} else if name == "plantimestamp" {
			r.doubt = r.doubt.Or(Doubt{Reason: "plantimestamp() is known once a plan starts"})
		}
	case strings.HasPrefix(name, WrapperPrefix):
		return r.wrapperCall(name, args)
	case strings.HasPrefix(name, "provider::") && r.In.Compares():
		return r.opaque(name, args)
	case strings.HasPrefix(name, "provider::"):
		r.doubt = r.doubt.Or(Doubt{Reason: name + " runs only inside its provider"})
	}
	return r.callFunction(name, args)
}

func (r *run) callFault(node *hclsyntax.FunctionCallExpr, err error) hcl.Diagnostics {
	if limit, ok := errors.AsType[*model.LimitError](err); ok {
		r.In.refuse(node.Range(), limit)
		return nil
	}
	if diags, ok := errors.AsType[hcl.Diagnostics](err); ok {
		return diags
	}
	if errors.Is(err, funcs.ErrNoSuchFunction) {
		names := append(r.In.Functions.Names(), "try", "can", "templatefile", "templatestring")
		return hcl.Diagnostics{model.Error(node.NameRange, "Call to unknown function", "There is no function %q.%s", node.Name, config.DidYouMean(node.Name, names))}
	}
	at, summary := node.Range(), "Error in function call"
	if argument, ok := errors.AsType[function.ArgError](err); ok && argument.Index < len(node.Args) {
		at, summary = node.Args[argument.Index].Range(), "Invalid function argument"
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; a file must exist before planning starts", err)
	}
	fault := model.Error(at, summary, "%s(): %s.", node.Name[strings.LastIndex(node.Name, " ")+1:], strings.TrimSuffix(err.Error(), "."))
	if strings.HasPrefix(node.Name, WrapperPrefix) { // The wrapper tells its own errors by this.
		fault.Extra = err
	}
	return hcl.Diagnostics{fault}
}

// try evaluates each argument once. An unknown result may still fail during apply, so nothing can be said of it.
func (r *run) try(node *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	last := "It needs at least one."
	for i, argument := range node.Args {
		value, succeeds, diags := r.guard(argument, ctx)
		r.chargeSort(ctx, value)
		switch {
		case diags.HasErrors():
			last = fmt.Sprintf("The last one: %s.", diags[0].Summary)
		case !value.IsWhollyKnown():
			return cty.DynamicVal.WithSameMarks(value), nil
		case succeeds != cty.True:
			rest := *node
			rest.Args = node.Args[i+1:]
			fallback, alsoSucceeds, diags := r.guard(&rest, ctx)
			if diags.HasErrors() {
				r.risk(succeeds)
				return value, nil
			}
			r.risk(term.If(succeeds, cty.True, alsoSucceeds))
			return term.If(succeeds, value, fallback), nil
		default:
			return value, nil
		}
	}
	return cty.DynamicVal, hcl.Diagnostics{model.Error(node.Range(), "Error in function call", "No argument of try() succeeded. %s", last)}
}

func (r *run) attempt(expression config.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	r.guarded++
	defer func() { r.guarded-- }()
	return r.eval(expression, ctx)
}

func (r *run) can(argument config.Expression, ctx *hcl.EvalContext) cty.Value {
	value, succeeds, diags := r.guard(argument, ctx)
	switch {
	case diags.HasErrors():
		return cty.False
	case !value.IsWhollyKnown():
		return cty.UnknownVal(cty.Bool)
	}
	return succeeds
}

func (r *run) convert(node *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	value, diags := r.eval(node.Args[0], ctx)
	want, defaults, more := config.TypeConstraint(node.Args[1])
	if diags = append(diags, more...); diags.HasErrors() {
		return cty.DynamicVal, diags
	}
	value, marks := value.UnmarkDeep()
	converted, err := convertTo(value, want, defaults)
	if err != nil {
		return cty.DynamicVal, r.callFault(node, err)
	}
	return converted.WithMarks(marks), nil
}
