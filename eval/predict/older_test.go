package predict

import (
	"fmt"
	"testing"
	"testing/fstest"

	"planwalk/eval/evaltest"
	"planwalk/graph"
	"planwalk/loader/files"
	"planwalk/model"
)

func TestAnOlderProviderPutsInDoubtOnlyWhatItPlansOtherwise(t *testing.T) {
	const service = "resource \"aws_ecs_service\" \"a\" {\nname = \"a\"\n%s\n}"
	for name, c := range map[string]struct {
		text, was, now string
		disputed       bool
	}{
		"a replacement or an update":   {`resource "aws_cognito_user_pool" "a" { name = %q }`, "old", "new", true},
		"an edit that 6 disregards":    {"resource \"aws_cloudwatch_log_group\" \"a\" {\nlog_group_class = \"DELIVERY\"\nretention_in_days = %s\n}", "7", "30", true},
		"an argument that 6 fills in":  {service, `availability_zone_rebalancing = "ENABLED"`, "", true},
		"no edit":                      {service, `availability_zone_rebalancing = "ENABLED"`, `availability_zone_rebalancing = "ENABLED"`, false},
		"an edit that both plan alike": {`resource "aws_sqs_queue" "a" { name = %q }`, "old", "new", false},
	} {
		for _, version := range []string{"5.100.0", "6.1.0"} {
			inputs := func(edit string) *files.Tree {
				return files.New(fstest.MapFS{
					".terraform.lock.hcl": {Data: []byte(`provider "registry.terraform.io/hashicorp/aws" { version = "` + version + `" }`)},
					"main.tf":             {Data: fmt.Appendf(nil, c.text, edit)},
				}, ".", "/project")
			}
			earlier, now := evaltest.Inputs(t, inputs(c.was), model.Terraform), evaltest.Inputs(t, inputs(c.now), model.Terraform)
			imagined, state := Imagine(t.Context(), earlier, graph.Build(earlier.Config))
			_, plan := Predict(t.Context(), now, Prediction{Prior: state, Imagined: imagined, Graph: graph.Build(now.Config)})
			if change := plan.Changes[0]; change.Certain() == (c.disputed && version == "5.100.0") {
				t.Errorf("%s, with %s: %v, with the doubt %q", name, version, change.Actions, change.Doubt)
			}
		}
	}
}
