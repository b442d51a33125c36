package predict

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"planwalk/eval"
	"planwalk/eval/evaltest"
	"planwalk/eval/recorded"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/model"
)

// Predictions are compared with real plans in internal/differential. These tests cover what no engine can tell:
// when a prediction must doubt itself.

func predictEdit(t testing.TB, before, after string) (*eval.Snapshot, *model.Plan) {
	earlier, now := evaltest.Inputs(t, evaltest.Tree(before), model.Terraform), evaltest.Inputs(t, evaltest.Tree(after), model.Terraform)
	imagined, state := Imagine(t.Context(), earlier, graph.Build(earlier.Config))
	return Predict(t.Context(), now, Prediction{Prior: state, Imagined: imagined, Graph: graph.Build(now.Config)})
}

func TestDoubts(t *testing.T) {
	// Each case has OLD|NEW between tildes. A wanted action that ends in ? is not certain.
	tests := []struct{ name, text, want string }{
		{"type outside the catalog", `
			resource "acme_box" "a" {
			  name = "a"
			  size = ~1|2~
			}
			resource "terraform_data" "id" { input = acme_box.a.id }
			resource "terraform_data" "name" { input = acme_box.a.name }`,
			"acme_box.a update?, terraform_data.id no-op?, terraform_data.name no-op"},
		{"argument removed from a block outside the catalog", `
			resource "acme_box" "a" {
			  disk {
			    size = 1
			    ~fast = true|~
			  }
			}`, "acme_box.a update?"},
		{"block removed from a type outside the catalog", `
			resource "acme_box" "a" {
			  ~disk { size = 1 }|~
			}`, "acme_box.a update?"},
		{"doubt passes through an object that may be updated", `
			resource "acme_box" "a" { size = ~1|2~ }
			resource "terraform_data" "b" { input = acme_box.a.id }
			resource "terraform_data" "id" { triggers_replace = terraform_data.b.id }
			resource "terraform_data" "output" { triggers_replace = terraform_data.b.output }`,
			"acme_box.a update?, terraform_data.b no-op?, terraform_data.id no-op, terraform_data.output no-op?"},
		{"a rule cannot rest on what is known of an unknown value", `
			resource "random_password" "p" { length = ~32|48~ }
			resource "aws_secretsmanager_secret_version" "v" {
			  secret_id     = "s"
			  secret_string = jsonencode({ token = random_password.p.result })
			}`, "aws_secretsmanager_secret_version.v update?, random_password.p replace"},
		{"unset variable", `
			variable "v" {}
			resource "terraform_data" "edited" { input = "~a|b~${var.v}" }
			resource "terraform_data" "same" { input = var.v }`,
			"terraform_data.edited update, terraform_data.same no-op"},
		{"unknown count", `
			variable "v" {}
			resource "terraform_data" "edited" { count = var.v + ~1|2~ }
			resource "terraform_data" "known" { count = ~var.v|1~ }
			resource "terraform_data" "same" { count = var.v }
			resource "terraform_data" "x" { input = terraform_data.edited[*].id }
			resource "terraform_data" "y" { input = terraform_data.same[*].id }`,
			"terraform_data.edited[*] no-op?, terraform_data.known[0] create?, terraform_data.known[*] delete?, terraform_data.same[*] no-op, " +
				"terraform_data.x update?, terraform_data.y no-op"},
		{"provider setting", `
			provider "google" { project = "~a|b~" }
			resource "google_pubsub_topic" "inherits" { name = "a" }
			resource "google_pubsub_topic" "own" {
			  name    = "a"
			  project = "c"
			}`, "google_pubsub_topic.inherits no-op?, google_pubsub_topic.own no-op"},
		{"one more key beside a lookup", `
			data "aws_ssm_parameter" "ids" { name = "ids" }
			locals { ids = jsondecode(nonsensitive(data.aws_ssm_parameter.ids.value)) }
			resource "terraform_data" "a" {
			  for_each         = { dev = local.ids.dev~|, live = local.ids.live~ }
			  triggers_replace = each.value
			}`, `terraform_data.a["dev"] no-op, terraform_data.a["live"] create`},
		{"a lookup under another name, and one that asks for something else", `
			data "aws_vpc" "~a|b~" { cidr_block = "10.0.0.0/16" }
			data "aws_vpc" "c" { cidr_block = "10.~1|2~.0.0/16" }
			resource "terraform_data" "other" { triggers_replace = data.aws_vpc.c.id }
			resource "terraform_data" "same" { triggers_replace = data.aws_vpc.~a|b~.id }`, "terraform_data.other replace?, terraform_data.same no-op"},
		{"keys that only a lookup knows", `
			data "aws_subnets" "all" {}
			resource "terraform_data" "a" {
			  for_each = toset(data.aws_subnets.all.ids)
			  input    = "~a|b~${each.key}"
			}
			resource "terraform_data" "b" {
			  for_each         = terraform_data.a
			  triggers_replace = each.value.id
			}`, "terraform_data.a[*] update, terraform_data.b[*] no-op"},
		{"an instance that exists under a condition", `
			variable "on" { type = bool }
			resource "terraform_data" "a" {
			  count = var.on ? ~1|2~ : 0
			}
			resource "terraform_data" "b" { triggers_replace = try(terraform_data.a[0].id, "none") }
			resource "terraform_data" "c" { count = var.on ? 1 : ~0|1~ }`,
			"terraform_data.a[0] no-op, terraform_data.a[1] create?, terraform_data.b no-op, terraform_data.c[0] no-op?"},
		{"a value for some workspaces", `
			resource "aws_instance" "a" {
			  ami           = "ami-1"
			  instance_type = startswith(terraform.workspace, "prod") ? "t3.~small|medium~" : "t3.small"
			}
			resource "terraform_data" "b" { triggers_replace = aws_instance.a.id }`, "aws_instance.a update?, terraform_data.b no-op"},
		{"an expression that fails in both versions", `
			resource "terraform_data" "a" { triggers_replace = {}.missing }
			resource "terraform_data" "b" { input = ~1|2~ }`, "terraform_data.a no-op, terraform_data.b update"},
		{"text that looks like a token", `
			resource "terraform_data" "a" { triggers_replace = "~(id of a.b)|\uFDD0(id of a.b)~" }`, "terraform_data.a replace"},
		{"module that is not installed", `
			module "m" {
			  source = "acme/box/aws"
			  size   = ~1|2~
			}
			resource "terraform_data" "a" { input = module.m.id }`, "terraform_data.a no-op?"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var before, after strings.Builder
			for i, part := range strings.Split(test.text, "~") {
				old, edited := part, part
				if i%2 == 1 {
					old, edited, _ = strings.Cut(part, "|")
				}
				before.WriteString(old)
				after.WriteString(edited)
			}
			_, plan := predictEdit(t, before.String(), after.String())
			var got []string
			for _, change := range plan.Changes {
				got = append(got, change.Label()+" "+change.Actions.Verb()+map[bool]string{false: "?"}[change.Certain()])
			}
			if strings.Join(got, ", ") != test.want {
				t.Errorf("got %q, want %s", got, test.want)
			}
		})
	}
}

