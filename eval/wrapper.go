package eval

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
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
			return s.outside(term.Term{Source: term.Stack, Name: name, Args: []cty.Value{cty.StringVal(wrapper.Dependencies[name].Dir)}}, name+" is not known")
		}
		return s.withMocks(h, wrapper.Dependencies[name])
	})
}

// withMocks gives the outputs of a dependency, and the mocks where the wrapper fills them in. One that only a plan gets is unknown.
func (s *Snapshot) withMocks(h *Handover, dependency config.Dependency) Result {
	received, depth := s.Received(h, nil, nil), dependency.MockDepth
	if len(h.Outputs) == 0 {
		depth = 1
	}
	if dependency.Mocks == nil || depth == 0 || !received.Value.IsKnown() || term.Of(received.Value) != nil {
		return received
	}
	mocks := s.RootModule.Scope.Evaluate(dependency.Mocks)
	if !mocks.Value.IsKnown() || term.Of(mocks.Value) != nil {
		return mocks
	}
	filled := *h
	filled.Outputs = maps.Clone(h.Outputs)
	missing := map[string]Result{}
	for name, mock := range AttributesOf(mocks.Value) {
		doubt, stand := mocks.Doubt, func(mock cty.Value) cty.Value { return mock }
		if !dependency.MocksApply {
			doubt = UnknownBecause("only a mock supplies all of the output %s of %s, and an apply does not get that", name, h.Stack).Doubt
			stand = func(cty.Value) cty.Value { return cty.DynamicVal }
		}
		if output, has := h.Outputs[name]; !has {
			missing[name] = Result{stand(mock), doubt}
		} else if value := filledIn(output.Value, mock, depth-1, stand); !value.RawEquals(output.Value) {
			output.Result = Result{value, output.Doubt.Or(doubt)}
			filled.Outputs[name] = output
		}
	}
	return s.Received(&filled, missing, nil)
}

// filledIn gives a map the keys that only its mock has, so many levels deep.
func filledIn(value, mock cty.Value, depth int, stand func(cty.Value) cty.Value) cty.Value {
	if depth == 0 || !model.HasElements(value) || !model.IsMapping(value.Type()) || !model.HasElements(mock) || !model.IsMapping(mock.Type()) {
		return value
	}
	attributes := AttributesOf(value)
	for name, inner := range AttributesOf(mock) {
		if own, has := attributes[name]; has {
			attributes[name] = filledIn(own, inner, depth-1, stand)
		} else {
			attributes[name] = stand(inner)
		}
	}
	return cty.ObjectVal(attributes)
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
	name = strings.TrimPrefix(name, WrapperPrefix)
	leaf := term.Term{Source: term.Environment, Name: name + "()", Args: args}
	if slices.ContainsFunc(args, term.In) {
		return leaf.Value(), nil
	}
	if variable, isUnset := r.unsetEnvironment(name, args); isUnset {
		return variable, nil
	}
	value, err := r.In.Config.Wrapper().Functions(name, args)
	if unknowable, ok := errors.AsType[Unknowable](err); ok && (!unknowable.Fails || r.guarded == 0) {
		if leaf.Type = value.Type(); r.In.Compares() {
			return leaf.Value().WithSameMarks(value), nil
		}
		r.doubt = r.doubt.Or(Doubt{Reason: unknowable.Reason})
		return value, nil
	}
	return value, err
}

// unsetEnvironment is the term for get_env of a variable that is not set here. Whoever applies may well set it, so its default is only one of its values.
func (r *run) unsetEnvironment(function string, args []cty.Value) (cty.Value, bool) {
	if !r.In.Compares() || !strings.HasSuffix(function, " get_env") || len(args) == 0 || args[0].IsMarked() {
		return cty.NilVal, false
	}
	_, err := r.In.Config.Wrapper().Functions(function, args[:1])
	leaf := term.Term{Source: term.Environment, Name: "$" + textOf(args[0]), Block: textOf(args[0]), Type: cty.String, Sure: term.NotNull, Args: args[1:]}
	_, isUnset := errors.AsType[Unknowable](err)
	return leaf.Value(), isUnset
}

