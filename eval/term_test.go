package eval_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/evaltest"
	"planwalk/model"
	"planwalk/model/term"
)

const outsideVariables = `
variable "s" { type = string }
variable "t" { type = string }
variable "b" { type = bool }
variable "n" { type = number }
variable "l" { type = list(string) }
variable "m" { type = map(string) }`

// scopeWith evaluates with the given values for those variables, or with terms if there are none.
func scopeWith(t *testing.T, values map[string]cty.Value) *eval.Scope {
	t.Helper()
	inputs, mode := evaltest.Inputs(t, evaltest.Tree(outsideVariables), model.Terraform), eval.Planning
	if inputs.Fixed = values; values == nil {
		mode = eval.Imagining
	}
	return eval.New(t.Context(), inputs, nil, mode).RootModule.Scope
}

func attempt(t *testing.T, scope *eval.Scope, source string) (cty.Value, bool) {
	t.Helper()
	value, diags := scope.Attempt(evaltest.Parsed(t, source), false)
	return value, !diags.HasErrors()
}

func TestVerdictsOnValuesFromOutside(t *testing.T) {
	scope := scopeWith(t, nil)
	for _, test := range []struct {
		was, now string
		want     term.Verdict
		where    string
	}{
		{`{ a = jsondecode(var.s).ids["dev"] }.a`, `{ a = jsondecode(var.s).ids["dev"], b = 1 }.a`, term.Same, ""},
		{`"logs-${var.s}"`, `format("logs-%s", var.s)`, term.Same, ""},
		{`"logs-${var.s}"`, `join("-", ["logs", var.s])`, term.Same, ""},
		{`"exports-${var.s}"`, `"reports-${var.s}"`, term.Differs, ""},
		{`lower("A-${var.s}")`, `lower("B-${var.s}")`, term.Differs, ""},
		{`md5("a${var.s}")`, `md5("b${var.s}")`, term.Differs, ""},
		{`"logs-1"`, `"logs-${var.s}"`, term.Unsure, ""},
		{`var.s`, `var.t`, term.Unsure, ""},
		{`slice(var.l, 0, 2)[1]`, `slice(var.l, 0, 3)[1]`, term.Same, ""},
		{`length(slice(var.l, 0, 2))`, `2`, term.Same, ""},
		{`cidrsubnets(var.s, 4, 4)[1]`, `cidrsubnets(var.s, 4, 4, 8)[1]`, term.Same, ""},
		{`{ dev = 1, test = 2 }[var.s]`, `{ dev = 1, test = 2, live = 3 }[var.s]`, term.Same, ""},
		{`merge(var.m, { a = "1" })`, `merge(var.m, { a = "2" })`, term.Differs, ""},
		{`jsonencode({ a = var.l })`, `jsonencode({ a = ["x"] })`, term.Unsure, ""},
		{`[for x in var.l : "a${x}"]`, `[for y in var.l : format("a%s", y)]`, term.Same, ""},
		{`sort([var.s, var.t])[0]`, `sort([var.s, var.t, "a"])[0]`, term.Unsure, ""},
		{`var.b ? 1000 : 5`, `var.b ? 2000 : 5`, term.Unsure, "var.b is true"},
		{`startswith(var.s, "prod") ? 1 : 5`, `startswith(var.s, "prod") ? 1 : 6`, term.Unsure, `var.s does not start with "prod"`},
		{`{ dev = 1, live = 2 }[var.s]`, `{ dev = 1, live = 3 }[var.s]`, term.Unsure, `var.s is "live"`},
		{`var.s == "live" ? "a" : "b"`, `var.s != "live" ? "b" : "a"`, term.Same, ""},
	} {
		was, _ := attempt(t, scope, test.was)
		now, _ := attempt(t, scope, test.now)
		got, where := term.Compare(now, was), ""
		if got.Where != cty.NilVal {
			where = term.Condition(got.Where)
		}
		if got.Verdict != test.want || where != test.where {
			t.Errorf("%s → %s: verdict %d where %q, want %d where %q", test.was, test.now, got.Verdict, where, test.want, test.where)
		}
	}
}

