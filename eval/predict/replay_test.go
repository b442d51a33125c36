package predict

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"planwalk/eval/evaltest"
	"planwalk/graph"
	"planwalk/model"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
)

var recordings = sync.OnceValues(func() ([]*recording.Object, error) { return recording.Read("../../provider/recording/testdata") })

// replayStride thins out the cases of an ordinary run. PLANWALK_REPLAY=PATTERN replays all those of the types that match.
const replayStride = 23

// TestRecordedEdits predicts the edits that real providers planned, from their state and from an imagined apply.
func TestRecordedEdits(t *testing.T) {
	objects, err := recordings()
	if err != nil {
		t.Fatal(err)
	}
	pattern, seen := os.Getenv("PLANWALK_REPLAY"), 0
	settled, total := map[string]int{}, map[string]int{}
	for _, object := range objects {
		if !regexp.MustCompile(pattern).MatchString(object.Type) {
			continue
		}
		cases := slices.DeleteFunc(slices.Collect(object.Cases()), func(c recording.Case) bool {
			seen++
			return pattern == "" && seen%replayStride != 0 && (c.Derived || len(c.Set) == 1)
		})
		for from, changes := range map[string][]*model.Change{"state": replay(t, cases, false), "imagined": replay(t, cases, true)} {
			for i, c := range cases {
				set, _ := json.Marshal(c.Set)
				what := fmt.Sprintf("%s.%s from %s: %.300s is %s, and is predicted as %s", c.Type, c.Name, from, set, c.Plan, changes[i].Actions.Verb())
				provider, _, _ := strings.Cut(c.Type, "_")
				total[provider+" from "+from]++
				switch right := changes[i].Actions.Verb() == string(c.Plan); {
				case changes[i].Certain() && right:
					settled[provider+" from "+from]++
				case changes[i].Certain(), len(c.Set) == 0 && !c.Derived && from == "state":
					t.Errorf("%s %s%s", what, changes[i].Doubt, startingFrom(c))
				case pattern != "":
					t.Logf("doubted: %s: %s%s", what, changes[i].Doubt, startingFrom(c))
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(total)) {
		share := float64(settled[name]) / float64(total[name])
		t.Logf("%s: %d of %d right and certain, %.1f%%", name, settled[name], total[name], 100*share)
		if pattern == "" && strings.HasPrefix(name, "aws") && share < 0.8 {
			t.Errorf("%s: too few edits are settled", name)
		}
	}
}

func startingFrom(c recording.Case) string {
	was := recording.Block{}
	for path := range c.Set {
		was[path] = c.Prior.At(path)
	}
	text, _ := json.Marshal(was)
	return fmt.Sprintf(" (was %.300s)", text)
}

// replay predicts many cases in one configuration, and gives the change of each.
func replay(t *testing.T, cases []recording.Case, imagined bool) []*model.Change {
	const settings = "provider \"aws\" { region = \"us-east-2\" }\n"
	var before, after strings.Builder
	state := &model.State{Raw: true}
	address := func(i int) model.Instance {
		return model.ResourceName{Type: cases[i].Type, Name: fmt.Sprint("case", i)}.In(model.Root).Instance(model.NoKey)
	}
	for i, c := range cases {
		schema := catalog.Builtin().Schema(model.Managed, c.Type)
		fmt.Fprintf(&before, "resource %q %q {\n%s}\n", c.Type, address(i).Name, asHCL(schema, c.Before))
		fmt.Fprintf(&after, "resource %q %q {\n%s}\n", c.Type, address(i).Name, asHCL(schema, c.After))
		state.Objects = append(state.Objects, &model.Object{Address: address(i), Value: model.Ready(recording.Value(c.Prior))})
	}
	edited := settings + after.String() + `resource "terraform_data" "later" {}`
	var plan *model.Plan
	if imagined {
		_, plan = predictEdit(t, settings+before.String(), edited)
	} else {
		now := evaltest.Inputs(t, evaltest.Tree(edited), model.Terraform)
		_, plan = Predict(t.Context(), now, Prediction{Prior: state, Graph: graph.Build(now.Config)})
	}
	byAddress := map[model.Instance]*model.Change{}
	for _, change := range plan.Changes {
		byAddress[change.Address] = change
	}
	changes := make([]*model.Change, len(cases))
	for i := range cases {
		changes[i] = byAddress[address(i)]
	}
	return changes
}

func asHCL(schema *catalog.Schema, block recording.Block) (text string) {
	for name, value := range block {
		field := schema.Fields[name]
		switch list, isList := value.([]any); {
		case value == recording.Unknown:
			text += name + " = jsondecode(terraform_data.later.id)\n"
		case field.Block == nil:
			known, _ := json.Marshal(value) // A value that is unknown in part is written as text, and then put back.
			var plain any
			_ = json.Unmarshal([]byte(strings.ReplaceAll(string(known), recording.Unknown, "LATER")), &plain)
			written := string(hclwrite.TokensForValue(recording.Value(plain)).Bytes())
			text += name + " = " + strings.ReplaceAll(written, `"LATER"`, "jsondecode(terraform_data.later.id)") + "\n"
		case !isList:
			text += name + " {\n" + asHCL(field.Block, recording.First(value)) + "}\n"
		default:
			for _, element := range list {
				text += name + " {\n" + asHCL(field.Block, recording.First(element)) + "}\n"
			}
		}
	}
	return text
}
