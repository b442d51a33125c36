package predict

import (
	"testing"
	"testing/fstest"

	"planwalk/eval/evaltest"
	"planwalk/graph"
	"planwalk/loader/files"
	"planwalk/model"
)

func TestAnOlderProviderPutsInDoubtOnlyWhatItPlansOtherwise(t *testing.T) {
	inputs := func(version, edit string) *files.Tree {
		return files.New(fstest.MapFS{
			".terraform.lock.hcl": {Data: []byte(`provider "registry.terraform.io/hashicorp/aws" { version = "` + version + `" }`)},
			"main.tf": {Data: []byte(`resource "aws_cognito_user_pool" "a" { name = "` + edit + `" }
resource "aws_sqs_queue" "b" { name = "` + edit + `" }`)},
		}, ".", "/project")
	}
	for version, certain := range map[string]bool{"5.100.0": false, "6.1.0": true} {
		earlier, now := evaltest.Inputs(t, inputs(version, "old"), model.Terraform), evaltest.Inputs(t, inputs(version, "new"), model.Terraform)
		imagined, state := Imagine(t.Context(), earlier, graph.Build(earlier.Config))
		_, plan := Predict(t.Context(), now, Prediction{Prior: state, Imagined: imagined, Graph: graph.Build(now.Config)})
		if pool, queue := plan.Changes[0], plan.Changes[1]; pool.Certain() != certain || !queue.Certain() {
			t.Errorf("with %s, the doubts are %q and %q", version, pool.Doubt, queue.Doubt)
		}
	}
}