// passed is the expression through which a wrapper gives a root variable its value, or nil.
func (s *Snapshot) passed(name string) config.Expression {
	if value := s.assignments[name].Value; s.Config.Wrapper().Passes(value) {
		return value
	}
	return nil
}

// throughEnvironment is what a variable makes of a value that reaches it as text: a string as it is, and all else as JSON.
//
//	variable "a" {}                      given ["x"], is the string `["x"]`
//	variable "a" { type = map(string) }  given the string `{"k": "v"}`, is a map
//	variable "a" { type = any }          given a set, is a tuple, and given the string `x`, is a fault
//
// A null goes through a file instead, and so stays one whatever the default.
func (m *Module) throughEnvironment(variable *config.Variable, passed config.Expression) Result {
	if condition := m.Config.Wrapper().Passed[passed].If; condition != nil {
		if holds, _ := m.Scope.Value(condition).Unmark(); holds.RawEquals(cty.False) {
			return Result{}
		}
	}
	given := m.Scope.Evaluate(passed)
	value, marks := given.Value.Unmark()
	switch takesText := variable.Type.IsPrimitiveType() || !variable.Typed; {
	case value.IsNull() || !value.IsKnown() || term.Of(value) != nil:
	case takesText && value.Type() != cty.String:
		if encoded, err := m.Functions.Call("jsonencode", []cty.Value{given.Value}); err == nil {
			if text, known := model.TextOf(encoded); known { // Terragrunt escapes it for a parser that this variable does not have.
				encoded = cty.StringVal(strings.ReplaceAll(strings.ReplaceAll(text, "$${", "${"), "${", "$${")).WithSameMarks(encoded)
			}
			given.Value = encoded
		}
	case !takesText && value.Type() == cty.String:
		if parsed, diags := config.ParseExpression([]byte(value.AsString()), "", hcl.InitialPos); !diags.HasErrors() && len(config.References(parsed)) == 0 {
			given.Value = m.Scope.Value(parsed).WithMarks(marks)
		} else if variable.Type == cty.DynamicPseudoType && !term.In(value) {
			m.Report(model.Error(passed.Range(), "Invalid value for input variable",
				"var.%s has type any, so the engine reads this string as HCL, which it is not. Give the variable type string, or pass jsonencode(…).", variable.Name))
		}
	case variable.Type.HasDynamicTypes():
		given.Value = asWritten(given.Value)
	}
	return given
}

// asWritten is a value as brackets and braces give it, with tuples for its lists and sets, and objects for its maps.
func asWritten(marked cty.Value) cty.Value {
	value, marks := marked.Unmark()
	switch {
	case !model.HasElements(value) || value.Type().IsSetType() && !value.IsWhollyKnown():
		return marked
	case model.IsMapping(value.Type()):
		attributes := AttributesOf(value)
		for name, attribute := range attributes {
			attributes[name] = asWritten(attribute)
		}
		return cty.ObjectVal(attributes).WithMarks(marks)
	}
	elements := value.AsValueSlice()
	for i, element := range elements {
		elements[i] = asWritten(element)
	}
	return cty.TupleVal(elements).WithMarks(marks)
}

// inTemplateFolder resolves the name that a function is given within a wrapper's template. Such a name starts from the
// wrapper's file, and not from the root module.
func (r *run) inTemplateFolder(function string, args []cty.Value) {
	if r.templateFolder == "" || len(args) == 0 || !funcs.TakesPath(function) {
		return
	}
	if name, known := model.TextOf(args[0]); known && !path.IsAbs(name) && !filepath.IsAbs(name) && !strings.HasPrefix(name, "~") {
		args[0] = cty.StringVal(path.Join(r.templateFolder, name)).WithSameMarks(args[0])
	}
}
