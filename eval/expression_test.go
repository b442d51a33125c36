package eval_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/evaltest"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/provider"
)

// TestRecordedSpecialFunctions covers the functions that the evaluator runs itself, against `terraform console`.
func TestRecordedSpecialFunctions(t *testing.T) {
	text, err := os.ReadFile("funcs/testdata/special.txt")
	if err != nil {
		t.Fatal(err)
	}
	tree, err := files.Disk("funcs/testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, engine := range []model.Engine{model.Terraform, model.Tofu} {
		scope := recorded.Applied(t.Context(), evaltest.Inputs(t, tree, engine), nil, nil).RootModule.Scope
		for source, want := range recordedResults(string(text), engine) {
			if strings.Contains(source, "local.missing") { // The loader reports an undeclared name.
				continue
			}
			got, diags := scope.NewRun().Top(evaltest.Parsed(t, source))
			var agrees bool
			switch {
			case strings.HasPrefix(want, "error: ") || diags.HasErrors():
				agrees = strings.HasPrefix(want, "error: ") && diags.HasErrors()
			case want == "unknown" || want == "secret":
				agrees = want == "unknown" && !got.IsKnown() || want == "secret" && got.IsMarked()
			default:
				agrees = got.RawEquals(scope.Value(evaltest.Parsed(t, want)))
			}
			if !agrees {
				t.Errorf("%s: %s\n got %#v %v\nwant %s", engine, source, got, diags, want)
			}
		}
	}
}

func recordedResults(text string, engine model.Engine) map[string]string {
	results, source := map[string]string{}, ""
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		switch name, result, _ := strings.Cut(line, ": "); {
		case !strings.HasPrefix(line, " "):
			source = line
		case name == "  terraform" || name == "  "+string(engine):
			results[source] = result
		}
	}
	return results
}

// randomExpression favours conditionals, loops and splats, which the evaluator caches or cuts short.
func randomExpression(random *rand.Rand, depth int, names []string) string {
	if depth == 0 || random.IntN(6) == 0 {
		leaves := append([]string{`1`, `"a"`, `true`, `null`, `[]`, `{}`, `local.list`, `local.map`, `local.objects`, `local.secret`, `count.index`}, names...)
		return leaves[random.IntN(len(leaves))]
	}
	inner := func(bound ...string) string { return randomExpression(random, depth-1, append(bound, names...)) }
	switch random.IntN(10) {
	case 0:
		return fmt.Sprintf("[%s, %s]", inner(), inner())
	case 1:
		return fmt.Sprintf("{ a = %s, b = %s }", inner(), inner())
	case 2:
		return fmt.Sprintf("[for x in [%s, %s] : %s]", inner(), inner(), inner("x", "x"))
	case 3:
		return fmt.Sprintf("{ for k, x in local.map : k => %s }", inner("k", "x"))
	case 4:
		return fmt.Sprintf("local.objects[*].a[*].a[%s]", []string{"count.index % 1", "0"}[random.IntN(2)])
	case 5:
		return fmt.Sprintf("(%s)[*]", inner())
	case 6:
		return fmt.Sprintf("(%s ? %s : %s)", []string{"true", "count.index > 0"}[random.IntN(2)], inner(), []string{"[]", "{}", "null"}[random.IntN(3)])
	}
	return fmt.Sprintf("(%s ? %s : %s)", []string{"true", "false", "count.index == 1"}[random.IntN(3)], inner(), inner())
}

// TestShortcutsAgreeWithHCL evaluates each expression for three instances in turn, so that the later ones meet the cache.
// Where hcl fails planwalk may be more lenient, since a provider's types could make the arms agree.
func TestShortcutsAgreeWithHCL(t *testing.T) {
	s := recorded.Applied(t.Context(), evaltest.Inputs(t, evaltest.Tree(evaltest.PropertyConfig), model.Terraform), nil, nil)
	locals := map[string]cty.Value{}
	for name := range s.Config.Root.Locals {
		locals[name] = s.RootModule.Local(name).Value
	}
	expansion := s.ExpandResource(model.ResourceName{Type: provider.Builtin, Name: "each"}.In(model.Root))
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 1500 {
		source := randomExpression(random, 3, nil)
		expression := evaltest.Parsed(t, source)
		for _, key := range expansion.Keys {
			want, ok := plainValue(evaltest.Parsed(t, source), map[string]cty.Value{
				"local": cty.ObjectVal(locals), "count": cty.ObjectVal(map[string]cty.Value{"index": key.Value()}),
			})
			if !ok {
				continue
			}
			compared++
			if got := expansion.Scope(key).Value(expression); !got.RawEquals(want) {
				t.Fatalf("%s at %s\n got %#v\nwant %#v", source, key, got, want)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d values were compared", compared)
	}
}

func TestOperatorsAgreeWithHCL(t *testing.T) {
	scope := recorded.Applied(t.Context(), evaltest.Inputs(t, evaltest.Tree(""), model.Terraform), nil, nil).RootModule.Scope
	operands := []string{"0", "-0", "1", "1.0", "0.1", "-7", "1e30", "(1 / 3)", "(1 / 0)", `"1"`, `"é"`, `"e\u0301"`, "true", "null", "[1]"}
	for _, left := range operands {
		for _, right := range operands {
			for operator := range strings.FieldsSeq("+ - * == != < > <= >=") {
				source := left + " " + operator + " " + right
				want, ok := plainValue(evaltest.Parsed(t, source), nil)
				if got, diags := scope.NewRun().Top(evaltest.Parsed(t, source)); diags.HasErrors() == ok || ok && !got.RawEquals(want) {
					t.Errorf("%s\n got %#v %v\nwant %#v", source, got, diags, want)
				}
			}
		}
	}
}

// watchedArm notes a fault that hcl would drop because the arm is not taken.
type watchedArm struct {
	hclsyntax.Expression
	failed *bool
}

func (w watchedArm) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	value, diags := w.Expression.Value(ctx)
	*w.failed = *w.failed || diags.HasErrors()
	return value, diags
}

// plainValue is hcl's own answer. It reports false if any part of the expression fails.
func plainValue(expression config.Expression, variables map[string]cty.Value) (value cty.Value, ok bool) {
	defer func() { _ = recover() }() // cty panics on some mixes of untyped nulls.
	var conditionals []*hclsyntax.ConditionalExpr
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		if conditional, ok := node.(*hclsyntax.ConditionalExpr); ok {
			conditionals = append(conditionals, conditional)
		}
		return nil
	})
	failed := false
	for _, node := range conditionals {
		node.TrueResult, node.FalseResult = watchedArm{node.TrueResult, &failed}, watchedArm{node.FalseResult, &failed}
	}
	value, diags := expression.Value(&hcl.EvalContext{Variables: variables})
	return value, !failed && !diags.HasErrors() && value.IsWhollyKnown()
}
