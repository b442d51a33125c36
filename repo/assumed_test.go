package repo

import "testing"

func TestTheDefaultOfAnUnsetEnvironmentVariableIsOnlyOneOfItsValues(t *testing.T) {
	files := tree{
		"m/main.tf":    "variable \"stage\" {}\nresource \"terraform_data\" \"a\" { triggers_replace = var.stage == \"live\" ? 1 : 0 }\n",
		"parts/dev.tf": `resource "terraform_data" "b" { input = 1 }`, "parts/live.tf": `resource "terraform_data" "b" { input = 2 }`,
		"u/terragrunt.hcl": `terraform { source = "../m" }
locals { stage = get_env("STAGE", "dev") }
inputs = { stage = local.stage }
generate "part" {
  path      = "part.tf"
  if_exists = "overwrite"
  contents  = local.stage == "dev" ? file("../parts/dev.tf") : file("../parts/live.tf")
}`,
	}
	_, got := predict(t, files, files.edited(t, "m/main.tf", "? 1", "? 2"))
	expect(t, got, "u replace terraform_data.a? m/main.tf:2", "u lacks environment terraform_data.a")
	_, got = predict(t, files, files.edited(t, "parts/live.tf", "2", "3"))
	expect(t, got, "u lacks environment part.tf")
	_, got = predict(t, files, files.edited(t, "parts/dev.tf", "1", "3"))
	expect(t, got, "u update terraform_data.b parts/dev.tf:1")
}

func TestAGeneratedFileDoesNotHideTheOriginalThatItIsChosenFrom(t *testing.T) {
	const unit, choice = "terraform { source = \"../m\" }\n", `generate "part" {
  path      = "part.tf"
  if_exists = "overwrite"
  contents  = get_env("STAGE", "dev") == "dev" ? "" : file("../m/part.tf")
}`
	files := tree{"m/main.tf": `resource "terraform_data" "a" {}`, "m/part.tf": `resource "terraform_data" "b" { input = 2 }`, "u/terragrunt.hcl": unit + choice}
	_, got := predict(t, files, files.edited(t, "m/part.tf", "2", "3"))
	expect(t, got, "u lacks environment part.tf")
	_, got = predict(t, files, files.edited(t, "m/part.tf", "resource", "# A comment.\nlocals { unused = 1 }\nresource"))
	expect(t, got)
	_, got = predict(t, tree{"m/main.tf": files["m/main.tf"], "u/terragrunt.hcl": unit}, files)
	expect(t, got, "u lacks environment part.tf")
}

func TestALocalCountsIfAnotherFormOfAnotherFileReadsIt(t *testing.T) {
	generate := func(name string) string {
		return "generate \"" + name + "\" {\npath = \"" + name + ".tf\"\nif_exists = \"overwrite\"\n" +
			`contents = get_env("STAGE", "dev") == "dev" ? "" : file("../parts/` + name + ".tf\")\n}\n"
	}
	files := tree{
		"m/main.tf": `resource "terraform_data" "a" {}`, "parts/sizes.tf": `locals { size = 2 }`, "parts/disk.tf": `resource "terraform_data" "b" { input = local.size }`,
		"u/terragrunt.hcl": "terraform { source = \"../m\" }\n" + generate("sizes") + generate("disk"),
	}
	_, got := predict(t, files, files.edited(t, "parts/sizes.tf", "2", "3"))
	expect(t, got, "u lacks environment sizes.tf")
}

func TestASwitchMayBeOnWhereTheValuesAreNotAtHand(t *testing.T) {
	const switched = `variable "logs" { default = false }
resource "terraform_data" "a" {
  count            = var.logs ? 1 : 0
  triggers_replace = 1
}
`
	files := tree{"open/main.tf": backend("open") + switched + `variable "account" {}`, "closed/main.tf": backend("closed") + switched}
	_, got := predict(t, files, files.edited(t, "open/main.tf", "replace = 1", "replace = 2"))
	expect(t, got, "open lacks variable var.logs")
	_, got = predict(t, files, files.edited(t, "closed/main.tf", "replace = 1", "replace = 2"))
	expect(t, got)
}
