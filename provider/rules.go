package provider

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

//go:embed rules/*.hcl
var ruleFiles embed.FS

// Rules are the parts of a type's behaviour that turn on values. rules/README.md says what each may read.
// The keys are dotted paths.
type Rules struct {
	// Replaces says whether a change of a field forces replacement, and Ignores whether it is no change at all.
	Replaces, Ignores map[string]Rule
	// Fills gives what an argument that is not written holds once the object exists.
	Fills map[string]Rule
	// MayFill says whether a value that is now written may be what the cloud had filled in, where Fills cannot say what that was.
	MayFill map[string]Rule
	// Drifts says whether a block that is not written may be in the plan straight after an apply.
	Drifts map[string]Rule
	// Plans gives the computed attributes that are known in the plan of a create.
	Plans map[string]Rule
	// Recomputes says whether an update leaves a computed attribute unknown.
	Recomputes map[string]Rule
	// PlainJSON says that an argument's documents have no defaults, so any key counts.
	PlainJSON map[string]Rule
}

// Rule is an expression in a file of rules.
type Rule struct{ expression hcl.Expression }

var rules sync.Map

// RulesOf is never nil, and must not be changed. Only the file of the type that is asked for is parsed.
func RulesOf(typeName string) *Rules {
	known, ok := rules.Load(typeName)
	if !ok {
		known, _ = rules.LoadOrStore(typeName, parseRules(typeName))
	}
	return known.(*Rules)
}

func parseRules(typeName string) *Rules {
	r := &Rules{}
	name := "rules/" + typeName + ".hcl"
	text, err := ruleFiles.ReadFile(name)
	if err != nil {
		return r
	}
	file, diags := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if diags.HasErrors() {
		intact(name, diags)
	}
	for name, kind := range file.Body.(*hclsyntax.Body).Attributes {
		all := map[string]Rule{}
		for _, item := range kind.Expr.(*hclsyntax.ObjectConsExpr).Items {
			path, _ := item.KeyExpr.Value(nil)
			all[path.AsString()] = Rule{item.ValueExpr}
		}
		*r.ByKind()[name] = all
	}
	return r
}

// ByKind holds each kind of rule under the name that it has in a file.
func (r *Rules) ByKind() map[string]*map[string]Rule {
	return map[string]*map[string]Rule{
		"replaces": &r.Replaces, "ignores": &r.Ignores, "fills": &r.Fills, "may_fill": &r.MayFill, "drifts": &r.Drifts,
		"plans": &r.Plans, "recomputes": &r.Recomputes, "plain_json": &r.PlainJSON,
	}
}

// TypesWithRules lists the types that have rules.
func TypesWithRules() (names []string) {
	entries, _ := ruleFiles.ReadDir("rules")
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".hcl"))
	}
	return names
}

// Nearest finds the rule for a path or for a block around it, and the path that it is for.
func Nearest(rules map[string]Rule, path string) (rule Rule, at string, found bool) {
	for {
		if rule, found = rules[path]; found || !strings.Contains(path, ".") {
			return rule, path, found
		}
		path = path[:strings.LastIndex(path, ".")]
	}
}

// Value works out the rule. It is unknown if the rule reads something unknown, or something that this version of the type lacks.
func (r Rule) Value(variables map[string]cty.Value) cty.Value {
	constants := &hcl.EvalContext{Functions: ruleFunctions(), Variables: map[string]cty.Value{"unknown": cty.DynamicVal}}
	scope := constants.NewChild()
	scope.Variables = variables
	value, diags := r.expression.Value(scope)
	if diags.HasErrors() {
		return cty.DynamicVal
	}
	return value
}

var ruleFunctions = sync.OnceValue(func() map[string]function.Function {
	text := function.Parameter{Type: cty.String}
	uniqueSuffix := regexp.MustCompile(`[0-9]{18}[0-9a-f]{8}(\.fifo)?$`)
	return map[string]function.Function{
		"can": tryfunc.CanFunc, "try": tryfunc.TryFunc, "concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc,
		"distinct": stdlib.DistinctFunc, "length": stdlib.LengthFunc, "lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc,
		"regex": stdlib.RegexFunc, "setsubtract": stdlib.SetSubtractFunc, "split": stdlib.SplitFunc, "sort": stdlib.SortFunc,
		"max": stdlib.MaxFunc, "min": stdlib.MinFunc,
		"known": function.New(&function.Spec{
			Params: []function.Parameter{{Type: cty.String, AllowUnknown: true, AllowDynamicType: true}, text}, Type: function.StaticReturnType(cty.String),
			Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
				return args[slices.IndexFunc(args, cty.Value.IsKnown)], nil
			},
		}),
		"generated": function.New(&function.Spec{
			Params: []function.Parameter{text}, Type: function.StaticReturnType(cty.Bool),
			Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
				return cty.BoolVal(uniqueSuffix.MatchString(args[0].AsString())), nil
			},
		}),
		"same": function.New(&function.Spec{
			Params: []function.Parameter{text, text, text}, Type: function.StaticReturnType(cty.Bool),
			Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
				return cty.BoolVal(Spelling(args[0].AsString()).Equates(args[1].AsString(), args[2].AsString())), nil
			},
		}),
	}
})
