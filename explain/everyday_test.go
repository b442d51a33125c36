package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/loader"
)

func TestEverydayEditsHaveTheirOwnCause(t *testing.T) {
	const topic = "resource \"aws_sns_topic\" \"t\" {\n  name = \"t\"\n}\n"
	const function = `data "archive_file" "code" {
  type        = "zip"
  source_dir  = "${path.module}/src"
  output_path = "f.zip"
  excludes    = ["*.md"]
}
resource "terraform_data" "t" { triggers_replace = data.archive_file.code.output_sha }`
	tagged := func(tags string) string {
		return "provider \"aws\" {\n  default_tags {\n    tags = " + tags + "\n  }\n}\n"
	}
	type tree = map[string]string
	for name, c := range map[string]struct {
		before, after tree
		address, want string
	}{
		"a default tag":        {tree{"main.tf": tagged(`{ A = "1" }`) + topic}, tree{"main.tf": tagged(`{ A = "1", B = "2" }`) + topic}, "aws_sns_topic.t", "expression main.tf:3"},
		"a new provider block": {tree{"main.tf": topic}, tree{"main.tf": tagged(`{ A = "1" }`) + topic}, "aws_sns_topic.t", "expression main.tf:3"},
		"a variable behind a tag, into a module": {
			tree{"main.tf": tagged(`{ A = var.a }`) + "variable \"a\" { default = \"1\" }\nmodule \"m\" { source = \"./m\" }", "m/main.tf": topic},
			tree{"main.tf": tagged(`{ A = var.a }`) + "variable \"a\" { default = \"2\" }\nmodule \"m\" { source = \"./m\" }", "m/main.tf": topic},
			"module.m.aws_sns_topic.t", "variable var.a",
		},
		"a packed file, beside one that is left out": {
			tree{"main.tf": function, "src/app.py": "1", "src/notes.md": "1"}, tree{"main.tf": function, "src/app.py": "2", "src/notes.md": "2"},
			"terraform_data.t", "file src/app.py",
		},
		"a variable made sensitive": {
			tree{"main.tf": "variable \"u\" { default = \"someone\" }\nlocals { u = var.u }\nresource \"terraform_data\" \"t\" { input = local.u }"},
			tree{"main.tf": "variable \"u\" {\ndefault = \"someone\"\nsensitive = true\n}\nlocals { u = var.u }\nresource \"terraform_data\" \"t\" { input = local.u }"},
			"terraform_data.t", "variable var.u",
		},
		"a call of sensitive": {
			tree{"main.tf": "locals { u = \"someone\" }\nresource \"terraform_data\" \"t\" { input = local.u }"},
			tree{"main.tf": "locals { u = sensitive(\"someone\") }\nresource \"terraform_data\" \"t\" { input = local.u }"},
			"terraform_data.t", "expression main.tf:1",
		},
		"an output made sensitive": {
			tree{"main.tf": "module \"m\" { source = \"./m\" }\nresource \"terraform_data\" \"t\" { input = module.m.u }", "m/main.tf": "output \"u\" { value = \"someone\" }"},
			tree{"main.tf": "module \"m\" { source = \"./m\" }\nresource \"terraform_data\" \"t\" { input = module.m.u }", "m/main.tf": "output \"u\" {\nvalue = \"someone\"\nsensitive = true\n}"},
			"terraform_data.t", "expression m/main.tf:1",
		},
		"an edit in a move to another type": {
			tree{"main.tf": `resource "null_resource" "t" { triggers = { v = "1" } }`},
			tree{"main.tf": "resource \"terraform_data\" \"t\" { triggers_replace = [\"1\"] }\nmoved {\nfrom = null_resource.t\nto = terraform_data.t\n}"},
			"terraform_data.t", "expression main.tf:1",
		},
	} {
		t.Run(name, func(t *testing.T) { checkExact(t, predicted(t, c.before, c.after), c.address, []string{c.want}, nil) })
	}
}

