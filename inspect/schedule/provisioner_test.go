package schedule_test

import (
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
)

func resolvedSettings(t *testing.T, a *analysis.Analysis, id string) []string {
	t.Helper()
	var lines []string
	for _, p := range schedule.Provisioners(a.Stack, runNamed(t, scheduled(t, a, schedule.Scenario{}), id)) {
		for _, setting := range p.Settings() {
			lines = append(lines, setting.Name+": "+strings.Join(setting.Lines, " | "))
		}
	}
	return lines
}

func TestProvisionerArgumentsResolveAsFarAsTheyAreKnown(t *testing.T) {
	for argument, want := range map[string]string{
		`"echo ${var.name} ${count.index} ${self.input}"`:  "echo web 0 7",
		`"ping ${self.id} from ${upper(var.name)}"`:        "ping «self.id» from WEB",
		`"login ${var.token} as ${var.name}"`:              "login (sensitive) as web",
		`base64encode("x${var.token}")`:                    "(sensitive)",
		`"echo s3cr3t-t0ken"`:                              "echo (sensitive)",
		`local.script`:                                     "join «terraform_data.peer.id» now",
		`var.name == "web" ? local.script : "no"`:          "join «terraform_data.peer.id» now",
		`["a", "b ${self.id}"]`:                            "a | b «self.id»",
		`{ NAME = var.name, TOKEN = var.token }`:           "NAME=web | TOKEN=(sensitive)",
		`concat(["a"], [self.id])`:                         "a | «self.id»",
		`"bell\u0007"`:                                     `bell\u0007`,
		"join(\"\", [\nvar.name, terraform_data.peer.id])": "«from terraform_data.peer.id»",
	} {
		a := analysistest.Applying(t, "", `
variable "name" { default = "web" }
variable "token" {
  default   = "s3cr3t-t0ken"
  sensitive = true
}
locals { script = "join ${terraform_data.peer.id} now" }
resource "terraform_data" "peer" {}
resource "terraform_data" "node" {
  count = 1
  input = 7
  provisioner "local-exec" {
    command = `+argument+`
  }
}`, analysis.Options{})
		if got := resolvedSettings(t, a, "create terraform_data.node[0]"); !slices.Equal(got, []string{"command: " + want}) {
			t.Errorf("%s: got %q, want %q", argument, got, want)
		}
	}
}

func TestConnectionsMergeAndHideCredentials(t *testing.T) {
	const config = `
variable "password" { default = "never-marked" }
resource "terraform_data" "node" {
  connection {
    host     = "shared.example"
    user     = "root"
    password = var.password
  }
  provisioner "remote-exec" {
    inline = ["echo ${var.password} | sudo -S true"]
    connection {
      user        = "deploy"
      private_key = self.id
    }
  }
}`
	const connection = "connection: host = shared.example | password = (sensitive) | user = deploy | private_key = (sensitive)"
	for reveal, command := range map[bool]string{false: "(sensitive)", true: "never-marked"} {
		got := resolvedSettings(t, analysistest.Applying(t, "", config, analysis.Options{ShowSensitive: reveal}), "create terraform_data.node")
		if want := []string{"inline: echo " + command + " | sudo -S true", connection}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestADestroyProvisionerReadsTheOldObjectAndItsKey(t *testing.T) {
	with := func(keys string) string {
		return `
resource "terraform_data" "node" {
  for_each = ` + keys + `
  input    = each.value
  provisioner "local-exec" {
    when    = destroy
    command = "leave ${each.key} ${self.input}"
  }
}`
	}
	got := resolvedSettings(t, analysistest.Applying(t, with(`{ a = "x", b = "old" }`), with(`{ a = "x" }`), analysis.Options{}), `delete terraform_data.node["b"]`)
	if want := []string{"command: leave b old"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProvisionersChangeStateInOrder(t *testing.T) {
	s := scheduled(t, analysistest.Applying(t, "", `
resource "terraform_data" "node" {
  provisioner "local-exec" { command = "a" }
  provisioner "local-exec" { command = "b" }
  provisioner "local-exec" { command = "c" }
}`, analysis.Options{}), schedule.Scenario{Fail: []string{"terraform_data.node:2"}})
	run := &s.Runs[0]
	const waiting, running = apply.Waiting, apply.Running
	for step, want := range [][]apply.Status{
		{waiting, waiting, waiting}, {waiting, waiting, waiting}, {running, waiting, waiting},
		{apply.Done, running, waiting}, {apply.Done, apply.Failed, apply.Skipped},
	} {
		var got []apply.Status
		for _, p := range schedule.ProvisionersOf(run) {
			got = append(got, s.SegmentStatus(run, schedule.SegmentOf(run, p), step, s.TimeAt(step)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("at step %d: got %v, want %v", step, got, want)
		}
	}
}
