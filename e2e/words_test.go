//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// editedFolder writes one configuration before and after, with the second of each pair put in for the first.
func editedFolder(source string, pairs ...string) map[string]string {
	return map[string]string{"old/main.tf": source, "new/main.tf": strings.NewReplacer(pairs...).Replace(source)}
}

func saysNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in\n%s", part, text)
		}
	}
}

func TestADoubtIsNotCountedTimedOrAdvisedOn(t *testing.T) {
	files := editedFolder(`
data "aws_route53_zone" "z" { name = "a.example" }
resource "aws_route53_record" "r" {
  zone_id = data.aws_route53_zone.z.zone_id
  name    = "www"
  type    = "A"
}
resource "terraform_data" "follower" { triggers_replace = aws_route53_record.r.id }
resource "terraform_data" "sure" { input = 1 }
`, "a.example", "b.example", "input = 1", "input = 2")
	got := execute(t, inFolder(t, files, "review new --before old")).
		says(0, "at least 1 to update; perhaps 1 to replace", "aws_route53_record.r may be replaced", "○ data.aws_route53_zone.z name")
	saysNone(t, got.stdout, "down for", "Cost:", "? terraform_data.follower")
	execute(t, inFolder(t, files, "simulate new --before old")).says(0, "may be down")
}

func TestWhatChangesOnEveryPlanStandsApart(t *testing.T) {
	for _, function := range []string{"timestamp", "uuid", "plantimestamp"} {
		files := editedFolder(`resource "terraform_data" "always" { triggers_replace = `+function+`() }
resource "terraform_data" "edited" { input = 1 }`, "input = 1", "input = 2")
		execute(t, inFolder(t, files, "review new --before old")).
			says(0, "1 to update, besides 1 to replace on every plan", "complete\n  ~ terraform_data.edited: input 1 → 2\n\n", "whatever is edited\n-/+ terraform_data.always")
	}
}

func TestTagsAloneTakeOneLine(t *testing.T) {
	var source strings.Builder
	for i := range 20 {
		fmt.Fprintf(&source, "resource \"aws_sqs_queue\" \"q%d\" {\n  name = \"q%d\"\n  tags = { env = \"a\" }\n}\n", i, i)
	}
	source.WriteString("resource \"aws_sqs_queue\" \"both\" {\n  delay_seconds = 1\n  tags = { env = \"a\" }\n}\n")
	files := editedFolder(source.String(), `env = "a"`, `env = "a", team = "web"`, "delay_seconds = 1", "delay_seconds = 2")
	got := execute(t, inFolder(t, files, "review new --before old")).
		says(0, `only tags change on 20 resources: gains tags.team = "web"`, `aws_sqs_queue.both: delay_seconds 1 → 2, gains tags.team = "web"`)
	saysNone(t, got.stdout, "aws_sqs_queue.q7")
}

func TestAConditionIsToldWithTheCaseThatChanges(t *testing.T) {
	for test, want := range map[string]string{"== 1": "starts with", "> 0": "starts with", "== 0": "does not start with", "!= 1": "does not start with"} {
		files := editedFolder(`resource "aws_sqs_queue" "q" { delay_seconds = length(regexall("^prod", terraform.workspace)) `+test+` ? 10 : 5 }`, "? 10", "? 20")
		execute(t, inFolder(t, files, "review new --before old")).says(0, `delay_seconds 10 → 20 where the workspace `+want+` "prod"`)
	}
}

func TestADiffHasNothingMadeUp(t *testing.T) {
	files := editedFolder(`resource "aws_sqs_queue" "gone" { name = "gone" }
resource "acme_service" "s" {
  size = 1
  domain { name = "a.example" }
}
resource "acme_certificate" "c" { domains = [for d in acme_service.s.domain : d.name] }
`, `resource "aws_sqs_queue" "gone" { name = "gone" }`, "", "size = 1", "size = 2")
	got := execute(t, inFolder(t, files, "review new --before old")).says(0, `- name = "gone"`, "~ size = 1 → 2")
	saysNone(t, got.stdout, "of aws_sqs_queue.gone)", "+ domain", "~ acme_certificate.c")
}
