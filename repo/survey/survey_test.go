package survey_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/repo"
	"planwalk/repo/survey"
)

func surveyOf(t *testing.T, request repo.Request) *survey.Survey {
	t.Helper()
	set, err := repo.Open(t.Context(), request, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	all, err := survey.Of(t.Context(), set, nil)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func written(t *testing.T, files map[string]string) repo.Request {
	dir := t.TempDir()
	for name, text := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return repo.Request{Dir: dir}
}

// shops gives the same repository as predicted from nothing, and as compared with itself. Both must have the same survey.
func shops(t *testing.T, check func(*survey.Survey)) {
	request := repo.Request{Dir: t.TempDir()}
	if err := os.CopyFS(request.Dir, os.DirFS(filepath.Join("..", "..", "testdata", "shop"))); err != nil {
		t.Fatal(err)
	}
	check(surveyOf(t, request))
	request.Options.Before = request.Dir
	check(surveyOf(t, request))
}

func same(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestTheInventory(t *testing.T) {
	shops(t, func(all *survey.Survey) {
		inventory := all.Inventory()
		got := []string{fmt.Sprint(inventory.Resources, inventory.AtLeast, inventory.Clouds[0].Regions)}
		for _, service := range inventory.Clouds[0].Services {
			got = append(got, fmt.Sprintf("%s %d+%d", service.Name, service.Count, service.Parts))
		}
		for _, block := range slices.Concat(inventory.Stores, inventory.Public) {
			got = append(got, fmt.Sprint(block.First().Address, block.First().Public))
		}
		same(t, append(got, inventory.Modules[0].Source), "11 false [eu-west-1]", "Databases 2+0", "Servers 3+0", "DNS zones and records 2+0", "Firewalls 2+0", "Networks 1+1",
			"module.store.aws_db_instance.orders[]", "aws_security_group.web[0.0.0.0/0: tcp 443]", "modules/store")
	})
}

func found(all *survey.Survey, query string) (got []string) {
	for _, match := range all.Find(survey.ParseQuery(query)) {
		got = append(got, fmt.Sprint(match.First().Address, match.Stacks()))
	}
	return got
}

func TestFind(t *testing.T) {
	shops(t, func(all *survey.Survey) {
		same(t, found(all, "10.40.7.0"), "aws_subnet.private[network]")
		same(t, found(all, "CIDRSUBNET"), "aws_subnet.private[network]")
		same(t, found(all, "shop.dev.example"), "aws_route53_record.shop[app:dev]")
		same(t, found(all, "databases r6g"), "module.store.aws_db_instance.orders[app:prod]")
		same(t, found(all, "subnet_id")[:1], "output.subnet_id[network]")
		same(t, found(all, "otter"))
	})
}

func TestNoSecretIsSearchedHoweverShort(t *testing.T) {
	all := surveyOf(t, written(t, map[string]string{"a/m/main.tf": `variable "pin" { sensitive = true }`, "a/main.tf": `
provider "acme" { key = "q7z" }
variable "pin" {
  sensitive = true
  default   = "q7z"
}
locals { made = upper("x${var.pin}") }
module "m" {
  source = "./m"
  pin    = "q8z"
}
resource "aws_db_instance" "a" { password = "q9z" }
resource "terraform_data" "a" { input = local.made }
resource "terraform_data" "b" { input = sensitive("q6z") }
output "pin" {
  value     = "q5z"
  sensitive = true
}`}))
	for _, secret := range []string{"q5z", "q6z", "q7z", "q8z", "q9z"} {
		same(t, found(all, secret))
	}
}

func differences(family *survey.Family) (got []string) {
	c := family.Compare()
	for _, d := range slices.Concat(c.Inputs, c.Resources) {
		row := d.Subject.String()
		for _, cell := range d.Cells {
			if row += " | " + cell.Spelled(40).String(); cell.Written().Filename != "" {
				row += fmt.Sprintf(" %s:%d", cell.Written().Filename, cell.Written().Start.Line)
			}
		}
		got = append(got, row)
	}
	return got
}

func TestEnvironmentsOfOneFolder(t *testing.T) {
	shops(t, func(all *survey.Survey) {
		same(t, differences(all.Families()[0]),
			`var.database.size | "db.t4g.small" app/dev.tfvars:6 | "db.r6g.large" app/prod.tfvars:6`,
			`var.stage | "dev" app/dev.tfvars:1 | "prod" app/prod.tfvars:1`,
			`var.workers | 0 app/dev.tfvars:2 | 3 app/prod.tfvars:2`,
			`module.store.size | "db.t4g.small" app/dev.tfvars:6 | "db.r6g.large" app/prod.tfvars:6`,
			`aws_instance.worker | none | 3 instances`,
			`aws_route53_record.shop.name | "shop.dev.example.com" app/main.tf:33 | "shop.prod.example.com" app/main.tf:33`,
			`module.store.aws_db_instance.orders.instance_class | "db.t4g.small" app/dev.tfvars:6 | "db.r6g.large" app/prod.tfvars:6`)
	})
}

func TestEnvironmentsThatAreCopies(t *testing.T) {
	const top = "locals {\n sizes = {\n dev = 1\n prod = 2\n }\n}\nresource \"terraform_data\" \"id\" {}\nresource \"terraform_data\" \"same\" { input = terraform_data.id.id }\n"
	families := surveyOf(t, written(t, map[string]string{
		"envs/dev/app/main.tf":  top + `resource "terraform_data" "a" { input = { size = local.sizes["dev"] } }`,
		"envs/prod/app/main.tf": top + `resource "terraform_data" "a" { input = { size = lookup(local.sizes, "prod", 0), more = true } }`,
		"envs/prod/dns/main.tf": top,
	})).Families()
	if len(families) != 1 {
		t.Fatalf("there are %d families", len(families))
	}
	same(t, append(survey.Brief(families[0].Names()), families[0].Name), "dev", "prod", "envs/*/app")
	same(t, differences(families[0]),
		"terraform_data.a.input.size | 1 envs/dev/app/main.tf:3 | 2 envs/prod/app/main.tf:4",
		"terraform_data.a.input.more | not set | true envs/prod/app/main.tf:9")
}

func TestAModuleThatIsNotInstalledIsNoAllClear(t *testing.T) {
	inventory := surveyOf(t, written(t, map[string]string{"a/main.tf": `module "db" {
  source         = "terraform-aws-modules/rds/aws"
  version        = "6.1.0"
  instance_class = "db.t4g.large"
}`})).Inventory()
	service := inventory.Clouds[0].Services[0]
	same(t, []string{fmt.Sprint(inventory.AtLeast, len(inventory.Unread), inventory.Modules[0].Versions), service.Name, service.Blocks[0].First().Sizes()[0].Spelled(20).String()},
		"true 1 [6.1.0]", "Databases", `"db.t4g.large"`)
}
