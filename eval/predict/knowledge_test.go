package predict

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
)

// outcomes predicts text that has OLD|NEW between tildes. An action that ends in ? is not certain.
func outcomes(t *testing.T, text string) string {
	var sides [2]string
	for i, part := range strings.Split(text, "~") {
		before, after, edited := strings.Cut(part, "|")
		if !edited || i%2 == 0 {
			before, after = part, part
		}
		sides[0], sides[1] = sides[0]+before, sides[1]+after
	}
	_, plan := predictEdit(t, sides[0], sides[1])
	var all []string
	for _, change := range plan.Changes {
		if !change.Certain() {
			all = append(all, change.Address.String()+" "+change.Actions.Verb()+"?")
		} else if !change.Actions.Is(model.NoOp) {
			all = append(all, change.Address.String()+" "+change.Actions.Verb())
		}
	}
	return strings.Join(all, ", ")
}

// The recordings hold single objects. These are the cases in which one object bears on another.
func TestKnowledgeAcrossObjects(t *testing.T) {
	const buckets = `
		resource "aws_s3_bucket" "a" { bucket = "a" }
		resource "aws_s3_bucket" "b" { bucket = "b" }
		resource "aws_vpc" "a" {}
		resource "aws_vpc" "b" {}
	`
	for _, test := range []struct{ name, text, want string }{
		{"an id that is the name", `resource "aws_s3_bucket_metric" "m" { bucket = aws_s3_bucket.a.~id|bucket~ }`, ""},
		{"the id of another object", `resource "aws_subnet" "s" { vpc_id = aws_vpc.~a|b~.id }`, "aws_subnet.s replace"},
		{"an id that is written out", `resource "aws_subnet" "s" { vpc_id = ~aws_vpc.a.id|"vpc-1"~ }`, "aws_subnet.s replace?"},
		{"an attribute that two objects may share", `resource "aws_subnet" "s" { tags = { a = aws_vpc.~a|b~.owner_id } }`, "aws_subnet.s update?"},
		{"an argument that the cloud chose", `resource "aws_subnet" "s" { ~|availability_zone = "us-east-1a"~ }`, "aws_subnet.s replace?"},
		{"rules that are all inline", `resource "aws_security_group" "g" { ~|ingress = []~ }`, ""},
		{"rules that another resource may have added", `
			resource "aws_security_group" "g" { ~|ingress = []~ }
			resource "aws_security_group_rule" "r" { security_group_id = aws_security_group.g.id }`, "aws_security_group.g update?"},
		{"a policy in place of the default one", `resource "aws_sns_topic" "t" { ~|policy = "{}"~ }`, "aws_sns_topic.t update"},
		{"a policy that another resource used to set", `
			resource "aws_sns_topic" "t" { ~|policy = "{}"~ }
			~resource "aws_sns_topic_policy" "p" { policy = "{}" }|~`, "aws_sns_topic.t update?, aws_sns_topic_policy.p delete"},
		{"a new version of a launch template", `
			resource "aws_launch_template" "t" { image_id = "~a|b~" }
			resource "terraform_data" "d" { triggers_replace = aws_launch_template.t.latest_version }`, "aws_launch_template.t update, terraform_data.d replace"},
		{"the last default tag is taken away", `
			provider "aws" {
			  ~default_tags { tags = { env = "prod" } }|~
			}
			resource "aws_sns_topic" "tagged" { tags = { team = "web" } }`,
			"aws_s3_bucket.a no-op?, aws_s3_bucket.b no-op?, aws_sns_topic.tagged update?, aws_vpc.a no-op?, aws_vpc.b no-op?"},
		{"a prefix in place of a name", `resource "aws_security_group" "g" { ~name|name_prefix~ = "web" }`, "aws_security_group.g replace"},
		{"containers in another layout", `resource "aws_ecs_task_definition" "t" { container_definitions = "[~| ~{\"name\":\"a\"}]" }`, ""},
		{"a spelling that was never tried", `resource "aws_athena_database" "d" { name = "~shop|Shop~" }`, "aws_athena_database.d no-op?"},
		{"records for each name of a new certificate", `~|
			resource "aws_acm_certificate" "c" {
			  domain_name               = "a.com"
			  subject_alternative_names = ["b.com"]
			  validation_method         = "DNS"
			}
			resource "terraform_data" "d" { for_each = { for o in aws_acm_certificate.c.domain_validation_options : o.domain_name => o } }~`,
			`aws_acm_certificate.c create, terraform_data.d["a.com"] create, terraform_data.d["b.com"] create`},
	} {
		if got := outcomes(t, buckets+test.text); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestWhatIsPlannedFromASecretStaysHidden(t *testing.T) {
	_, plan := predictEdit(t, "", `resource "aws_acm_certificate" "c" {
		domain_name       = sensitive("hunter2.example.com")
		validation_method = "DNS"
	}`)
	if text := display.Value(plan.Changes[0].After.Get()); strings.Contains(text, "hunter2") {
		t.Errorf("got %s", text)
	}
}

func TestAccountsFor(t *testing.T) {
	role := model.ResourceName{Type: "aws_iam_role", Name: "r"}.In(model.Root).Instance(model.NoKey)
	schema := provider.Refined(role.Type, catalog.Builtin().Schema(model.Managed, role.Type))
	for _, test := range []struct {
		name    string
		written cty.Value
		stored  string
		want    bool
	}{
		{"path", model.Null, "/", true},
		{"path", model.Null, "/app/", false},
		{"path", cty.StringVal("/web/"), "/app/", false},
		{"name", model.Null, "terraform-1", true},
		{"assume_role_policy", cty.StringVal(`{"Statement":{"Action":"a"}}`), `{"Statement":[{"Action":["a"]}]}`, true},
		{"assume_role_policy", cty.StringVal(`{"Statement":{"Action":"a"}}`), `{"Statement":{"Action":"b"}}`, false},
	} {
		object := recording.Value(recording.Block{test.name: test.stored})
		if got := AccountsFor(role, schema, model.Attribute(test.name), test.written, object); got != test.want {
			t.Errorf("%s = %s against %q: got %v", test.name, display.Value(test.written), test.stored, got)
		}
	}
}
