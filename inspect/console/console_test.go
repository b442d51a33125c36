package console_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/inspect/console"
	"planwalk/loader"
	"planwalk/model"
)

func open(t *testing.T, dir string, engine model.Engine) console.Console {
	t.Helper()
	input, err := loader.Load(t.Context(), loader.Request{Input: dir, Engine: engine})
	if err != nil {
		t.Fatal(err)
	}
	a, err := analysis.Open(t.Context(), input, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return console.Console{Stack: a.Stack, In: model.ModuleTarget(model.Root)}
}

func sample(t *testing.T) console.Console {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(`
variable "zones" { default = ["a", "b"] }
variable "users" {
  default   = { hiddenname = "hunter2secret" }
  sensitive = true
}
data "aws_region" "here" {}
locals { tags = { team = "web", tier = "front" } }
resource "terraform_data" "node" {
  count = 2
  input = var.zones[count.index]
}
`), 0o600); err != nil {
		t.Fatal(err)
	}
	return open(t, dir, model.Terraform)
}

func TestAgreesWithTheEnginesOnTheRecordedCalls(t *testing.T) {
	const dir = "../../eval/funcs/testdata"
	// The engines' consoles know nothing of a resource that is not applied, not even its types.
	const locals = `locals {
  unknown  = jsondecode(timestamp())
  template = "Hello, $${name}!"
}`
	copied := filepath.Join(t.TempDir(), "testdata")
	if err := errors.Join(os.CopyFS(copied, os.DirFS(dir)), os.WriteFile(filepath.Join(copied, "main.tf"), []byte(locals), 0o600)); err != nil {
		t.Fatal(err)
	}
	// The function table departs from the engines in these on purpose, and its tests say why.
	departures := []string{`cidrhost("::ffff:10.0.0.0/120", 1)`, `cidrsubnet("10.0.0.0/16", 8, -1)`, `tolist([{a = null}, {a = [1]}])`, `tolist([null, {a = 1}])`, `fileset("files", "{a,sub/b}.txt")`}
	for _, engine := range []model.Engine{model.Terraform, model.Tofu} {
		c, recorded, source := open(t, copied, engine), map[string]string{}, ""
		for _, file := range []string{"functions.txt", "special.txt"} {
			text, err := os.ReadFile(filepath.Join(dir, file))
			if err != nil {
				t.Fatal(err)
			}
			for line := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n") {
				if name, result, _ := strings.Cut(line, ": "); !strings.HasPrefix(line, " ") {
					source = line
				} else if name == "  terraform" || name == "  "+string(engine) {
					recorded[source] = result
				}
			}
		}
		for source, want := range recorded {
			if slices.Contains(departures, source) {
				continue
			}
			got := c.Evaluate(source)
			if fails := strings.HasPrefix(want, "error: "); fails || got.Err != nil {
				if fails != (got.Err != nil) {
					t.Errorf("%s: %s gives %v, want %s", engine, source, got.Err, want)
				}
				continue
			}
			// The recorded words stand for values, so a loop binds them.
			wanted := c.Evaluate("[for unknown in [local.unknown] : [for secret in [sensitive(0)] : " + want + "]][0][0]")
			kind, _, _ := strings.Cut(wanted.Type, "(")
			if want == "secret" && got.Value.IsMarked() {
				continue
			}
			if !slices.Equal(got.Lines(true), wanted.Lines(true)) || !strings.HasPrefix(got.Type, kind) && kind != "dynamic" && kind != "any" {
				t.Errorf("%s: %s gives %s of type %s, want %s", engine, source, got.Lines(true), got.Type, want)
			}
		}
		t.Log(engine, len(recorded), "calls")
	}
}

func spelled(answer *console.Answer) string {
	var lines []string
	for _, step := range answer.Steps {
		lines = append(lines, strings.TrimSpace(step.Text+" → "+answer.Outcome(step, 80)+" "+step.Loop))
	}
	if answer.Err != nil {
		lines = append(lines, answer.Err.Error())
	}
	return strings.Join(lines, "\n")
}

