package graph_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// build takes file names and their text in turn.
func build(t testing.TB, pairs ...string) *graph.Graph {
	t.Helper()
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return load(t, files.New(fsys, ".", "/project"))
}

func load(t testing.TB, tree *files.Tree) *graph.Graph {
	t.Helper()
	c, err := config.Load(tree, model.Tofu, config.Surroundings{})
	if err != nil {
		t.Fatal(err)
	}
	return graph.Build(c)
}

func find(t *testing.T, g *graph.Graph, address string) graph.Node {
	t.Helper()
	node, ok := g.Find(address)
	if !ok {
		t.Fatalf("no node %s", address)
	}
	return node
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func layered(t *testing.T) *graph.Graph {
	return build(t, "main.tf", `resource "x_net" "a" {}
resource "x_key" "b" {}
locals { net = x_net.a.id }
module "app" {
  source     = "./app"
  count      = 2
  net        = local.net
  depends_on = [x_key.b]
}
resource "x_dns" "c" {
  tags = { target = module.app[0].id }
  dynamic "x_key" {
    for_each = []
    content { name = x_key.b }
  }
  lifecycle { create_before_destroy = true }
}
resource "x_log" "d" { depends_on = [module.app] }
`, "app/main.tf", `variable "net" {}
resource "x_vm" "web" { net = var.net }
resource "x_vm" "idle" {}
output "id" { value = x_vm.web.id }
`)
}

func TestEdgesKnowTheirReason(t *testing.T) {
	g := layered(t)
	var lines []string
	for _, edge := range g.Needs(find(t, g, "x_dns.c")) {
		lines = append(lines, fmt.Sprint(edge.To, ": ", edge.Explain()))
	}
	expect(t, lines, "[module.app.output.id: tags.target reads module.app[0].id (main.tf:11) provider.x: it uses provider.x]")
}

func TestReach(t *testing.T) {
	g := layered(t)
	expect(t, g.Dependencies(find(t, g, "x_dns.c").Block()), "[x_key.b x_net.a module.app.x_vm.web]")
	expect(t, g.Dependencies(find(t, g, "x_log.d").Block()), "[x_key.b x_net.a module.app.x_vm.idle module.app.x_vm.web]")
	expect(t, g.Resources().Downstream(find(t, g, "module.app[1].x_vm.idle")), "[x_log.d]")
	expect(t, len(g.Upstream(find(t, g, "root"))), fmt.Sprint(len(g.Nodes())-1))
}

func TestCreateFirstSpreadsToDependencies(t *testing.T) {
	g := layered(t)
	for address, want := range map[string]string{"x_dns.c": "true ", "x_net.a": "true c", "module.app.x_vm.web": "true c", "x_log.d": "false "} {
		on, from := g.CreateFirst(find(t, g, address).Block())
		expect(t, fmt.Sprint(on, " ", from.Name), want)
	}
}

func TestResourcesViewRemembersThePath(t *testing.T) {
	view := layered(t).Resources()
	var lines []string
	for _, edge := range view.Needs(find(t, view, "module.app.x_vm.web")) {
		lines = append(lines, fmt.Sprintf("%s %s %s:%d %s", edge.To, edge.Reason, edge.Range.Filename, edge.Range.Start.Line, edge.Via))
	}
	expect(t, strings.Join(lines, "; "), "x_key.b depends_on main.tf:8 [module.app]; x_net.a reference app/main.tf:2 [module.app.var.net local.net]")
}

func TestProviderFollowsTheCall(t *testing.T) {
	g := build(t, "main.tf", `resource "x_cluster" "a" {}
provider "k" {
  alias = "one"
  host  = x_cluster.a.host
}
module "app" {
  source    = "./app"
  providers = { k = k.one }
}`, "app/main.tf", `resource "k_pod" "b" {}`)
	expect(t, g.Dependencies(find(t, g, "module.app.k_pod.b").Block()), "[x_cluster.a]")
}

func TestPlaceholderKeepsItsEdgesAndMakesNoFalseCycle(t *testing.T) {
	g := build(t, "main.tf", `resource "x_role" "a" { issuer = module.eks.issuer }
module "eks" {
  source = "example/eks/aws"
  role   = x_role.a.arn
}`)
	eks := find(t, g, "module.eks.x_thing.inside")
	expect(t, eks.Kind, "placeholder")
	expect(t, g.Resources().Upstream(eks), "[x_role.a]")
	expect(t, g.Resources().Downstream(eks), "[x_role.a]")
	expect(t, len(g.Cycles()), "0")
}

func TestCycleShowsTheShortestLoopOfEachComponent(t *testing.T) {
	diagnostics := build(t, "main.tf", `resource "x_r" "a" { v = x_r.b.id }
resource "x_r" "b" { v = x_r.c.id }
resource "x_r" "c" {
  v          = x_r.a.id
  depends_on = [x_r.b]
}
resource "x_r" "d" { v = local.e }
locals { e = x_r.d.id }
`).Diagnostics()
	if len(diagnostics) != 2 {
		t.Fatal(diagnostics)
	}
	expect(t, diagnostics[0].Summary, "Cycle: local.e → x_r.d → local.e")
	expect(t, diagnostics[1].Detail, `x_r.b: v reads x_r.c.id (main.tf:2)
x_r.c: depends_on names x_r.b (main.tf:5)
Take x_r.b out of the depends_on of x_r.c.`)
	expect(t, diagnostics[1].Subject.Start.Line, "5")
}

func TestOnlyOneRecordedCaseHasACycle(t *testing.T) {
	dirs, _ := filepath.Glob("../testdata/cases/*/after")
	var cyclic []string
	for _, dir := range dirs {
		tree, err := files.Disk(dir)
		if err != nil {
			t.Fatal(err)
		}
		if len(load(t, tree).Cycles()) > 0 {
			cyclic = append(cyclic, filepath.Base(filepath.Dir(dir)))
		}
	}
	expect(t, cyclic, "[invalid-cycle]")
}

func BenchmarkBuild(b *testing.B) {
	for _, blocks := range []int{1000, 10000} {
		var text strings.Builder
		for i := 1; i <= blocks; i++ {
			fmt.Fprintf(&text, "locals { l%d = x_r.r%d.id }\nresource \"x_r\" \"r%[1]d\" { v = [local.l%[1]d, x_r.r%[3]d.id] }\n", i, i-1, i/2)
		}
		c := build(b, "main.tf", text.String()).Config()
		b.Run(fmt.Sprint(blocks), func(b *testing.B) {
			for b.Loop() {
				g := graph.Build(c)
				g.Resources()
				g.Cycles()
			}
		})
	}
}
