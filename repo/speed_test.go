package repo

import (
	"fmt"
	"testing"
	"time"
)

// chains is a repository of stacks of 50 instances each, in chains of five that all call one module.
func chains(stacks int) tree {
	files := tree{"modules/layer/main.tf": `variable "seed" { type = string }
resource "terraform_data" "base" { triggers_replace = [var.seed, "v1"] }
resource "terraform_data" "node" {
  count            = 49
  input            = "node-${count.index}"
  triggers_replace = terraform_data.base.id
}
output "id" { value = terraform_data.base.id }
`}
	for n := range stacks {
		name := func(n int) string { return fmt.Sprintf("teams/team%d/layer%d", n/5, n%5) }
		text, seed := backend(name(n)), `"seed"`
		if n%5 > 0 {
			text, seed = text+reading("below", name(n-1)), "data.terraform_remote_state.below.outputs.id"
		}
		files[name(n)+"/main.tf"] = text + "module \"layer\" {\n  source = \"../../../modules/layer\"\n  seed   = " + seed + "\n}\noutput \"id\" { value = module.layer.id }\n"
	}
	return files
}

// BenchmarkEveryInstanceReplaced edits the module that all stacks call, and gives the cost of 500 stacks over that of 50.
func BenchmarkEveryInstanceReplaced(b *testing.B) {
	took := map[int]time.Duration{}
	dirs := map[int]string{}
	for _, stacks := range []int{50, 500} {
		files := chains(stacks)
		dirs[stacks] = files.edited(b, "modules/layer/main.tf", "v1", "v2").write(b, files.committed(b))
	}
	for b.Loop() {
		for stacks, dir := range dirs {
			request, began := against(dir, "HEAD"), time.Now()
			request.Trace = true
			set, err := Open(b.Context(), request, nil)
			if took[stacks] += time.Since(began); err != nil || len(set.Stacks[stacks-1].Changes()) != 50 {
				b.Fatal(err)
			}
			set.Close()
		}
	}
	b.ReportMetric(took[500].Seconds()/float64(b.N), "s/500-stacks")
	b.ReportMetric(float64(took[500])/float64(took[50]), "x-of-50-stacks")
}

// BenchmarkOneStackSaved edits the first stack of a chain among 500, and reads the repository again.
func BenchmarkOneStackSaved(b *testing.B) {
	files := chains(500)
	dir := files.committed(b)
	time.Sleep(50 * time.Millisecond) // Files as new as the first reading are taken to have been saved since.
	set, saves := open(b, against(dir, "HEAD")), 0
	for b.Loop() {
		saves++
		files.edited(b, "teams/team7/layer0/main.tf", `"seed"`, fmt.Sprintf(`"seed %d"`, saves)).write(b, dir)
		next, err := set.Origin.Reload(b.Context(), nil)
		if err != nil || len(next.Named("teams/team7/layer4").Changes()) != 50 {
			b.Fatal(err)
		}
	}
}
