// Package console evaluates expressions that the user types, as if they stood in a module or an instance of a stack.
package console

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// MaxBytes is the longest expression.
const MaxBytes = 64 << 10

// ErrLength says that an expression is longer.
var ErrLength = &model.LimitError{Limit: "64 KiB in one expression"}

// Console evaluates in one place of a stack.
type Console struct {
	Stack *stack.Stack
	// In is a module instance, or a resource instance, whose count, each and self can then be read.
	In model.Target
}

// Answer is what became of an expression. All of it is fit to show.
type Answer struct {
	Source string
	Value  cty.Value
	Type   string
	// Doubt says what planwalk lacks, where Terraform would know more.
	Doubt string
	// Steps are its parts in the order in which they were worked out, and Omitted counts those past the limit.
	Steps   []Step
	Omitted int
	Err     error
	// IsType says that the value is the name of a type, from type(…).
	IsType bool
}

// Lines spells the value, on one line or over as many as it needs.
func (a *Answer) Lines(oneLine bool) []string {
	if a.IsType {
		return []string{a.Type}
	}
	if oneLine {
		return []string{a.Spelling().Value(a.Value)}
	}
	return a.Spelling().Lines(a.Value)
}

// Spelling is for the value and for those of its steps.
func (a *Answer) Spelling() display.Spelling { return display.SpellingOf(a.Doubt != "") }

// place is where names are looked up.
type place struct {
	*eval.Scope
	repetition config.Repetition
	hasSelf    bool
}

func (c Console) place(snapshot *eval.Snapshot) (place, error) {
	if c.In.IsModule {
		if scope := snapshot.ModuleScope(c.In.Module); scope != nil {
			return place{Scope: scope}, nil
		}
	} else if scope := snapshot.InstanceScope(c.In.Instance); scope != nil {
		block := snapshot.Config.Resource(c.In.Resource)
		return place{scope.WithSelf(scope.Object(block)), block.Repetition, true}, nil
	}
	return place{}, fmt.Errorf("there is no instance %s. One of a block with count or for_each needs its key, as in a.b[0]", c.Name())
}

// Name spells where it evaluates.
func (c Console) Name() string {
	switch {
	case !c.In.IsModule:
		return display.Safe(c.Stack.Address(c.In.Instance))
	case c.In.Module.IsRoot():
		return "the root module"
	}
	return display.Safe(c.Stack.Module(c.In.Module).String())
}

// Check reports whether there is such a place.
func (c Console) Check() (err error) {
	c.Stack.Evaluate(func(snapshot *eval.Snapshot) { _, err = c.place(snapshot) })
	return err
}

// Nearest is the console for a place or, where that is no one instance, for the innermost module around it that is.
func Nearest(s *stack.Stack, to model.Target) Console {
	c := Console{s, to}
	for module := to.Module; c.Check() != nil && c.In != model.ModuleTarget(model.Root); {
		if c.In.IsModule {
			module = module.Parent()
		}
		c.In = model.ModuleTarget(module)
	}
	return c
}

// Evaluate works an expression out. As in Terraform's console, type(…) around all of it gives its type.
func (c Console) Evaluate(source string) *Answer {
	answer := &Answer{Value: cty.DynamicVal}
	// What the expression itself makes sensitive is hidden by its mark, and is not searched for elsewhere.
	own := c.Stack.Secrets.Scratch()
	c.Stack.Evaluate(func(snapshot *eval.Snapshot) { answer.Err = c.evaluate(snapshot, source, own, answer) })
	answer.Source, answer.Value, answer.Doubt = c.Stack.Text(source), c.Stack.Secrets.Mask(answer.Value), c.Stack.Text(answer.Doubt)
	answer.Type = c.typeOf(answer.Value)
	for i := range answer.Steps {
		answer.Steps[i].present(c.Stack, source)
	}
	if answer.Err != nil {
		answer.Err = errors.New(c.Stack.Text(answer.Err.Error()))
	}
	return answer
}

// typeOf leaves the attributes of an object with a secret out, since their names may be secrets too.
func (c Console) typeOf(value cty.Value) string {
	if kind := value.Type(); value.IsMarked() && !kind.IsPrimitiveType() {
		name, _, _ := strings.Cut(kind.FriendlyName(), " ")
		return name
	}
	return c.Stack.Text(display.Type(value.Type(), !value.ContainsMarked()))
}

func (c Console) evaluate(snapshot *eval.Snapshot, source string, own *secret.Set, answer *Answer) error {
	if len(source) > MaxBytes {
		return ErrLength
	}
	at, err := c.place(snapshot)
	if err != nil {
		return err
	}
	expression, faults := config.ParseExpression([]byte(source), "the expression", hcl.InitialPos)
	if faults.HasErrors() {
		return firstError(faults)
	}
	if call, isCall := expression.(*hclsyntax.FunctionCallExpr); isCall && call.Name == "type" && len(call.Args) == 1 {
		expression, answer.IsType = call.Args[0], true
	}
	for _, ref := range config.References(expression) {
		// Plan JSON leaves out locals, so their absence proves nothing.
		if summary, detail := snapshot.Config.FaultOf(ref, snapshot.Config.Module(c.In.Module), at.repetition, at.hasSelf); summary != "" && (!snapshot.Config.Sketch || ref.Kind != config.ToLocal) {
			return fmt.Errorf("%s: %s", summary, detail)
		}
	}
	steps := newRecorder(expression, answer)
	result, faults, err := at.Observe(expression, source, own, steps.see)
	if err != nil {
		answer.Steps = nil
		return err
	}
	if answer.Value = result.Value; result.Doubt.Hard || !result.Value.IsWhollyKnown() {
		answer.Doubt = result.Doubt.Reason
	}
	return firstError(faults)
}

func firstError(faults hcl.Diagnostics) error {
	for _, fault := range faults {
		if fault.Severity == hcl.DiagError {
			return fmt.Errorf("%s: %s", fault.Summary, strings.Join(strings.Fields(fault.Detail), " "))
		}
	}
	return nil
}
