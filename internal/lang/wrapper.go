package lang

import (
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
)

// WrapperPrefix starts the name of a function that a wrapper supplies. No user can write it.
const WrapperPrefix = "wrapper "

// Unknowable is the error of a wrapper's function that planwalk does not run. The call is then unknown, for that reason.
type Unknowable struct {
	Reason string
	// Fails says that the wrapper would fail here, which try and can catch. Anywhere else, a real run is given what this one lacks.
	Fails bool
}

func (u Unknowable) Error() string { return u.Reason }

// wrapperName gives the value of one of a wrapper's names.
func (s *Snapshot) wrapperName(name string) Result {
	wrapper := s.Config.Wrapper()
	return s.wrapped.Get(name, cyclic, func() Result {
		if wrapper == nil {
			return UnknownBecause("%s has no value here", name)
		}
		if expression := wrapper.Define(name); expression != nil {
			return s.RootModule.Scope.Evaluate(expression)
		}
		h := s.dependency(name)
		if h == nil {
			return UnknownBecause("%s is not known", name)
		}
		mocked := map[string]Result{}
		for _, output := range wrapper.Dependencies[name].Mocked {
			mocked[output] = UnknownBecause("%s has no output %s, and a mock is not a real one", h.Stack, output)
		}
		return s.Received(h, mocked, nil)
	})
}

func (s *Snapshot) dependency(name string) *Handover {
	if s.Upstream == nil || s.mode == Validating || s.Config.Wrapper() == nil || s.Config.Wrapper().Dependencies[name].Dir == "" {
		return nil
	}
	return s.Upstream.Unit(s.when(), s.Config.Wrapper().Dependencies[name].Dir)
}

func (r *run) wrapperCall(name string, args []cty.Value) (cty.Value, error) {
	if r.In.Config.Wrapper() == nil { // The call comes from another version.
		return cty.DynamicVal, funcs.ErrNoSuchFunction
	}
	value, err := r.In.Config.Wrapper().Functions(strings.TrimPrefix(name, WrapperPrefix), args)
	if unknowable, ok := errors.AsType[Unknowable](err); ok && (!unknowable.Fails || r.guarded == 0) {
		r.doubt = r.doubt.Or(Doubt{Reason: unknowable.Reason})
		return value, nil
	}
	return value, err
}

// passed is the expression through which a wrapper gives a root variable its value, or nil.
func (s *Snapshot) passed(name string) config.Expression {
	if wrapper, value := s.Config.Wrapper(), s.assignments[name].Value; wrapper != nil && wrapper.Passed[value] {
		return value
	}
	return nil
}

// throughEnvironment is what a variable makes of a value that reaches it as text: a string as it is, and all else as JSON.
//
//	variable "a" {}                      given ["x"], is the string `["x"]`
//	variable "a" { type = map(string) }  given the string `{"k": "v"}`, is a map
//	                                     given null, has its default
func (m *Module) throughEnvironment(variable *config.Variable, given Result) Result {
	value, marks := given.Value.Unmark()
	switch takesText := variable.Type.IsPrimitiveType() || !variable.Typed; {
	case value.IsNull():
		return Result{}
	case !value.IsKnown():
	case takesText && value.Type() != cty.String:
		if text, err := m.Functions.Call("jsonencode", []cty.Value{given.Value}); err == nil {
			given.Value = text
		}
	case !takesText && value.Type() == cty.String:
		if parsed, diags := config.ParseExpression([]byte(value.AsString()), "", hcl.InitialPos); !diags.HasErrors() && len(config.References(parsed)) == 0 {
			given.Value = m.Scope.Value(parsed).WithMarks(marks)
		}
	}
	return given
}
