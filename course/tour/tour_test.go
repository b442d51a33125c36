package tour

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/model"
	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/repo/survey"
)

func spelled(t *testing.T, texts map[string]string) string {
	example := fstest.MapFS{}
	for name, text := range texts {
		example["after/"+name], example["before/"+name] = &fstest.MapFile{Data: []byte(text)}, &fstest.MapFile{Data: []byte(text)}
	}
	set, err := repo.Open(t.Context(), repo.Request{Example: example, All: true, Options: analysis.Options{Before: analysis.NoBefore}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	var text strings.Builder
	all, err := survey.Of(t.Context(), set, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, stop := range Build(set, all).Stops {
		fmt.Fprintln(&text, stop.Summary)
		for i, item := range stop.Items {
			fmt.Fprintf(&text, "%s %d: %s · %s · %s · %s:%d %v\n", stop.Name, i+1, item.Subject, item.Note, item.Detail, item.At.Filename, item.At.Start.Line, item.Stacks)
			if item.Source != nil {
				fmt.Fprintln(&text, item.Source())
			}
		}
	}
	return text.String()
}

const caller = `provider "aws" {}
variable "owner" { default = "ops" }
variable "name" {}
variable "unused" { default = 1 }
module "store" {
  source = "../modules/store"
  name   = var.name
  owner  = var.owner
}
`

func TestTheTourRanksWhatMatters(t *testing.T) {
	text := spelled(t, map[string]string{
		"dev/main.tf": caller,
		"prod/main.tf": caller + `module "far" { source = "acme/far/aws" }
variable "teams" { default = ["a", "b"] }
resource "aws_sns_topic" "team" {
  count = length(var.teams)
  name  = var.teams[count.index]
}
resource "acme_thing" "odd" {}`,
		"modules/store/main.tf": `variable "name" {}
variable "owner" {}
resource "aws_s3_bucket" "open" {
  bucket = "acme-${var.name}"
  tags   = { Owner = var.owner }
}
resource "aws_s3_bucket" "guarded" {
  bucket = "ledger"
  lifecycle { prevent_destroy = true }
}`,
	})
	for _, want := range []string{
		"stacks 1: prod · at least 4 blocks",
		"modules 1: modules/store · used by 2 stacks",
		"inputs 1: var.name · reaches 1 block, may replace 1 · It is required. It feeds an argument that forces replacement in `module.store.aws_s3_bucket.open` (which holds data).",
		"var.owner · reaches 1 block · It has a default. ·",
		"data 1: module.store.aws_s3_bucket.open · no prevent_destroy", "modules/store/main.tf:3 [dev prod]",
		"data 2: module.store.aws_s3_bucket.guarded · prevent_destroy", "cannot tell for 1 other type: acme_thing",
		"dangers 1: module.store.aws_s3_bucket.open · an edit can lose its data", "A change to `bucket` destroys it, and makes a new one. · modules/store/main.tf:4",
		"dangers 2: aws_sns_topic.team · count over a list",
		"gaps 1: prod · module.far", "prod/main.tf:10 [prod]",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("it lacks %q", want)
		}
	}
	if strings.Contains(text, "var.unused") || strings.Contains(text, "dangers 3") || strings.Contains(text, "--assume") || t.Failed() {
		t.Errorf("got\n%s", text)
	}
}

func TestStacksAreNamedFromTheFolderThatTheyShare(t *testing.T) {
	text := spelled(t, map[string]string{
		"live/eu/net/main.tf": "terraform {\nbackend \"local\" {}\n}\noutput \"id\" { value = 1 }",
		"live/us/app/main.tf": `provider "aws" {}
data "terraform_remote_state" "net" {
  backend = "local"
  config  = { path = "../../eu/net/terraform.tfstate" }
}`,
	})
	for _, want := range []string{"2 stacks, all in live.", "live/eu/net · 0 blocks, needed by 1", "the `local` backend", "can reach us/app.", "applied after eu/net.", "No module is called."} {
		if !strings.Contains(text, want) {
			t.Errorf("it lacks %q:\n%s", want, text)
		}
	}
}

func TestWhatIsUnseenOrSwitchedOffIsSaidToBe(t *testing.T) {
	text := spelled(t, map[string]string{
		"app/main.tf":           "provider \"aws\" {}\n\nmodule \"inner\" { source = \"../modules/inner\" }",
		"far/main.tf":           "provider \"aws\" {}\nmodule \"far\" { source = \"acme/far/aws\" }",
		"modules/inner/main.tf": "resource \"aws_s3_bucket\" \"off\" { count = 0 }\nresource \"aws_s3_bucket\" \"on\" {}",
	})
	for _, want := range []string{
		"It uses aws. · app/main.tf:3", "far · size not known", "always read the plan. Some code could not be read",
		"data 1: module.inner.aws_s3_bucket.on · no prevent_destroy", "data 2: module.inner.aws_s3_bucket.off · switched off",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("it lacks %q:\n%s", want, text)
		}
	}
}

func TestAGapAboveTheFolderKeepsItsPlace(t *testing.T) {
	at := hcl.Range{Filename: "../../main.tf"}
	stack := &stackset.Stack{Name: "app", Dir: ".", Lacks: []model.Gap{{Kind: model.GapModule, Subject: "module.far", Range: at}}}
	if got := newVisit(stack).unplaced(stack.Gaps()[0].Range); got != at {
		t.Errorf("got %v", got)
	}
}

func TestTheTourShowsNoSecretAndNoControlCharacter(t *testing.T) {
	text := spelled(t, map[string]string{"app/main.tf": `provider "aws" {}
variable "key" {
  default   = "hunter2-planted"
  sensitive = true
}
module "far" { source = "git::https://me:hunter2-planted@example.com/\u001b[31m" }
resource "aws_s3_bucket" "b" { bucket = var.key }`})
	if strings.Contains(text, "hunter2") || strings.Contains(text, "\x1b") || !strings.Contains(text, "var.key") {
		t.Errorf("got\n%s", text)
	}
}
