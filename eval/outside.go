package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// This file makes the leaves: the values that come from outside the configuration.

// Compares reports whether the evaluation is one of two that are held against each other with no state. Only then does a value from
// outside get a term. A real state has the old values themselves, so there it is unknown, with a doubt.
func (s *Snapshot) Compares() bool { return s.mode == Imagining || s.mode == AfterImagining }

// Surroundings is what an Objects can tell besides, when it predicts.
type Surroundings interface {
	// AbsentModule stands for the outputs of one instance of a module that is not at hand.
	AbsentModule(call *config.Call, instance *Scope) cty.Value
	// EditUnder tells of an edited file whose name starts and ends as given, and EditBehind of one that may alter a file which is not
	// at hand. Each gives "" if there is none.
	EditUnder(start, end string) string
	EditBehind(name string) string
}

// outside is a leaf if the evaluation compares, and otherwise unknown for the reason given.
func (s *Snapshot) outside(leaf term.Term, reason string) Result {
	if s.Compares() {
		return Result{Value: leaf.Value()}
	}
	return Result{cty.DynamicVal, Doubt{Reason: reason}}
}

const defaultWorkspace = "default"

func (s *Snapshot) workspace() Result {
	switch {
	case s.Workspace != "":
		return Result{Value: cty.StringVal(s.Workspace)}
	case s.Compares():
		return Result{Value: term.Term{Source: term.Workspace, Name: "the workspace", Type: cty.String, Sure: term.NotEmpty, Never: s.NotWorkspaces}.Value()}
	case s.AnyWorkspace || slices.Contains(s.NotWorkspaces, defaultWorkspace):
		return Result{cty.UnknownVal(cty.String).RefineNotNull(), Doubt{Reason: "the workspace is not known"}}
	}
	return Result{Value: cty.StringVal(defaultWorkspace)}
}

// absentCall is the value of a module block whose source is not at hand.
func (m *Module) absentCall(call *config.Call) Result {
	around, predicts := m.objects.(Surroundings)
	if !predicts || !m.Compares() {
		return UnknownBecause("%s is %s", m.Address.Child(call.Name, model.NoKey), call.Missing)
	}
	return m.wholeCalls.Get(call.Name, cyclic, func() Result {
		expansion := m.ExpandCall(call)
		return expansion.collect(func(key model.Key) Result { return Result{Value: around.AbsentModule(call, expansion.Scope(key))} })
	})
}

// unreadFile stands for a function of a file that cannot be read, or whose name holds a token. It is as it was unless a file that
// could be the one has been edited.
func (r *run) unreadFile(function string, args []cty.Value) cty.Value {
	name, _ := model.TextOf(args[0])
	start, end := name, ""
	if term.InText(name) {
		var known []string
		for piece, t := range term.Pieces("\x00" + name + "\x00") {
			if t == nil {
				known = append(known, strings.Trim(piece, "\x00"))
			}
		}
		start, end = known[0], known[len(known)-1]
	}
	if function == "fileset" {
		end = ""
	}
	leaf := term.Term{Source: term.File, Name: "a file that is not at hand", Args: append([]cty.Value{cty.StringVal(function)}, args...)}
	edited := ""
	if around, predicts := r.In.objects.(Surroundings); predicts && (term.InText(name) || function == "fileset") {
		edited = around.EditUnder(start, end)
	} else if predicts {
		edited = around.EditBehind(name)
	}
	leaf.Args = append(leaf.Args, cty.StringVal(edited))
	return leaf.Value().WithSameMarks(args...)
}

// unevaluated stands for an expression that fails, or needs what planwalk cannot work out. It is as it was if it is written as it was,
// and all that it reads is. It reports false if something that it reads is known only after apply.
func (r *run) unevaluated(expression config.Expression, diags hcl.Diagnostics) (cty.Value, bool) {
	var written strings.Builder
	for token := range strings.FieldsSeq(r.In.Config.Text(expression.Range())) {
		written.WriteString(token)
	}
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics { // The range of a nested block covers only its heading.
		switch node := node.(type) {
		case *hclsyntax.LiteralValueExpr:
			fmt.Fprintf(&written, " %#v", node.Val)
		case *hclsyntax.FunctionCallExpr:
			written.WriteString(" " + node.Name)
		}
		return nil
	})
	args := []cty.Value{cty.StringVal(written.String())}
	for _, fault := range diags {
		args = append(args, cty.StringVal(fault.Summary))
	}
	for _, ref := range config.References(expression) {
		named, used := r.resolve(ref)
		read := named.Value
		for _, step := range config.PathOf(ref.Rest[used:]) {
			if part := (model.Path{step}).In(read); !part.IsNull() {
				read = part
			}
		}
		if !read.IsKnown() && named.Doubt.IsNone() && r.In.mode != Imagining {
			return cty.NilVal, false
		}
		args = append(args, read)
	}
	for _, name := range r.files {
		digest, _ := r.In.Functions.Call("filesha256", []cty.Value{cty.StringVal(name)})
		args = append(args, digest)
	}
	leaf := term.Term{Source: term.Unevaluated, Name: "an expression that cannot be evaluated", Args: args}
	return leaf.Value(), true
}

// Identified gives each unknown in an object the term for that attribute of a leaf, and lets the object stand for any other that it is
// asked for. Attributes for which leave reports true stay as they are. Either function may be nil.
func Identified(object, leaf cty.Value, describe func(attribute string, part *term.Term), leave func(attribute string) bool) cty.Value {
	attributes := AttributesOf(object)
	for name, value := range attributes {
		switch {
		case name == model.OpenAttribute:
			attributes[name] = leaf
		case leave != nil && leave(name):
		case describe == nil:
			attributes[name] = identified(value, leaf, model.StringKey(name), nil)
		default:
			attributes[name] = identified(value, leaf, model.StringKey(name), func(part *term.Term) { describe(name, part) })
		}
	}
	return cty.ObjectVal(attributes)
}

func identified(value, whole cty.Value, key model.Key, describe func(*term.Term)) cty.Value {
	if model.IsWhollyKnown(value) {
		return value
	}
	plain, marks := value.Unmark()
	part := term.Term{Op: term.Part, Args: []cty.Value{whole, key.Value()}}
	if !plain.IsKnown() {
		if part.Type = plain.Type(); describe != nil {
			describe(&part)
		}
		return part.Value().WithMarks(marks)
	}
	token := part.Value()
	return term.Rebuild(plain, func(key model.Key, element cty.Value) cty.Value { return identified(element, token, key, nil) }).WithMarks(marks)
}
