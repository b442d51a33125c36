package exercise

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/course/labtest"
	"planwalk/display"
	"planwalk/internal/must"
	"planwalk/model"
)

// TestRecord holds each goal against real Terraform's plans of each attempt, and rewrites testdata.
func TestRecord(t *testing.T) {
	labtest.SkipUnlessRecording(t)
	for _, e := range builtin() {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			recorded := recording{labtest.New(t).Version(), digest(e), map[string]string{}}
			for _, attempt := range attempts(e) {
				t.Run(attempt, func(t *testing.T) {
					code := must.Get(e.Judge(t.Context(), written(t, e, attempt))).Analysis.Config
					recorded.Goals[attempt] = signs(e.judge(code, planner(t, e, attempt)))
				})
			}
			if !t.Failed() {
				put(t, "testdata/"+e.Name+".json", string(must.Get(json.Marshal(recorded)))+"\n")
			}
		})
	}
}

// planner plans in one lab. A scenario that starts from the attempt as applied gets a second.
func planner(t *testing.T, e *Exercise, attempt string) func(scenario) *outcome {
	labs, faults := map[bool]*labtest.Lab{}, map[bool]error{}
	return func(s scenario) *outcome {
		if labs[s.later] == nil {
			lab := labtest.New(t)
			if strings.Contains(e.Solution()+e.Prepare+string(must.Get(fs.ReadFile(e.folder, "start/main.tf"))), "aws_") {
				lab.StartMoto()
			}
			if out, err := lab.Shell(e.Prepare); err != nil {
				t.Fatal(out)
			}
			if e.Applied {
				lab.Install(e.part(e.earlier()))
				lab.Terraform("init")
				lab.DropChecksums()
				lab.Terraform("apply", "-auto-approve")
			}
			lab.Install(e.part("start"))
			lab.Install(e.part(attempt))
			_, faults[s.later] = lab.Try("init", "-force-copy")
			if lab.DropChecksums(); s.later {
				// A wrong attempt may create a name before it deletes its holder. A second apply gets there.
				if _, err := lab.Try("apply", "-auto-approve"); err != nil {
					lab.Terraform("apply", "-auto-approve")
				}
			}
			labs[s.later] = lab
		}
		if err := faults[s.later]; err != nil {
			t.Log(err)
			return &outcome{fault: "init fails"}
		}
		return realOutcome(t, labs[s.later], s, string(must.Get(fs.ReadFile(e.folder, "exercise.hcl"))))
	}
}

// realOutcome reads Terraform's output without the product's own readers, which are part of what is being judged.
func realOutcome(t *testing.T, lab *labtest.Lab, s scenario, goals string) *outcome {
	lab.Write("given.json", display.JSON(cty.ObjectVal(s.given)))
	printed, err := lab.Try("plan", "-no-color", "-input=false", "-var-file=given.json", fmt.Sprint("-destroy=", s.destroy), "-out=tfplan")
	if err != nil {
		t.Log(err)
		return &outcome{fault: "the plan fails"}
	}
	var plan struct {
		Changes []struct {
			Address, Mode string
			Previous      string `json:"previous_address"`
			Change        struct {
				Actions   []string
				After     ctyjson.SimpleJSONValue
				Importing struct{ ID string }
			}
		} `json:"resource_changes"`
		Outputs map[string]struct{ After *ctyjson.SimpleJSONValue } `json:"output_changes"`
	}
	if err := json.Unmarshal(lab.Terraform("show", "-json", "tfplan"), &plan); err != nil {
		t.Fatal(err)
	}
	o := &outcome{outputs: map[string]cty.Value{}, printed: string(printed)}
	for name, output := range plan.Outputs {
		if o.outputs[name] = cty.NullVal(cty.DynamicPseudoType); output.After != nil {
			o.outputs[name] = output.After.Value
		}
	}
	dot := ""
	// Each command costs seconds with the AWS provider, so only those that a goal needs are run.
	if strings.Contains(goals, "formatted") {
		_, untidy := lab.Try("fmt", "-check", "-recursive")
		o.formatted = untidy == nil
	}
	if strings.Contains(goals, ".needs") {
		dot = string(lab.Terraform("graph", "-type=plan"))
	}
	for _, c := range plan.Changes {
		address, verb := must.Get(model.ParseInstance(c.Address)), c.Change.Actions[0]
		if len(c.Change.Actions) == 2 {
			verb = "replace"
		}
		if c.Mode == "managed" {
			o.objects = append(o.objects, object{
				address: address, verb: verb, movedFrom: c.Previous, importID: c.Change.Importing.ID, values: c.Change.After.Value,
				createdFirst: slices.Equal(c.Change.Actions, []string{"create", "delete"}), needs: upstream(dot, address.Block().String()+" (expand)"),
			})
		}
	}
	return o
}

var dotEdge = regexp.MustCompile(`"\[root\] (.*)" -> "\[root\] (.*)"`)

func upstream(dot, from string) (names []string) {
	edges := dotEdge.FindAllStringSubmatch(dot, -1)
	for queue, seen := []string{from}, map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range edges {
			if edge[1] == queue[0] && !seen[edge[2]] {
				seen[edge[2]], queue, names = true, append(queue, edge[2]), append(names, strings.TrimSuffix(edge[2], " (expand)"))
			}
		}
	}
	return names
}
