package funcs

import (
	"math/big"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planwalk/model"
)

// typeNullLists lets coalescelist skip a null that has lost its list type.
func typeNullLists(args []cty.Value) error {
	for i, arg := range args {
		if arg.IsNull() && arg.Type() == cty.DynamicPseudoType {
			args[i] = cty.NullVal(cty.List(cty.DynamicPseudoType)).WithSameMarks(arg)
		}
	}
	return nil
}

// refuseNullValue holds contains to Terraform's rule: unlike cty, it does not search for a null.
func refuseNullValue(args []cty.Value) error {
	if args[1].IsNull() {
		return nullArgument(1)
	}
	return nil
}

// requireInteger holds signum to Terraform's rule: unlike cty, it takes no fraction.
func requireInteger(args []cty.Value) error {
	if _, accuracy := args[0].AsBigFloat().Int64(); accuracy != big.Exact {
		return function.NewArgErrorf(0, "a whole number that fits in 64 bits is required")
	}
	return nil
}

// exposeUnknownLists keeps flatten from taking a marked unknown, which may be a list, for one element.
func exposeUnknownLists(args []cty.Value) error {
	var hidesList func(v cty.Value) bool
	hidesList = func(v cty.Value) bool {
		if presentAnd(v, model.IsSequence) {
			return slices.ContainsFunc(unmarked(v).AsValueSlice(), hidesList)
		}
		return v.IsMarked() && !v.IsKnown() && v.Type() == cty.DynamicPseudoType
	}
	if hidesList(args[0]) {
		args[0] = cty.UnknownVal(cty.List(cty.DynamicPseudoType)).Mark(model.Sensitive)
	}
	return nil
}

// tuplesToLists spares setproduct its own unification, which is quadratic and trips on dynamic parts.
func tuplesToLists(args []cty.Value) error {
	for i, arg := range args {
		if !presentAnd(arg, cty.Type.IsTupleType) {
			continue
		}
		var err error
		if args[i], err = convertLoosely(arg, cty.List(cty.DynamicPseudoType)); err != nil {
			return badArgument(i, err)
		}
	}
	return nil
}

// unifySets gives sets one element type where theirs differ through dynamic parts.
func unifySets(args []cty.Value) error {
	if slices.ContainsFunc(args, func(v cty.Value) bool { return v.Type().HasDynamicTypes() }) {
		if unified, ok := unifyValues(args); ok {
			copy(args, unified)
		}
	}
	return nil
}
