package origin_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/display"
	"planwalk/inspect/inputs"
	"planwalk/inspect/origin"
	"planwalk/loader"
	"planwalk/model"
)

var shop = map[string]string{
	"terraform.tfvars": `env = "prod"
sizes = {
  dev  = "small"
  prod = "large"
}
pin = "17"
`,
	"main.tf": `variable "env" {}
variable "sizes" {}
variable "pin" {}
variable "disk" { default = 20 }
variable "options" {
  type    = object({ zone = optional(string, "a") })
  default = {}
}
locals {
  size   = var.sizes[var.env]
  merged = merge({ a = 1, b = 2 }, {
    b = 3
  })
  both     = { disk = var.disk, env = var.env }
  name     = "${var.env}-db"
  b        = local.merged.b
  fallback = lookup(var.sizes, "test", local.size)
  zone     = var.options.zone
  loop     = [for size in var.sizes : size][1]
}
module "db" {
  source   = "./db"
  size     = local.size
  disk     = local.both.disk
  password = var.pin
}
resource "terraform_data" "label" { input = local.both.env }
output "size" { value = module.db.size }
`,
	"db/main.tf": `variable "size" {}
variable "disk" {}
variable "password" { sensitive = true }
resource "aws_db_instance" "main" {
  instance_class    = var.size
  allocated_storage = var.disk
  password          = var.password
}
output "size" { value = aws_db_instance.main.instance_class }
`,
}

func open(t *testing.T, files map[string]string) *analysis.Analysis {
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return analysistest.OpenRequest(t, loader.Request{Input: dir}, analysis.Options{})
}

func named(name string) origin.Subject {
	return origin.Subject{Target: model.ModuleTarget(model.Root), Name: name}
}

func sketch(hops []*origin.Hop) string {
	var parts []string
	for _, hop := range hops {
		text := hop.Label
		if hop.Picks {
			text = "by " + text
		}
		if hop.Value != cty.NilVal {
			text += "=" + display.Short(hop.Value, 60)
		}
		if text += " " + hop.Place(); hop.Next != nil {
			text += " [" + sketch(hop.Next) + "]"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "; ")
}

func TestAValueIsFollowedBackToWhereItIsWritten(t *testing.T) {
	a := open(t, shop)
	size := `local.size="large" main.tf:10 [var.sizes.prod="large" terraform.tfvars:4; by var.env="prod" terraform.tfvars:1]`
	for name, want := range map[string]string{
		"local.size":     size,
		"var.disk":       `var.disk=20 main.tf:4, default`,
		"local.name":     `local.name="prod-db" main.tf:15 [var.env="prod" terraform.tfvars:1]`,
		"local.b":        `local.b=3 main.tf:16 [local.merged.b=3 main.tf:12]`,
		"local.fallback": `local.fallback="large" main.tf:17 [` + size + `]`,
		"local.zone":     `local.zone="a" main.tf:18 [var.options.zone="a" main.tf:5, default of its type]`,
		"local.loop":     `local.loop="large" main.tf:19 [var.sizes.prod="large" terraform.tfvars:4]`,
		"output.size": `output.size="large" main.tf:28 [module.db.output.size="large" db/main.tf:9 [module.db.aws_db_instance.main.instance_class="large" db/main.tf:5 ` +
			`[module.db.var.size="large" main.tf:23 [` + size + `]]]]`,
	} {
		if got := sketch(origin.Back(a.Stack, named(name))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestWhatASecretIsMadeOfIsHidden(t *testing.T) {
	target, _ := model.ParseTarget("module.db.aws_db_instance.main")
	got := sketch(origin.Back(open(t, shop).Stack, origin.Subject{Target: target}))
	if strings.Contains(got, `"17"`) || !strings.Contains(got, "var.pin=(sensitive") || !strings.Contains(got, "allocated_storage=20") {
		t.Error(got)
	}
}

func TestAValueIsFollowedForwardOnlyThroughThePartsThatHoldIt(t *testing.T) {
	got := sketch(origin.Forward(open(t, shop).Stack, named("var.disk"), nil))
	if !strings.Contains(got, "[module.db.var.disk=20 main.tf:24 [module.db.aws_db_instance.main.allocated_storage=20 db/main.tf:6]]") || strings.Contains(got, "label") {
		t.Error(got)
	}
}

func TestAModulesInputNamesTheWayToItsValue(t *testing.T) {
	for _, input := range inputs.Describe(open(t, shop).Stack, model.Root.Child("db", model.NoKey)).Inputs {
		if input.Name == "size" && (len(input.From) != 2 || input.From[1].Place() != "terraform.tfvars:4") {
			t.Error(sketch(input.From))
		}
	}
}

func TestACycleEnds(t *testing.T) {
	a := open(t, map[string]string{"main.tf": "locals {\n  a = local.b\n  b = local.a\n}\n"})
	for _, trail := range [][]*origin.Hop{origin.Back(a.Stack, named("local.a")), origin.Forward(a.Stack, named("local.a"), nil)} {
		if got := sketch(trail); !strings.Contains(got, "as above") {
			t.Error(got)
		}
	}
}

func TestWhatIsNotLookedUpIsUnknownAndNotNull(t *testing.T) {
	a := open(t, map[string]string{"main.tf": "data \"aws_ami\" \"base\" {}\nlocals { image = data.aws_ami.base.id }\n"})
	if way := origin.Back(a.Stack, named("local.image"))[0].Way(); len(way) != 2 || way[1].Value.IsKnown() || way[1].Place() != "main.tf:1, looked up" {
		t.Error(sketch(way))
	}
}
