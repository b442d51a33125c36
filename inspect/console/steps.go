package console

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
)

// maxSteps is how many steps an answer keeps from within loops.
const maxSteps = 200

// Step is one part of an expression, as it was worked out once.
type Step struct {
	// Text is the part, and Before and After are the rest of the expression.
	Before, Text, After string
	// Loop spells the variables of the loops around it: `i = 0, zone = "a"`.
	Loop   string
	Value  cty.Value
	Failed bool

	at    hcl.Range
	names []string
	bound []cty.Value
}

func (s *Step) present(in *stack.Stack, source string) {
	const widestBinding = 30
	s.Before, s.Text, s.After = in.Text(source[:s.at.Start.Byte]), in.Text(source[s.at.Start.Byte:s.at.End.Byte]), in.Text(source[s.at.End.Byte:])
	s.Value = in.Secrets.Mask(s.Value)
	var bindings []string
	for i, name := range s.names {
		bindings = append(bindings, in.Text(name)+" = "+display.Short(in.Secrets.Mask(s.bound[i]), widestBinding))
	}
	s.Loop = strings.Join(bindings, ", ")
}

// recorder turns the nodes of one evaluation into steps.
type recorder struct {
	answer *Answer
	// parents maps a condition, and the collection of a loop, to the node that it belongs to.
	parents map[config.Expression]config.Expression
	// untaken holds the arm that each conditional leaves out, and secret the loops over a secret, whose items lose its mark.
	untaken map[config.Expression]hcl.Range
	secret  map[config.Expression]bool
	// tried holds the filters that are about to be checked before their loop starts.
	tried map[config.Expression]bool
	// unshown are the parts of splats that stand for each item.
	unshown []hcl.Range
}

func newRecorder(expression config.Expression, answer *Answer) *recorder {
	r := &recorder{
		answer: answer, parents: map[config.Expression]config.Expression{}, untaken: map[config.Expression]hcl.Range{},
		secret: map[config.Expression]bool{}, tried: map[config.Expression]bool{},
	}
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.ConditionalExpr:
			r.parents[node.Condition] = node
		case *hclsyntax.ForExpr:
			r.parents[node.CollExpr] = node
		case *hclsyntax.SplatExpr:
			r.unshown = append(r.unshown, hcl.RangeBetween(node.MarkerRange, node.Range()))
		}
		return nil
	})
	return r
}

func (r *recorder) see(seen eval.Seen) {
	delete(r.untaken, seen.Node)
	delete(r.secret, seen.Node)
	if r.tried[seen.Node] {
		delete(r.tried, seen.Node)
	} else {
		r.record(seen)
	}
	switch parent := r.parents[seen.Node].(type) {
	case *hclsyntax.ForExpr:
		if seen.Value.IsMarked() {
			r.secret[parent] = true
		}
		if parent.CondExpr != nil { // hcl tries a filter once with unknowns, to check its type.
			r.untaken[parent.CondExpr], r.tried[parent.CondExpr] = parent.CondExpr.Range(), true
		}
	case *hclsyntax.ConditionalExpr:
		if seen.Value.RawEquals(cty.True) {
			r.untaken[parent] = parent.FalseResult.Range()
		} else if seen.Value.RawEquals(cty.False) {
			r.untaken[parent] = parent.TrueResult.Range()
		}
	}
}

func (r *recorder) record(seen eval.Seen) {
	step := Step{Value: seen.Value, Failed: seen.Failed, at: seen.Node.Range()}
	holds := func(outer hcl.Range) bool {
		return outer.Start.Byte <= step.at.Start.Byte && step.at.End.Byte <= outer.End.Byte
	}
	// How often a loop over a secret goes round, and with what, would give it away.
	if len(r.secret) > 0 || slices.ContainsFunc(r.unshown, holds) {
		return
	}
	for _, arm := range r.untaken {
		if holds(arm) {
			return
		}
	}
	for names := seen.Names; names != nil; names = names.Parent() {
		for name, value := range config.ByName(names.Variables) {
			step.names, step.bound = append(step.names, name), append(step.bound, value)
		}
	}
	switch {
	case isPlain(seen.Node, step.names):
	case step.names != nil && len(r.answer.Steps) >= maxSteps:
		r.answer.Omitted++
	default:
		r.answer.Steps = append(r.answer.Steps, step)
	}
}

// isPlain reports whether a node says its own value, or only hands on that of another.
func isPlain(node config.Expression, loopNames []string) bool {
	switch node := node.(type) {
	case *hclsyntax.LiteralValueExpr, *hclsyntax.ParenthesesExpr, *hclsyntax.ObjectConsKeyExpr, *hclsyntax.TemplateWrapExpr, *hclsyntax.AnonSymbolExpr:
		return true
	case *hclsyntax.TemplateExpr:
		return node.IsStringLiteral()
	case *hclsyntax.ScopeTraversalExpr:
		return len(node.Traversal) == 1 && slices.Contains(loopNames, node.Traversal.RootName())
	case *hclsyntax.TupleConsExpr:
		return !slices.ContainsFunc(node.Exprs, func(item config.Expression) bool { return !isPlain(item, nil) })
	}
	return false
}

// Outcome spells what a step gave, within a width.
func (a *Answer) Outcome(step Step, width int) string {
	if step.Failed {
		return "fails"
	}
	return a.Spelling().Short(step.Value, width)
}
