package repo

import "testing"

func TestWorkspacesThatTheCodeNamesAreEnvironments(t *testing.T) {
	files := tree{
		"keyed/main.tf": backend("keyed") + `resource "terraform_data" "a" { triggers_replace = { trial = "a", live = "b" }[terraform.workspace] }`,
		"tested/main.tf": backend("tested") + `locals { space = terraform.workspace }
resource "terraform_data" "a" { triggers_replace = local.space == "live" ? "a" : "b" }`,
		"plain/main.tf": backend("plain") + `resource "terraform_data" "a" { triggers_replace = "a-${terraform.workspace}" }`,
	}
	for _, test := range []struct {
		file, old, text string
		want            []string
	}{
		{"keyed/main.tf", `"b"`, `"c"`, []string{"keyed:live replace terraform_data.a keyed/main.tf:7"}},
		{"keyed/main.tf", `"b"`, `"b", new = "c"`, []string{"keyed:new create terraform_data.a"}},
		{"tested/main.tf", `"a" :`, `"c" :`, []string{"tested:live replace terraform_data.a tested/main.tf:8"}},
		{"tested/main.tf", `"b"`, `"c"`, []string{"tested:default replace terraform_data.a tested/main.tf:8"}},
		{"tested/main.tf", `local.space == "live" ? "a" : "b"`, `"b"`, []string{"tested replace terraform_data.a? tested/main.tf:8", "tested lacks workspace terraform_data.a"}},
		{"plain/main.tf", `"a-${terraform.workspace}"`, `terraform.workspace == "live" ? "x" : "a-${terraform.workspace}"`, []string{"plain:live replace terraform_data.a plain/main.tf:7"}},
	} {
		_, got := predict(t, files, files.edited(t, test.file, test.old, test.text))
		expect(t, got, test.want...)
	}
}

func TestAReaderInAnyWorkspaceFollowsTheSameOne(t *testing.T) {
	reader := backend("app") + `data "terraform_remote_state" "net" {
  backend   = "s3"
  workspace = terraform.workspace
  config    = { bucket = "state", key = "net" }
}
resource "terraform_data" "a" { triggers_replace = data.terraform_remote_state.net.outputs.range }`
	files := tree{"app/main.tf": reader, "net/main.tf": backend("net") + `output "range" { value = "a-${terraform.workspace}" }`}
	_, got := predict(t, files, files.edited(t, "net/main.tf", "a-", "b-"))
	expect(t, got, "app replace terraform_data.a net/main.tf:7")

	files["net/main.tf"] = backend("net") + `locals { range = terraform.workspace == "live" ? "a" : "b" }
output "range" { value = local.range }`
	_, got = predict(t, files, files.edited(t, "net/main.tf", `"a"`, `"c"`))
	expect(t, got, "app lacks stack data.terraform_remote_state.net")
}
