package funcs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planwalk/internal/panics"
	"planwalk/model"
)

// builtin is a function with what makes it quick and safe to call.
type builtin struct {
	plain function.Function
	// fast answers the common cases without plain's walk of whole arguments, or returns false.
	fast func(args []cty.Value) (cty.Value, bool)
	// guard refuses arguments that plain would take, chiefly for a result past a limit. It sees them unmarked,
	// and only if those before the variadic ones are known and not null.
	guard func(args []cty.Value) error
	// adapt rewrites the converted arguments, in place, into ones that plain can take.
	adapt    func(args []cty.Value) error
	tofuOnly bool
}

var errNotComputable = errors.New("the result is not defined for these arguments")

func (b builtin) checkCount(given int) error {
	params := b.plain.Params()
	switch {
	case given < len(params):
		return fmt.Errorf("not enough arguments: no value for %q", params[given].Name)
	case given > len(params) && b.plain.VarParam() == nil:
		return function.NewArgErrorf(len(params), "too many arguments: the function takes %d", len(params))
	}
	return nil
}

func (b builtin) call(given []cty.Value) (result cty.Value, err error) {
	defer func() {
		// cty reports some bad operands, such as those that make a NaN, only by panicking.
		if _, panicked := errors.AsType[function.PanicError](err); panics.Expected(recover()) || panicked {
			result, err = afterPanic(given)
		}
	}()
	args, err := b.convertArguments(given)
	if err != nil {
		return cty.NilVal, err
	}
	if b.fast != nil {
		if result, ok := b.fast(args); ok {
			return result, nil
		}
	}
	if err := b.prepare(args); err != nil {
		return cty.NilVal, err
	}
	if result, err = b.plain.Call(args); err != nil {
		return cty.NilVal, err
	}
	return result, checkSize(result)
}

func (b builtin) convertArguments(given []cty.Value) ([]cty.Value, error) {
	params, rest := b.plain.Params(), b.plain.VarParam()
	args := make([]cty.Value, len(given))
	for i, arg := range given {
		param := rest
		if i < len(params) {
			param = &params[i]
		}
		var err error
		if args[i], err = convertLoosely(arg, param.Type); err != nil {
			return nil, badArgument(i, err)
		}
	}
	return args, nil
}

func (b builtin) prepare(args []cty.Value) error {
	if err := checkSize(args...); err != nil {
		return err
	}
	if b.adapt != nil {
		if err := b.adapt(args); err != nil {
			return err
		}
	}
	if b.guard == nil {
		return nil
	}
	bare := make([]cty.Value, len(args))
	for i, arg := range args {
		bare[i], _ = arg.UnmarkDeep()
	}
	if !every(bare[:len(b.plain.Params())], present) {
		return nil
	}
	return b.guard(bare)
}

// present reports whether a value is known and not null.
func present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

func afterPanic(args []cty.Value) (cty.Value, error) {
	if checkSize(args...) == nil && !cty.TupleVal(args).IsWhollyKnown() {
		return unknownFrom(args), nil
	}
	return cty.NilVal, errNotComputable
}

// unknownFrom is an unknown result that is as secret as its arguments.
func unknownFrom(args []cty.Value) cty.Value {
	if maybeSecret(args) {
		return cty.DynamicVal.Mark(model.Sensitive)
	}
	return cty.DynamicVal
}

// maybeSecret counts arguments that are too large to search as secret.
func maybeSecret(args []cty.Value) bool {
	return checkSize(args...) != nil || slices.ContainsFunc(args, cty.Value.ContainsMarked)
}

// badArgument blames an argument. A limit is left bare, since an ArgError hides what it wraps.
func badArgument(index int, err error) error {
	if isLimit(err) {
		return err
	}
	return function.NewArgError(index, err)
}

func isLimit(err error) bool {
	_, ok := errors.AsType[*model.LimitError](err)
	return ok
}

// withoutSecrets keeps an error's kind but drops its words if they might quote a secret.
func withoutSecrets(err error, args []cty.Value) error {
	const hidden = "details are hidden because an argument is sensitive"
	limit, pastLimit := errors.AsType[*model.LimitError](err)
	if pastLimit && err.Error() == limit.Error() || !maybeSecret(args) {
		return err
	}
	if pastLimit {
		return limit
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w (%s)", fs.ErrNotExist, hidden)
	}
	if argError, ok := errors.AsType[function.ArgError](err); ok {
		return function.NewArgErrorf(argError.Index, "unsuitable value (%s)", hidden)
	}
	return fmt.Errorf("the call failed (%s)", hidden)
}

type params = []function.Parameter

func param(name string, t cty.Type) function.Parameter {
	return function.Parameter{Name: name, Type: t}
}

// anything is a parameter that is handed over as it is, be it null, unknown or marked.
func anything(name string) function.Parameter {
	return function.Parameter{
		Name: name, Type: cty.DynamicPseudoType,
		AllowNull: true, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true,
	}
}

type body func(args []cty.Value) (cty.Value, error)

// define makes a function. rest, if not nil, takes any further arguments.
func define(fixed params, rest *function.Parameter, returns cty.Type, run body) function.Function {
	spec := &function.Spec{
		Params: fixed, VarParam: rest, Type: function.StaticReturnType(returns),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return run(args) },
	}
	if returns != cty.DynamicPseudoType {
		spec.RefineResult = (*cty.RefinementBuilder).NotNull
	}
	return function.New(spec)
}

// fromStrings makes a function whose parameters are all strings.
func fromStrings(returns cty.Type, run func(args []string) (cty.Value, error), names ...string) function.Function {
	fixed := make(params, len(names))
	for i, name := range names {
		fixed[i] = param(name, cty.String)
	}
	return define(fixed, nil, returns, func(args []cty.Value) (cty.Value, error) {
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = arg.AsString()
		}
		return run(texts)
	})
}

// stringToString makes a function of one string.
func stringToString(name string, run func(string) (string, error)) function.Function {
	return fromStrings(cty.String, func(args []string) (cty.Value, error) {
		text, err := run(args[0])
		if err != nil {
			return cty.NilVal, badArgument(0, err)
		}
		return cty.StringVal(text), nil
	}, name)
}

func infallible(run func(string) string) func(string) (string, error) {
	return func(s string) (string, error) { return run(s), nil }
}
