package funcs

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planwalk/model"
)

// valueFunctions are about a value's type, marks or presence.
func valueFunctions() catalog {
	later := builtin{plain: define(nil, nil, cty.String, func([]cty.Value) (cty.Value, error) {
		return cty.UnknownVal(cty.String), nil
	})}
	coalesced := anything("vals")
	coalesced.AllowMarked = false
	return catalog{
		"coalesce":        {plain: define(nil, &coalesced, cty.DynamicPseudoType, coalesce)},
		"ephemeralasnull": ofAnyValue(func(v cty.Value) cty.Value { return v }), // Nothing here is marked ephemeral.
		"nonsensitive":    ofAnyValue(unmarked),
		"plantimestamp":   later,
		"sensitive":       ofAnyValue(func(v cty.Value) cty.Value { return v.Mark(model.Sensitive) }),
		"timestamp":       later,
		"tobool":          conversionTo(cty.Bool),
		"tolist":          conversionTo(cty.List(cty.DynamicPseudoType)),
		"tomap":           conversionTo(cty.Map(cty.DynamicPseudoType)),
		"tonumber":        conversionTo(cty.Number),
		"toset":           conversionTo(cty.Set(cty.DynamicPseudoType)),
		"tostring":        conversionTo(cty.String),
		"uuid":            later,
	}
}

// direct makes a builtin whose body takes any argument itself, so that it can be tried without function.Call.
func direct(fixed params, rest *function.Parameter, run body) builtin {
	return builtin{
		plain: define(fixed, rest, cty.DynamicPseudoType, run),
		fast: func(args []cty.Value) (cty.Value, bool) {
			result, err := run(args)
			return result, err == nil
		},
	}
}

func ofAnyValue(run func(cty.Value) cty.Value) builtin {
	return direct(params{anything("value")}, nil, func(args []cty.Value) (cty.Value, error) { return run(args[0]), nil })
}

func unmarked(v cty.Value) cty.Value {
	v, _ = v.Unmark()
	return v
}

// isSensitive cannot tell for an unknown value, except that Terraform trusts a mark that is already there.
func isSensitive(engine model.Engine) builtin {
	return ofAnyValue(func(v cty.Value) cty.Value {
		if !v.IsKnown() && (!v.IsMarked() || engine == model.Tofu) {
			return cty.UnknownVal(cty.Bool)
		}
		return cty.BoolVal(v.IsMarked())
	})
}

func conversionTo(want cty.Type) builtin {
	return direct(params{anything("v")}, nil, func(args []cty.Value) (cty.Value, error) {
		result, err := convertLoosely(args[0], want)
		if err != nil {
			what := args[0].Type().FriendlyName()
			if text := unmarked(args[0]); present(text) && text.Type() == cty.String {
				what = fmt.Sprintf("%.80q", text.AsString())
			}
			return cty.NilVal, badArgument(0, fmt.Errorf("cannot convert %s to %s: %w", what, want.FriendlyNameForConstraint(), err))
		}
		return result, nil
	})
}

func coalesce(args []cty.Value) (cty.Value, error) {
	if len(args) == 0 {
		return cty.NilVal, errors.New("at least one argument is required")
	}
	unified, ok := unifyValues(args)
	if !ok {
		return cty.NilVal, errors.New("all arguments must have the same type")
	}
	for _, v := range unified {
		if !v.IsKnown() {
			return cty.UnknownVal(v.Type()).RefineNotNull(), nil
		}
		if !v.IsNull() && !v.RawEquals(cty.StringVal("")) {
			return v, nil
		}
	}
	return cty.NilVal, errors.New("every argument is null or an empty string")
}