func TestAProvidersRegionIsACause(t *testing.T) {
	in := func(region string) map[string]string {
		return map[string]string{"main.tf": fmt.Sprintf(`provider "aws" { region = var.region }
variable "region" { default = %q }
data "aws_region" "here" {}
resource "terraform_data" "t" { input = data.aws_region.here.region }`, region)}
	}
	report := predicted(t, in("us-east-1"), in("eu-west-1"))
	checkExact(t, report, "terraform_data.t", []string{"variable var.region"}, nil)
}

func recordedPlan(dir, plan string) loader.Request {
	return loader.Request{Input: "testdata/" + dir + "/" + plan, ConfigDir: "testdata/" + dir + "/after"}
}

// The plan was made straight after an apply, so every change in it comes back on every plan.
func TestPerpetualDiffsAreNoDrift(t *testing.T) {
	const unproven = "aws_instance.volume_tags"
	for _, before := range []string{analysis.NoBefore, "testdata/perpetual/after"} {
		a := open(t, recordedPlan("perpetual", "plan.json"), analysis.Options{Before: before})
		report, err := a.Why()
		must(t, err)
		if len(report.Changes) != 15 {
			t.Fatalf("%d changes", len(report.Changes))
		}
		for _, e := range report.Changes {
			all, certain := causesOf(report, e.Change.Label())
			if last := all[len(all)-1]; !strings.HasPrefix(last, "perpetual ") || len(e.Advice) == 0 || e.Change.Label() != unproven && (len(all) > 1 || len(certain) != 1) {
				t.Errorf("%s: causes %q, of which %q are certain", e.Change.Label(), all, certain)
			}
		}
		for _, object := range a.Drift() {
			if object.ByHand() && object.Label() != unproven {
				t.Errorf("%s is said to be changed by hand: %v", object.Label(), a.DriftWords(object, nil))
			}
		}
	}
}

func TestDriftSaysWhatWasChangedAndHowToKeepIt(t *testing.T) {
	for _, plan := range []string{"plan.json", "refresh.json", "refresh.txt"} {
		a := open(t, recordedPlan("by-hand", plan), analysis.Options{Before: analysis.NoBefore})
		want := map[string][]string{
			"aws_cloudwatch_log_group.app": {"retention_in_days 7 → 90", "undoes this", "set var.days to 90 at main.tf:5"},
			"aws_iam_role.longer":          {"3600 → 7200", "add max_session_duration = 7200 to the block at main.tf:16"},
			"aws_iam_role.widened":         {"inline_policy gained", `Action = "*"`},
			"aws_security_group.mixed":     {"ingress gained", "0.0.0.0/0"},
			"aws_sns_topic.gone":           {"was deleted"},
		}
		for _, object := range a.Drift() {
			parts, expected := want[object.Label()]
			if object.Relevant != expected {
				t.Errorf("%s: %s is relevant: %v", plan, object.Label(), object.Relevant)
			}
			for _, part := range parts {
				if words := fmt.Sprint(a.DriftWords(object, nil)); !strings.Contains(words, part) {
					t.Errorf("%s: %s lacks %q", plan, words, part)
				}
			}
			delete(want, object.Label())
		}
		if len(want) > 0 || plan != "plan.json" && !strings.Contains(a.Summary(), "5 objects changed outside Terraform") {
			t.Errorf("%s: %q, and %v are left out", plan, a.Summary(), want)
		}
	}
}

func TestARuleAddedByHandIsNotTakenForARivals(t *testing.T) {
	report := why(t, recordedPlan("by-hand", "plan.json"), analysis.Options{Before: "testdata/by-hand/after"})
	checkExact(t, report, "aws_security_group.mixed", []string{"drift aws_security_group.mixed", "perpetual aws_security_group.mixed.ingress"}, nil)
	checkExact(t, report, "aws_iam_role.longer", []string{"drift aws_iam_role.longer"}, nil)
}