func TestVariablePrecedence(t *testing.T) {
	tests := []struct {
		block  string
		values []string
		want   string
	}{
		{`default = "d"`, nil, `"d"`},
		{`default = "d"`, []string{"first", "last"}, `"last"`},
		{``, []string{"[1]"}, `"[1]"`},
		{`type = any`, []string{"[1]"}, `[1]`},
		{`type = number`, []string{"1"}, `1`},
		{`type = object({ a = optional(number, 2) })`, []string{"{}"}, `{ a = 2 }`},
	}
	for _, test := range tests {
		inputs := evaltest.Inputs(t, evaltest.Tree(`variable "v" { `+test.block+` }`), model.Terraform)
		for _, raw := range test.values {
			inputs.Values = append(inputs.Values, config.Assignment{Name: "v", Raw: raw, Origin: "--var"})
		}
		s := recorded.Applied(t.Context(), inputs, nil, nil)
		if got := s.Variable(model.Root, "v"); !got.RawEquals(s.RootModule.Scope.Value(evaltest.Parsed(t, test.want))) {
			t.Errorf("%s with %q: got %#v, want %s", test.block, test.values, got, test.want)
		}
	}
}

func TestFaultsThatOnlyAPlanMeets(t *testing.T) {
	for text, want := range map[string]string{
		`resource "terraform_data" "a" {}
		 resource "terraform_data" "b" { for_each = toset([terraform_data.a.id]) }`: "Invalid for_each argument",
		`resource "terraform_data" "a" {}
		 resource "terraform_data" "b" { count = length(terraform_data.a.id) }`: "Invalid count argument",
		`variable "v" {
		   default = 0
		   validation {
		     condition     = var.v > 0
		     error_message = "Too small."
		   }
		 }`: "Invalid value for variable",
	} {
		inputs := evaltest.Inputs(t, evaltest.Tree(text), model.Terraform)
		s, _ := Predict(t.Context(), inputs, Prediction{Graph: graph.Build(inputs.Config)})
		if diags := recorded.Validate(t.Context(), inputs); len(diags) > 0 || !slices.ContainsFunc(s.Diagnostics(), func(d *hcl.Diagnostic) bool { return d.Summary == want }) {
			t.Errorf("%s\nValidate finds %v, and Predict %v; want only the second to find %q", text, diags, s.Diagnostics(), want)
		}
	}
}

// FuzzPredict wants no panic, and no change for certain in what has not been edited.
func FuzzPredict(f *testing.F) {
	for _, seed := range []string{`1`, `{ a = [null, toset(["a"])] }`, `[for k, v in local.map : "${k}%{if v > 1}!%{endif}"]`, `sensitive(local.objects[*].a)`, `true ? {} : local.map`} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, old, edited string) {
		text := func(expression string) string {
			return evaltest.PropertyConfig + `
				resource "terraform_data" "a" {
				  input = ` + expression + `
				  lifecycle { ignore_changes = [input.a["b"], triggers_replace[0]] }
				}
				resource "aws_security_group" "a" {
				  ingress = terraform_data.a.input
				  tags    = terraform_data.a.output
				}
				resource "null_resource" "a" { for_each = terraform_data.a.input }`
		}
		for _, expression := range []string{old, edited} {
			if _, err := config.Load(evaltest.Tree(text(expression)), model.Terraform, config.Surroundings{}); err != nil {
				t.Skip("it is past a limit")
			}
		}
		predictEdit(t, text(old), text(edited))
		s, plan := predictEdit(t, text(old), text(old))
		for _, change := range plan.Changes {
			impure := strings.Contains(old, "uuid") || strings.Contains(old, "timestamp") || strings.Contains(old, "bcrypt")
			if change.Certain() && !change.Quiet() && !impure && s.Err() == nil && !s.Config.Diagnostics.HasErrors() {
				t.Errorf("%s: %s", change.Label(), change.Actions.Verb())
			}
		}
	})
}
