package explain_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"planwalk/analysis"
	"planwalk/loader"
)

// chain is blocks of counted resources, each reading the one before it.
func chain(depth, width int, read string, version int) map[string]string {
	source := fmt.Sprintf("variable \"v\" { default = \"v%d\" }\n", version)
	for i := range depth {
		value := "var.v"
		if i > 0 {
			value = strings.ReplaceAll(read, "BLOCK", fmt.Sprintf("terraform_data.n%d", i-1))
		}
		source += fmt.Sprintf("resource \"terraform_data\" \"n%d\" {\n  count = %d\n  triggers_replace = %s\n}\n", i, width, value)
	}
	return map[string]string{"main.tf": source}
}

// entries is a resource for each entry of a map that passes through a for expression. The second version drops half of
// them and edits the rest.
func entries(width, version int) map[string]string {
	var items strings.Builder
	for i := range width / version {
		fmt.Fprintf(&items, "k%d = { size = %d }\n", i, version)
	}
	return map[string]string{"main.tf": "locals {\n  all = {\n" + items.String() + `}
}
resource "terraform_data" "n" {
  for_each         = { for k, v in local.all : k => v if v.size > 0 }
  triggers_replace = each.value.size
}`}
}

// BenchmarkWhy reports the seconds that 1,000 instances take, and how many times longer 10,000 do: 10 if the cost is linear.
func BenchmarkWhy(b *testing.B) {
	run := func(name string, files func(width, version int) map[string]string) {
		b.Run(name, func(b *testing.B) {
			var small, large time.Duration
			for b.Loop() {
				small += timeWhy(b, files(1000, 1), files(1000, 2))
				large += timeWhy(b, files(10000, 1), files(10000, 2))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(small.Seconds()/float64(b.N), "s/1000")
			b.ReportMetric(float64(large)/float64(small), "10000/1000")
		})
	}
	run("deep", func(width, version int) map[string]string {
		return chain(20, width/20, "BLOCK[count.index].id", version)
	})
	for _, read := range [][2]string{
		{"index", "BLOCK[count.index].id"},
		{"element", "element(BLOCK[*].id, count.index)"},
		{"mixed", `format("%s-%s", element(BLOCK[*].id, count.index), var.v)`},
		{"all", `md5(join(",", BLOCK[*].id))`},
	} {
		run(read[0], func(width, version int) map[string]string { return chain(2, width, read[1], version) })
	}
	run("entries", entries)
	run("yaml", editedYAML)
	run("renamed", renamedKeys)
}

const overMap = `
resource "null_resource" "r" {
  for_each = local.m
  triggers = { v = each.value }
}`

// editedYAML is a resource for each entry of a YAML file. The second version edits every entry.
func editedYAML(width, version int) map[string]string {
	var items strings.Builder
	for i := range width {
		fmt.Fprintf(&items, "k%d: v%d-%d\n", i, version, i)
	}
	return map[string]string{"d.yaml": items.String(), "main.tf": `locals { m = yamldecode(file("d.yaml")) }` + overMap}
}

// renamedKeys is a resource for each entry of a map. The second version renames every key.
func renamedKeys(width, version int) map[string]string {
	var items strings.Builder
	for i := range width {
		fmt.Fprintf(&items, "v%d_%d = %d\n", version, i, i)
	}
	return map[string]string{"main.tf": "locals {\n  m = {\n" + items.String() + "}\n}" + overMap}
}

func timeWhy(b *testing.B, before, after map[string]string) time.Duration {
	a := open(b, loader.Request{Input: writeFiles(b, b.TempDir(), after)}, analysis.Options{Before: writeFiles(b, b.TempDir(), before)})
	start := time.Now()
	report, err := a.Why()
	took := time.Since(start)
	must(b, err)
	if len(report.Changes) < 1000 || !report.Groups[len(report.Groups)-1].Certain {
		b.Fatal(report.Headline())
	}
	return took
}
