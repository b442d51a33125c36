package diagram_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/analysis"
	"planwalk/inspect/diagram"
	"planwalk/loader"
	"planwalk/model"
)

const diagramRoot = `
variable "n" { default = 0 }
resource "terraform_data" "base" {}
resource "terraform_data" "off" {
  count = var.n
  input = terraform_data.base.id
}
resource "terraform_data" "after_off" { input = terraform_data.off[*].id }
resource "terraform_data" "unknown" { count = length(terraform_data.base.id) }
module "far" {
  source = "acme/far/aws"
  x      = terraform_data.base.id
}
module "app" {
  source = "./app"
  count  = 2
  x      = module.far.out
}
resource "terraform_data" "last" { depends_on = [module.app] }
`

const diagramApp = `
variable "x" {}
resource "terraform_data" "a" { input = var.x }
resource "terraform_data" "b" { input = terraform_data.a.id }
`

func diagramOf(t *testing.T, root, state string, options diagram.DiagramOptions) *diagram.Diagram {
	t.Helper()
	tree := fstest.MapFS{"after/main.tf": {Data: []byte(root)}, "after/app/main.tf": {Data: []byte(diagramApp)}}
	if state != "" {
		tree["state.json"] = &fstest.MapFile{Data: []byte(state)}
	}
	input, err := loader.LoadExample(t.Context(), tree, "diagram")
	if err != nil {
		t.Fatal(err)
	}
	a, err := analysis.Open(t.Context(), input, analysis.Options{Before: analysis.NoBefore})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return diagram.Build(a.Stack, options)
}

// checkPicture compares a line for each box, then one for each arrow that is drawn, in any order.
func checkPicture(t *testing.T, p *diagram.Picture, want ...string) {
	t.Helper()
	var got []string
	for _, box := range p.Boxes {
		got = append(got, strings.Join(p.Label(box).Strings(), " / "))
	}
	for i, arrow := range p.Arrows {
		if !p.Redundant[i] {
			got = append(got, fmt.Sprint(arrow.From.Node, map[bool]string{false: " -> ", true: " .> "}[arrow.Explicit()], arrow.To.Node))
		}
	}
	for i := range got {
		got[i] = strings.ReplaceAll(got[i], "terraform_data.", "")
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestDiagramCarriesOrderPastEmptyBlocks(t *testing.T) {
	d := diagramOf(t, diagramRoot, "", diagram.DiagramOptions{})
	checkPicture(t, d.Whole(),
		"+ base", "+ after_off", "+? unknown ×?", "module.far / not installed", "+ last",
		"+ a ×2 / in module.app", "+ b ×2 / in module.app",
		"base -> after_off", "base -> unknown", "base -> module.far", "module.far -> module.app.a",
		"module.app.a -> module.app.b", "module.app.b .> last")
	if d.LeftOut != 1 {
		t.Errorf("%d blocks are left out, want 1", d.LeftOut)
	}
}

func TestDiagramNeighbourhoods(t *testing.T) {
	d := diagramOf(t, diagramRoot, "", diagram.DiagramOptions{Empty: true})
	checkPicture(t, d.Around(d.Named("terraform_data.off[0]"), 1), "+ base …", "off ×0", "+ after_off", "base -> off", "off -> after_off")
	checkPicture(t, d.Around(d.Named("module.app"), 0), "+ a ×2 …", "+ b ×2 …", "module.app.a -> module.app.b")
	if boxes := d.Named("terraform_data.absent"); boxes != nil {
		t.Errorf("an absent block has boxes %v", boxes)
	}
}

func TestDiagramFoldsAModule(t *testing.T) {
	d := diagramOf(t, diagramRoot, "", diagram.DiagramOptions{Folded: map[model.Module]bool{model.Root.Child("app", model.NoKey): true}})
	folded := d.Named("module.app[1].terraform_data.b")
	checkPicture(t, d.Around(folded, 1), "▸ module.app (+4) / 2 blocks folded", "module.far … / not installed", "+ last",
		"module.far -> module.app", "module.app .> last")
	if edges := folded[0].Out[0].Edges; len(edges) != 1 {
		t.Errorf("one depends_on gives %d edges", len(edges))
	}
}

func TestDiagramShowsEachStepOfACycle(t *testing.T) {
	d := diagramOf(t, `
locals {
  p = local.q
  q = local.p
  r = terraform_data.b.id
}
resource "terraform_data" "a" { input = local.r }
resource "terraform_data" "b" { depends_on = [terraform_data.a] }
`, "", diagram.DiagramOptions{})
	checkPicture(t, d.Whole(), "local.p ↻", "local.q ↻", "local.r ↻", "+ a ↻", "+ b ↻",
		"local.p -> local.q", "local.q -> local.p", "local.r -> a", "a .> b", "b -> local.r")
}

func TestDiagramTakesRemovedBlocksFromTheState(t *testing.T) {
	const resource = `{"mode": "managed", "type": "terraform_data", "name": %q, "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [%s]}`
	state := fmt.Sprintf(`{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "x", "resources": [`+resource+","+resource+"]}",
		"kept", `{"index_key": 0, "attributes": {"id": "k"}}`, "gone", `{"attributes": {"id": "g"}, "dependencies": ["terraform_data.kept"]}`)
	d := diagramOf(t, `resource "terraform_data" "kept" { count = 3 }`, state, diagram.DiagramOptions{})
	checkPicture(t, d.Whole(), "kept ×3 (+2)", "- gone / not in the configuration", "kept -> gone")
}
