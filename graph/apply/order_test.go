package apply

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/graph"
	"planwalk/loader"
	"planwalk/model"
)

func TestWaitsSayWhy(t *testing.T) {
	order := Build(configured(`resource "x_r" "a" { count = 2 }
resource "x_r" "quiet" { v = x_r.a[0].id }
resource "x_r" "b" {
  triggers = { members = x_r.quiet.id }
}`), planned("update x_r.a[0]", "update x_r.a[1]", "delete,create x_r.b", "no-op x_r.quiet"), nil)
	expect(t, order.blockers("create x_r.b"), `delete x_r.b: the old object goes before the new one is made
update x_r.a[0]: triggers.members reads x_r.quiet.id (main.tf:4), which leads to x_r.a`)
}

func TestProvisionersRunAsRecorded(t *testing.T) {
	logs, _ := filepath.Glob(casePath("*", "apply.jsonl"))
	seen := 0
	for _, path := range logs {
		name := filepath.Base(filepath.Dir(path))
		if name == "provisioner-failure" || !strings.Contains(string(must(os.ReadFile(path))), "apply_start") {
			continue
		}
		var got, want []string
		for _, op := range recorded(t, name).Operations {
			for nth, p := range op.running() {
				got = append(got, fmt.Sprint(op.ID, nth, p.Type))
			}
		}
		for _, entry := range recordedLog(name).Entries {
			for nth, p := range entry.Provisioners {
				want = append(want, fmt.Sprint(string(entry.Action)+" "+entry.Address.String(), nth, p.Type))
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		expect(t, got, fmt.Sprint(want))
		seen += len(want)
	}
	if seen == 0 {
		t.Error("no recorded provisioner")
	}
}

func TestSketchDoesNotStateWhenAsFact(t *testing.T) {
	plan := must(os.Open(casePath("cluster-image", "plan.json")))
	t.Cleanup(func() { _ = plan.Close() })
	input := must(loader.Load(t.Context(), loader.Request{Input: loader.Stdin, Stdin: plan}))
	order := Build(graph.Build(input.Config), input.Plan, input.State)
	expect(t, strings.Contains(order.Notices[0], "may lack edges"), "true")
	for _, id := range []string{"create null_resource.join", "delete null_resource.join"} {
		expect(t, order.named(id).Provisioners[0].Certain, "false")
	}
}

func TestStateStandsInForMissingConfiguration(t *testing.T) {
	order := Build(nil, planned("update x_r.a", "update x_r.b x_r.a"), nil)
	expect(t, order.blockers("update x_r.b"), "update x_r.a: the state records a dependency on it")
}

func TestPredictionAddsTheConfigurationsDependencies(t *testing.T) {
	plan := planned("delete,create x_r.a", "delete,create x_r.b")
	plan.Source = model.FromPrediction
	order := Build(configured("resource \"x_r\" \"a\" {}\nresource \"x_r\" \"b\" { v = x_r.a.id }"), plan, nil)
	expect(t, order.blockers("delete x_r.a"), "delete x_r.b: that object depends on this block, so it is deleted first")
}

func TestUnexpandedBlockIsOneOperation(t *testing.T) {
	plan := planned("create x_r.a", "create x_r.b")
	plan.Changes[0].Address.Key = model.AnyKey
	order := Build(configured("resource \"x_r\" \"a\" { count = var.n }\nresource \"x_r\" \"b\" { v = x_r.a[1].id }"), plan, nil)
	expect(t, order.blockers("create x_r.b"), "create x_r.a[*]: v reads x_r.a[1].id (main.tf:2)")
	expect(t, order.Notices, "[The number of instances is unknown for 1 block marked [*]; each is played as one.]")
}

func TestDeleteGivesWayToItsOwnProvider(t *testing.T) {
	order := Build(configured(`resource "x_cluster" "a" {}
provider "k" { host = x_cluster.a.host }
`), planned("delete k_pod.b x_cluster.a", "update x_cluster.a"), nil)
	expect(t, len(order.Diagnostics), "0")
	expect(t, order.blockers("delete k_pod.b"), "update x_cluster.a: it uses provider.k, which leads to x_cluster.a")
}

func TestCycleOfTheApplyAlone(t *testing.T) {
	order := Build(configured(""), planned("delete x_r.a x_r.b", "delete x_r.b x_r.a", "delete x_r.c"), nil)
	expect(t, order.Diagnostics[0].Summary, "Cycle: delete x_r.a → delete x_r.b → delete x_r.a")
	runs := Simulate(order, Options{}).Runs
	expect(t, []Status{runs[0].Status, runs[1].Status, runs[2].Status}, "[skipped skipped done]")
}

// twoLargeBlocks replaces every instance of two blocks, of which one reads all of the other.
func twoLargeBlocks(instances int) (*graph.Graph, *model.Plan) {
	var lines []string
	for _, format := range []string{"delete,create x_r.a[%d]", "delete,create x_r.b[%d] x_r.a"} {
		for i := range instances {
			lines = append(lines, fmt.Sprintf(format, i))
		}
	}
	return configured("resource \"x_r\" \"a\" {}\nresource \"x_r\" \"b\" { v = x_r.a[count.index].id }"), planned(lines...)
}

func TestWaitsGrowWithTheOperations(t *testing.T) {
	g, plan := twoLargeBlocks(500)
	order, waits := Build(g, plan, nil), 0
	for _, op := range order.Operations {
		waits += len(op.WaitsFor)
	}
	if waits > 3*len(order.Operations) {
		t.Errorf("%d waits for %d operations", waits, len(order.Operations))
	}
	expect(t, len(order.named("delete x_r.a[7]").Blockers()), "500")
}

func BenchmarkBuild50000(b *testing.B) {
	g, plan := twoLargeBlocks(12_500)
	for b.Loop() {
		Build(g, plan, nil)
	}
}

func BenchmarkSimulate50000(b *testing.B) {
	g, plan := twoLargeBlocks(12_500)
	order := Build(g, plan, nil)
	for b.Loop() {
		Simulate(order, Options{})
	}
}
