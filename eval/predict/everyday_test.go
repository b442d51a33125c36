package predict

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/eval/evaltest"
	"planwalk/graph"
	"planwalk/loader/rawjson"
	"planwalk/loader/state"
	"planwalk/model"
)

// Each folder in testdata has one everyday edit to each resource whose name starts with "edit". Terraform applied before.tf
// against moto, which left the resources of the state in resources.json.gz, and planned after.tf without a refresh.

// unsettled lists the types to which moto adds something that the provider then removes in every plan, with that plan's action.
var unsettled = map[string]string{"aws_eks_node_group": "replace", "aws_lambda_function": "update", "aws_rds_cluster": "update"}

func fileIn(t *testing.T, dir, name string) string {
	text, err := os.ReadFile(filepath.Join("testdata", dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func predictFromState(t *testing.T, dir, file string) *model.Plan {
	var text []byte
	packed, err := gzip.NewReader(bytes.NewReader([]byte(fileIn(t, dir, "resources.json.gz"))))
	if err == nil {
		text, err = io.ReadAll(packed)
	}
	reader := state.NewReader(rawjson.NewPool())
	if err == nil {
		err = reader.ReadResources(rawjson.NewDecoder(text))
	}
	if err != nil {
		t.Fatal(err)
	}
	inputs := evaltest.Inputs(t, evaltest.Tree(fileIn(t, dir, file)), model.Terraform)
	_, plan := Predict(t.Context(), inputs, Prediction{Prior: reader.State(), Graph: graph.Build(inputs.Config)})
	return plan
}

func TestEverydayEdits(t *testing.T) {
	for dir, least := range map[string]map[string]int{"common-types": {"state": 99, "imagined": 97}, "other-types": {"state": 97, "imagined": 86}} {
		planned := map[string]string{}
		for line := range strings.Lines(fileIn(t, dir, "plan.txt")) {
			planned[strings.Fields(line)[0]] = strings.Fields(line)[1]
		}
		_, imagined := predictEdit(t, fileIn(t, dir, "before.tf"), fileIn(t, dir, "after.tf"))
		for from, plan := range map[string]*model.Plan{"state": predictFromState(t, dir, "after.tf"), "imagined": imagined} {
			settled, edits := 0, 0
			for _, change := range plan.Changes {
				got, want := change.Actions.Verb(), planned[change.Address.String()]
				if change.Certain() && got != want && (from == "state" || want != unsettled[change.Address.Type]) {
					t.Errorf("%s from %s: %s is %s, and is predicted as %s", dir, from, change.Address, want, got)
				}
				if strings.HasPrefix(change.Address.Name, "edit") {
					if edits++; change.Certain() && got == want {
						settled++
					}
				}
			}
			if t.Logf("%s from %s: %d of %d right and certain", dir, from, settled, edits); settled < least[from] {
				t.Errorf("%s from %s: fewer than %d are settled", dir, from, least[from])
			}
		}
	}
}

func TestNothingChangesStraightAfterAnApply(t *testing.T) {
	for _, dir := range []string{"common-types", "other-types"} {
		for _, change := range predictFromState(t, dir, "before.tf").Changes {
			if got := change.Actions.Verb(); got != unsettled[change.Address.Type] && (got != "no-op" || !change.Certain()) {
				t.Errorf("%s: %s is predicted as %s %s", dir, change.Address, got, change.Doubt)
			}
		}
	}
}