func TestStepsGoFromTheInsideOut(t *testing.T) {
	c := sample(t)
	for source, want := range map[string]string{
		`[for z in var.zones : upper(z) if z != "a"]`: `var.zones → ["a", "b"]
z != "a" → false z = "a"
z != "a" → true z = "b"
upper(z) → "B" z = "b"
[for z in var.zones : upper(z) if z != "a"] → ["B"]`,
		`1 < 2 ? lower("A") : upper("b")`: "1 < 2 → true\nlower(\"A\") → \"a\"\n1 < 2 ? lower(\"A\") : upper(\"b\") → \"a\"",
		`try(var.zones[5], "none")`:       "var.zones[5] → fails\ntry(var.zones[5], \"none\") → \"none\"",
		`terraform_data.node[0].id`:       "terraform_data.node[0].id → (known after apply)",
		`data.aws_region.here.region`:     "data.aws_region.here.region → (not known)",
	} {
		if got := spelled(c.Evaluate(source)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestSecretsStayHidden(t *testing.T) {
	c := sample(t)
	for _, source := range []string{
		`var.users`, `nonsensitive(var.users.hiddenname)`, `[for name, word in var.users : upper("${name}${word}")]`, `type(var.users)`, `type({ a = var.users })`,
		`tonumber(upper(var.users.hiddenname))`, `local.tags[upper(values(var.users)[0])]`, `values(var.users)[*]`, `"hunter2secret"`,
	} {
		answer := c.Evaluate(source)
		shown := strings.ToLower(answer.Type + strings.Join(answer.Lines(false), "") + strings.ReplaceAll(spelled(answer), "var.users.hiddenname", ""))
		if strings.Contains(shown, "hunter2") || strings.Contains(shown, "hiddenname") {
			t.Errorf("%s shows %s", source, shown)
		}
	}
	if _, choices := c.Complete("var.users."); choices != nil {
		t.Errorf("completion offers %q", choices)
	}
}

func TestOneExpressionLeavesNoTraceOnTheNext(t *testing.T) {
	c := sample(t)
	if err := c.Evaluate(`format("%0999999999d", 1)`).Err; err == nil {
		t.Error("a value past the limit is not refused")
	}
	c.Evaluate(`sensitive("front")`)
	if got := c.Evaluate("local.tags.tier"); got.Err != nil || got.Lines(true)[0] != `"front"` {
		t.Errorf("got %s, %v", got.Lines(true), got.Err)
	}
}

func TestAnInstanceHasItsIndexAndItself(t *testing.T) {
	c := sample(t)
	if err := c.Evaluate("count.index").Err; err == nil {
		t.Error("the root module has a count.index")
	}
	c.In, _ = model.ParseTarget("terraform_data.node[1]")
	if got := c.Evaluate(`"${count.index}${self.input}"`); got.Lines(true)[0] != `"1b"` {
		t.Errorf("got %s, %v", got.Lines(true), got.Err)
	}
	block, _ := model.ParseTarget("terraform_data.node")
	if got := console.Nearest(c.Stack, block).Name(); got != "the root module" {
		t.Errorf("a block with count is evaluated in %s", got)
	}
}

func TestComplete(t *testing.T) {
	c := sample(t)
	for typed, want := range map[string]string{
		"length(var.z": "length(var.zones", "cidrh": "cidrhost(", "local.tags.t": "local.tags.t", "local.tags.te": "local.tags.team",
		"data.": "data.aws_region.", "terraform_data.node[0].inp": "terraform_data.node[0].input", "var.nothing": "var.nothing",
	} {
		if got, choices := c.Complete(typed); got != want {
			t.Errorf("%s becomes %s, with %q", typed, got, choices)
		}
	}
}
