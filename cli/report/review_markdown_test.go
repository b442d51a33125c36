package report

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/model"
	"planwalk/review"
)

func written(t *testing.T, format Format, before, after string) string {
	t.Helper()
	report, err := review.OfOne(analysistest.Applying(t, before, after, analysis.Options{}), review.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	cmd := &cobra.Command{}
	cmd.SetOut(&text)
	out := New(stream.Stdout(cmd), format)
	if err := Review(out, report, display.Lit("prod")); err != nil || out.Flush() != nil {
		t.Fatal(err)
	}
	return text.String()
}

// rendered is the comment as GitHub would show it, with any HTML in it let through.
func rendered(t *testing.T, markdown string) string {
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe())).Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

var tag = regexp.MustCompile(`<[^>]*>`)

func TestUsersTextStaysText(t *testing.T) {
	stack := func(text, version string) string {
		return fmt.Sprintf(`
variable "v" { default = %s }
resource "null_resource" "keyed" {
  for_each = toset([%s])
  triggers = { %[2]s = var.v }
}
resource "terraform_data" "lines" { input = "one\n${%[2]s}\n${var.v}\n" }
moved {
  from = terraform_data.old[%[2]s]
  to   = terraform_data.new[%[2]s]
}
resource "terraform_data" %[3]q { for_each = toset([%[2]s]) }
`, model.Quote(text+version), model.Quote(text), version)
	}
	skeleton := func(text string) (tags, words string) {
		page := rendered(t, written(t, Markdown, stack(text, "old"), stack(text, "new")))
		return strings.NewReplacer("<code>", "", "</code>", "").Replace(strings.Join(tag.FindAllString(page, -1), "")), html.UnescapeString(tag.ReplaceAllString(page, ""))
	}
	want, _ := skeleton("a b")
	if !strings.HasPrefix(want, "<!-- planwalk review prod --><h3>") || strings.Count(want, "<tr>") != 4 {
		t.Fatalf("the plain comment is %s", want)
	}
	for _, text := range []string{
		"a | b", `a \| b`, "a ` b", "``` x", "a ```` b", "<img src=x>", "</details>", "<!-- a", "a --> b", "[a](b)", "![a](b)", "**a** _b_ ~~c~~", "&amp; &#60;",
		"@team a", "https://example.com/a", "www.example.com a", "a@example.com", "# a", "- [ ] a", `a \`, "$a$ b",
	} {
		tags, words := skeleton(text)
		if tags != want {
			t.Errorf("%q alters the comment's structure:\n%s\nwant\n%s", text, tags, want)
		}
		if address := "null_resource.keyed[" + model.Quote(text) + "]"; strings.Count(words, address) < 3 || !strings.Contains(words, "moved from terraform_data.old["+model.Quote(text)+"]") {
			t.Errorf("%q does not read as itself in\n%s", text, words)
		}
	}
}

const service = `
variable "password" {
  default   = "hunter2-walrus-%[1]d"
  sensitive = true
}
resource "aws_db_instance" "main" {
  engine   = "postgres"
  db_name  = "shop%[1]d"
  password = var.password
}
resource "aws_security_group" "ssh" {
  description = "v%[1]d"
  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = [%[2]q]
  }
}
resource "aws_iam_policy" "app" {
  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = %[3]q }] })
}
resource "aws_sqs_queue" "a" { delay_seconds = %[1]d }
resource "aws_sqs_queue" "b" { delay_seconds = %[1]d }
resource "aws_sns_topic" "c" { name = "c%[1]d" }
resource "aws_sns_topic" "d" { name = "d%[1]d" }
resource "terraform_data" "url" { input = "pg://app:${var.password}@db" }
resource "aws_cloudwatch_log_group" "v%[1]d" { name = "logs-%[1]d" }
`

var before, after = fmt.Sprintf(service, 1, "10.0.0.0/16", "s3:GetObject"), fmt.Sprintf(service, 2, "0.0.0.0/0", "*")

func TestTenChangesFitAScreenAndLeaveNothingOut(t *testing.T) {
	comment := written(t, Markdown, before, after)
	at := 0
	for _, want := range []string{
		"1 to create, 4 to update, 4 to replace, 1 to delete · prediction", "**Data loss:** `aws_db_instance.main` is replaced", "down for",
		"`aws_db_instance.main` db_name \"shop1\" → \"shop2\" at `main.tf:8`", "| `+` create | `aws_cloudwatch_log_group.v2` |",
		`+   ingress[0] = { cidr_blocks = ["0.0.0.0/0"], from_port = 22, protocol = "tcp", self = false, to_port = 22 }`, `Statement[0].Action = "s3:GetObject" → "*"`,
	} {
		next := strings.Index(comment[at:], want)
		if next < 0 {
			t.Fatalf("no %q after byte %d of\n%s", want, at, comment)
		}
		at += next
	}
	inView := regexp.MustCompile(`(?s)</summary>.*?</details>`).ReplaceAllString(comment, "")
	if lines := len(regexp.MustCompile(`(?m)^.`).FindAllString(inView, -1)); lines > 42 {
		t.Errorf("%d lines are in view:\n%s", lines, inView)
	}
}

func TestSecretsStayHidden(t *testing.T) {
	for _, format := range []Format{Text, Markdown, JSON, GitHub} {
		if text := written(t, format, before, after); strings.Contains(text, "walrus") || !strings.Contains(text, "var.password") {
			t.Errorf("%s:\n%s", format, text)
		}
	}
}

func TestAnnotations(t *testing.T) {
	const want = "\n::error file=main.tf,line=8,title=Causes 1 replacement::aws_db_instance.main db_name \"shop1\" → \"shop2\"%0Aaws_db_instance.main is replaced and loses its data"
	if text := written(t, GitHub, before, after); !strings.Contains(text, want) {
		t.Errorf("got\n%s", text)
	}
	stack := func(value string) string { return `resource "terraform_data" "a" { input = ` + value + " }" }
	for line := range strings.Lines(written(t, GitHub, stack(`"a"`), stack(`"50%0A::error::x\r"`))) {
		if !strings.HasPrefix(line, "::notice ") || strings.Contains(line, "%0A::") {
			t.Errorf("a value has become a command: %q", line)
		}
	}
}

func TestALargeReviewFitsAndSaysWhatItLeftOut(t *testing.T) {
	stack := func(version int, instances, blocks int) string {
		var hcl strings.Builder
		fmt.Fprintf(&hcl, "resource \"aws_s3_bucket\" \"zz\" { bucket = \"b%d\" }\n", version)
		fmt.Fprintf(&hcl, "resource \"terraform_data\" \"many\" {\n count = %d\n input = %d\n}\n", instances, version)
		fmt.Fprintf(&hcl, "resource \"terraform_data\" \"long\" { input = join(\"\\n\", [for i in range(1000) : \"line ${i} of version %d, which is 東京\"]) }\n", version)
		for i := range blocks {
			fmt.Fprintf(&hcl, "resource \"terraform_data\" \"block_%d\" { input = \"%d-%d\" }\n", i, i, version)
		}
		return hcl.String()
	}
	for _, c := range []struct {
		instances, blocks int
		want              string
	}{
		{1500, 0, "long diffs are cut._"},
		{2500, 900, "Left out: "},
	} {
		comment := written(t, Markdown, stack(1, c.instances, c.blocks), stack(2, c.instances, c.blocks))
		page := rendered(t, comment)
		if len(comment) > 65_000 || strings.Count(page, "<details>") != strings.Count(page, "</details>") {
			t.Errorf("%d bytes, or a fold that does not close", len(comment))
		}
		for _, want := range []string{c.want, "**Data loss:** `aws_s3_bucket.zz`", fmt.Sprintf("terraform_data.many ×%d", c.instances), `bucket = "b1" → "b2"`} {
			if !strings.Contains(comment, want) {
				t.Errorf("no %q in\n%.1500s\n…\n%s", want, comment, comment[len(comment)-400:])
			}
		}
	}
}
