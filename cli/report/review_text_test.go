package report

import (
	"fmt"
	"strings"
	"testing"
)

func TestALongReviewSamplesCreatesAndKeepsEveryUpdate(t *testing.T) {
	stack := func(created int, version string) string {
		return fmt.Sprintf(`
resource "terraform_data" "made" {
  count = %d
  input = "made-${count.index}"
}
resource "terraform_data" "edited" {
  count = 3
  input = "%s-${count.index}"
}`, created, version)
	}
	short := written(t, Text, stack(0, "old"), stack(3, "new"))
	if strings.Count(short, `+ input = "made-`) != 3 || strings.Contains(short, firstOfMany) {
		t.Errorf("a short review lacks a diff:\n%s", short)
	}
	long := written(t, Text, stack(0, "old"), stack(mostCompared, "new"))
	if strings.Count(long, `+ input = "made-`) != 1 || strings.Count(long, firstOfMany) != 1 || strings.Count(long, `~ input = "old-`) != 3 {
		t.Errorf("a long review should have one create's diff, a word on that, and all three updates:\n%.3000s", long)
	}
}

func TestTheDigestSaysWhatIsEditedInEveryInstance(t *testing.T) {
	stack := func(size string) string {
		return fmt.Sprintf("resource \"terraform_data\" \"a\" {\n  count = 600\n  triggers_replace = %q\n}", size)
	}
	digest, _, _ := strings.Cut(written(t, Text, stack("small"), stack("large")), "\n\n")
	if lines := strings.Split(digest, "\n"); len(lines) != 2 || !strings.Contains(lines[1], `terraform_data.a[0..599]: triggers_replace "small" → "large"`) {
		t.Errorf("the digest is\n%s", digest)
	}
}

func TestABlockThatIsNotWrittenHasNoLine(t *testing.T) {
	text := written(t, Text, `locals {}`, `resource "aws_route53_record" "a" {
  zone_id = "Z1"
  name    = "a.example.com"
  type    = "A"
  records = []
  weighted_routing_policy { weight = 1 }
}`)
	if strings.Contains(text, "alias") || !strings.Contains(text, "+ records = []") || !strings.Contains(text, "+ weighted_routing_policy[0].weight = 1") {
		t.Error(text)
	}
}

func TestWhatRunsOnEveryPlanIsNoOutage(t *testing.T) {
	stack := func(version string) string {
		return `resource "null_resource" "always" { triggers = { at = timestamp() } }
resource "null_resource" "edited" { triggers = { version = "` + version + `" } }`
	}
	_, risks, _ := strings.Cut(written(t, Text, stack("1"), stack("2")), risksTitle)
	risks, rest, _ := strings.Cut(risks, causesTitle)
	if _, rest, _ = strings.Cut(rest, everyPlanTitle); strings.Contains(risks, "always") || !strings.Contains(risks, "edited") || !strings.Contains(rest, "always") {
		t.Errorf("the risks are%s\nand on every plan there is%s", risks, rest)
	}
}
