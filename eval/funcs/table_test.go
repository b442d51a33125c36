package funcs

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planwalk/loader/files"
	"planwalk/model"
)

var engines = []model.Engine{model.Terraform, model.Tofu}

func tableAt(t testing.TB, engine model.Engine, dir string) *Table {
	t.Helper()
	tree, err := files.Disk(dir)
	if err != nil {
		t.Fatal(err)
	}
	return New(engine, tree)
}

// evaluate has hcl run an expression, with every call going to the table. It returns the first call's own error.
func evaluate(t testing.TB, table *Table, source string) (cty.Value, error) {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), "case", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	var first error
	scope := &hcl.EvalContext{
		Variables: map[string]cty.Value{"local": cty.ObjectVal(map[string]cty.Value{"unknown": cty.DynamicVal})},
		Functions: map[string]function.Function{},
	}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			scope.Functions[call.Name] = define(nil, new(anything("args")), cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
				result, err := table.Call(call.Name, args)
				if first == nil {
					first = err
				}
				return result, nil
			})
		}
		return nil
	})
	result, diags := expr.Value(scope)
	if first == nil && diags.HasErrors() {
		t.Fatal(diags)
	}
	return result, first
}

// render writes a result in the form of the recorded ones.
func render(v cty.Value, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	t := v.Type()
	kind, _, _ := strings.Cut(t.FriendlyName(), " ")
	switch {
	case !v.IsKnown():
		return "unknown"
	case v.IsMarked():
		return "secret"
	case v.IsNull() && (t.IsPrimitiveType() || t.IsCollectionType()):
		return "to" + kind + "(null)"
	case v.IsNull():
		return "null"
	case t == cty.String:
		return strconv.Quote(v.AsString())
	case t == cty.Number:
		return v.AsBigFloat().Text('f', -1)
	case t == cty.Bool:
		return strconv.FormatBool(v.True())
	}
	var parts []string
	for key, element := range v.Elements() {
		part := render(element, nil)
		if model.IsMapping(t) {
			part = render(key, nil) + " = " + part
		}
		parts = append(parts, part)
	}
	text := "[" + strings.Join(parts, ", ") + "]"
	if model.IsMapping(t) {
		text = "{" + strings.Join(parts, ", ") + "}"
	}
	if t.IsCollectionType() {
		return "to" + kind + "(" + text + ")"
	}
	return text
}

// departures are the recorded cases that give another result here, on purpose.
var departures = map[string]string{
	// The engines' answers are garbled addresses.
	`cidrhost("::ffff:10.0.0.0/120", 1)`: `unknown`,
	`cidrsubnet("10.0.0.0/16", 8, -1)`:   `unknown`,
	// Without a schema, these nulls may be typed ones, which the engines accept.
	`tolist([{a = null}, {a = [1]}])`: `tolist([{"a" = null}, {"a" = [1]}])`,
	`tolist([null, {a = 1}])`:         `tolist([null, {"a" = 1}])`,
	// Only OpenTofu takes a slash between braces.
	`fileset("files", "{a,sub/b}.txt")`: `toset(["a.txt", "sub/b.txt"])`,
}

func TestRecordedCases(t *testing.T) {
	for _, engine := range engines {
		table := tableAt(t, engine, "testdata")
		for _, c := range readCases(t, "testdata/functions.txt") {
			want := cmp.Or(departures[c.expr], c.want(engine))
			if got := render(evaluate(t, table, c.expr)); !agree(got, want) {
				t.Errorf("%s: %s\n got %s\nwant %s", engine, c.expr, got, want)
			}
		}
	}
}

func TestEveryFunctionExistsAndIsRecorded(t *testing.T) {
	cases := readCases(t, "testdata/functions.txt")
	for _, engine := range engines {
		listed, err := os.ReadFile("testdata/" + string(engine) + "-names.txt")
		if err != nil {
			t.Fatal(err)
		}
		want := slices.DeleteFunc(strings.Fields(string(listed)), func(name string) bool {
			return slices.Contains([]string{"try", "can", "convert", "templatefile", "templatestring"}, name)
		})
		names := New(engine, nil).Names()
		if !slices.Equal(names, want) {
			t.Errorf("%s has\n%v, want\n%v", engine, names, want)
		}
		for _, name := range names {
			if !slices.ContainsFunc(cases, func(c recordedCase) bool {
				return strings.HasPrefix(c.expr, name+"(") && (Impure(name) || !isError(c.want(engine)))
			}) {
				t.Errorf("%s: %s has no recorded result", engine, name)
			}
		}
	}
}