// forms are the expressions of each kind: S for a string, B a bool, N a number, L a list and M a map. A capital in one is a hole.
var forms = map[byte][]string{
	'S': {`"a"`, `"b"`, `"ab"`, `""`, `var.s`, `var.t`, `"${S}-${S}"`, `"${S}${S}"`, `format("%s-%s", S, S)`, `upper(S)`, `md5(S)`, `(B ? S : S)`, `L[0]`, `element(L, N)`,
		`M["a"]`, `M[S]`, `lookup(M, S, S)`, `join("-", L)`, `try(M[S], S)`, `try(L[1], S)`, `coalesce(S, S)`, `replace(S, "a", "b")`, `trimspace(S)`, `tostring(N)`,
		`jsonencode({ k = S })`, `"%{ if B }a%{ endif }"`, `"%{ for x in L }${x},%{ endfor }"`, `one(slice(L, 0, 1))`},
	'B': {`true`, `false`, `var.b`, `(S == S)`, `(S != S)`, `!B`, `(B && B)`, `(B || B)`, `(N > N)`, `contains(L, S)`, `can(M[S])`, `startswith(S, "a")`, `(S == null)`},
	'N': {`0`, `1`, `var.n`, `length(L)`, `length(M)`, `length(toset(L))`, `(N + N)`, `(B ? N : N)`},
	'L': {`["a", "b"]`, `[]`, `var.l`, `[S]`, `[S, S]`, `(B ? L : L)`, `concat(L, L)`, `slice(L, 0, 1)`, `sort(L)`, `keys(M)`, `values(M)`, `tolist(toset(L))`, `compact(L)`,
		`distinct(L)`, `flatten([L, L])`, `reverse(L)`, `[for x in L : "${x}${S}"]`, `[for x in L : x if B]`, `[for x in L : x if x != S]`, `[for i, x in L : "${i}${x}"]`,
		`[for k, v in M : "${k}${v}"]`, `flatten([for x in L : [for y in L : x]])`, `flatten([for x in L : [for y in L : y]])`, `[for x in L : { k = x }][*].k`, `split("-", S)`},
	'M': {`{ a = "a" }`, `{}`, `var.m`, `{ a = S, b = S }`, `{ (S) = S }`, `(B ? M : M)`, `merge(M, M)`, `{ for x in toset(L) : x => S }`, `{ for k, v in M : k => "${v}a" }`,
		`{ for k, v in M : k => v if v != S }`, `zipmap(["a"], slice(L, 0, 1))`, `merge([for x in L : { a = x }]...)`},
}

// generate gives two expressions, the second of which is the first with some parts written anew.
func generate(random *rand.Rand, kind byte, depth int) (was, now string) {
	if random.IntN(7) == 0 {
		was, _ = generate(random, kind, min(depth, 1))
		now, _ = generate(random, kind, min(depth, 1))
		return was, now
	}
	form := forms[kind][random.IntN(len(forms[kind]))]
	for depth == 0 && strings.ContainsAny(form, "SBNLM") {
		form = forms[kind][random.IntN(len(forms[kind]))]
	}
	for _, c := range []byte(form) {
		old, edited := string(c), string(c)
		if forms[c] != nil {
			old, edited = generate(random, c, depth-1)
		}
		was, now = was+old, now+edited
	}
	return was, now
}

func concreteValues(random *rand.Rand) map[string]cty.Value {
	text := func() cty.Value { return cty.StringVal([]string{"a", "b", "ab", "", "a-b"}[random.IntN(5)]) }
	list, mapping := []cty.Value{text(), text(), text()}[:1+random.IntN(3)], map[string]cty.Value{text().AsString(): text(), text().AsString(): text()}
	return map[string]cty.Value{
		"s": text(), "t": text(), "b": cty.BoolVal(random.IntN(2) == 0), "n": cty.NumberIntVal(random.Int64N(3)), "l": cty.ListVal(list), "m": cty.MapVal(mapping),
	}
}

// Whatever the leaves turn out to be, no verdict of "same" or "differs" is contradicted.
func TestNoVerdictIsContradicted(t *testing.T) {
	pairs, _ := strconv.Atoi(os.Getenv("PLANWALK_SEEDS"))
	random, symbolic := rand.New(rand.NewPCG(1, 2)), scopeWith(t, nil)
	var worlds []*eval.Scope
	for range 12 {
		worlds = append(worlds, scopeWith(t, concreteValues(random)))
	}
	verdicts, faults := map[term.Verdict]int{}, 0
	for range max(pairs, 2000) {
		was, now := generate(random, "SBNLM"[random.IntN(5)], 1+random.IntN(3))
		old, oldWorks := attempt(t, symbolic, was)
		value, works := attempt(t, symbolic, now)
		verdict := term.Compare(value, old).Verdict
		verdicts[verdict]++
		for _, world := range worlds {
			realOld, realOldWorks := attempt(t, world, was)
			real, realWorks := attempt(t, world, now)
			var problem string
			switch {
			case realWorks && !works || realOldWorks && !oldWorks:
				problem = "is taken for a fault"
			case realWorks && realOldWorks && verdict != term.Unsure && model.Same(real, realOld) != (verdict == term.Same):
				problem = fmt.Sprintf("has verdict %d, and can be %#v → %#v", verdict, realOld, real)
			default:
				continue
			}
			if t.Errorf("%s → %s %s", was, now, problem); faults > 20 {
				t.FailNow()
			}
			faults++
			break
		}
	}
	if verdicts[term.Same] < 300 || verdicts[term.Differs] < 100 {
		t.Errorf("too few verdicts to tell: %v", verdicts)
	}
}
