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
		"ephemeralasnull": ofAnyValue(ephemeralAsNull),
		"nonsensitive":    ofAnyValue(nonsensitive),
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

func nonsensitive(v cty.Value) cty.Value {
	if v.HasMark(model.Unstored) {
		return unmarked(v).Mark(model.Unstored)
	}
	return unmarked(v)
}

func ephemeralAsNull(v cty.Value) cty.Value {
	v, _ = cty.Transform(v, func(_ cty.Path, part cty.Value) (cty.Value, error) {
		switch {
		case !part.HasMark(model.Unstored):
			return part, nil
		case part.HasMark(model.Sensitive):
			return cty.NullVal(part.Type()).Mark(model.Sensitive), nil
		}
		return cty.NullVal(part.Type()), nil
	})
	return v
}

// isSensitive cannot tell for an unknown value, except that Terraform trusts a mark that is already there.
func isSensitive(engine model.Engine) builtin {
	return ofAnyValue(func(v cty.Value) cty.Value {
		if !v.IsKnown() && (!v.HasMark(model.Sensitive) || engine == model.Tofu) {
			return cty.UnknownVal(cty.Bool)
		}
		return cty.BoolVal(v.HasMark(model.Sensitive))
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
	common := unifiedType(args)
	if common == cty.NilType {
		return cty.NilVal, errors.New("all arguments must have the same type")
	}
	for _, given := range args {
		// Only what is reached is converted: coalesce({a = [1], b = "s"}, tomap({})) succeeds, though the map is no such object.
		v, err := Convert(given, common)
		if err != nil {
			return cty.NilVal, errors.New("all arguments must have the same type")
		}
		if !v.IsKnown() {
			return cty.UnknownVal(v.Type()).RefineNotNull(), nil
		}
		if !v.IsNull() && !v.RawEquals(cty.StringVal("")) {
			return v, nil
		}
	}
	return cty.NilVal, errors.New("every argument is null or an empty string")
}