// These have no counterpart in a console: they are about plans, or values without a schema.
func TestResultsOfOurOwn(t *testing.T) {
	for expr, want := range map[string]string{
		`[timestamp(), plantimestamp(), uuid(), bcrypt("a")]`: `[unknown, unknown, unknown, unknown]`,
		`[file("a"), fileexists("a"), fileset(".", "*")]`:     `[unknown, unknown, unknown]`,
		`issensitive(provider::aws::arn_parse(sensitive(1)))`: `true`,
		`coalescelist(null, ["a"])`:                           `["a"]`,
		`flatten([sensitive(local.unknown), 1])`:              `unknown`,
		`tolist([local.unknown, {a = 1}])`:                    `tolist([unknown, {"a" = 1}])`,
		`tomap({a = null, b = [1]})["b"][0]`:                  `1`,
		`length(setproduct([local.unknown, [1]], [1, 2]))`:    `4`,
		`distinct([{a = null, b = 1}, {a = {c = 1}, b = 1}])`: `tolist([{"a" = null, "b" = 1}, {"a" = {"c" = 1}, "b" = 1}])`,
		`length(setunion([{a = null}], [{a = [1]}]))`:         `2`,
	} {
		if got := render(evaluate(t, New(model.Terraform, nil), expr)); got != want {
			t.Errorf("%s = %s, want %s", expr, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	table := tableAt(t, model.Terraform, "testdata")
	for expr, want := range map[string]error{
		`urldecode("a")`:             ErrNoSuchFunction,
		`file("missing")`:            fs.ErrNotExist,
		`file(sensitive("hunter2"))`: fs.ErrNotExist,
		`pow(-1, 0.5)`:               errNotComputable,
	} {
		if _, err := evaluate(t, table, expr); !errors.Is(err, want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v, want %v", expr, err, want)
		}
	}
	for expr, want := range map[string]int{
		`upper([])`: 0, `upper("a", "b")`: 1, `join(",", [1], 2)`: 2,
		`tonumber(sensitive("hunter2"))`: 0, `lookup({}, sensitive("hunter2"))`: 1,
	} {
		_, err := evaluate(t, table, expr)
		if got, ok := errors.AsType[function.ArgError](err); !ok || got.Index != want || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %#v, want argument %d blamed", expr, err, want)
		}
	}
}

func TestFilesetStopsAtALinkLoop(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a", "b"} {
		if err := os.Symlink(".", filepath.Join(dir, name)); err != nil {
			t.Skip("cannot make links:", err)
		}
	}
	_, err := evaluate(t, tableAt(t, model.Terraform, dir), `fileset(".", "**/*.txt")`)
	if err == nil || !strings.Contains(err.Error(), "symbolic link") {
		t.Errorf("got %v", err)
	}
}

// FuzzCall calls any function with arguments decoded from a JSON array.
func FuzzCall(f *testing.F) {
	table := New(model.Tofu, nil)
	for _, name := range table.Names() {
		for _, args := range []string{`["a: [1]"]`, `["10.0.0.0/8",4,1]`, `["%5s",[1,null]]`, `[{"a":[1]},"a",null]`} {
			f.Add(name, args, uint8(0))
		}
	}
	f.Fuzz(func(t *testing.T, name, source string, unknowns uint8) {
		decoded, err := table.Call("jsondecode", []cty.Value{cty.StringVal(source)})
		if err != nil || !decoded.Type().IsTupleType() {
			return
		}
		args := decoded.AsValueSlice()
		for i := range args {
			if unknowns>>i&1 == 1 {
				args[i] = cty.DynamicVal
			}
		}
		result, err := table.Call(name, args)
		if err != nil && strings.Contains(err.Error(), "goroutine ") && !strings.Contains(name+source, "goroutine ") {
			t.Fatal(err)
		}
		if result.Type() == cty.NilType || checkSize(result) != nil {
			t.Fatal("the result is missing or past a limit")
		}
	})
}
