package provider

import (
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/provider/catalog"
)

func hasArgument(schema *catalog.Schema, path string) bool {
	kind := schema.ObjectType()
	for name := range strings.SplitSeq(path, ".") {
		if kind == cty.DynamicPseudoType {
			return true
		} else if kind.IsCollectionType() {
			kind = kind.ElementType()
		}
		if !kind.IsObjectType() || !kind.HasAttribute(name) {
			return false
		}
		kind = kind.AttributeType(name)
	}
	return true
}

func TestEveryTypeAndArgumentThatGrantsAccessIsInTheCatalog(t *testing.T) {
	known := catalog.Builtin()
	for name, grants := range KnownAccess().Types {
		schema := known.Schema(model.Managed, name)
		if schema == nil {
			t.Errorf("%s is not in the catalog", name)
			continue
		}
		for _, g := range grants {
			if !slices.Contains([]GrantKind{HeldBy, Guards, Defines, Network, Limits, Binds, Unread}, g.Kind) {
				t.Errorf("%s has the kind %q", name, g.Kind)
			}
			for _, other := range []string{g.Of, g.RoleOf, g.WhoOf} {
				if other != "" && known.Schema(model.Managed, other) == nil {
					t.Errorf("%s names %s, which is not in the catalog", name, other)
				}
			}
			for _, path := range g.Arguments() {
				if !slices.Contains([]string{"ingress", "egress", "allow", "deny"}, path) && !hasArgument(schema, path) && !hasArgument(schema, g.Each+"."+path) {
					t.Errorf("%s has no %s", name, path)
				}
			}
		}
	}
}

func TestGooglesBindingsNameTheirHolder(t *testing.T) {
	for name, want := range map[string]string{
		"google_project_iam_member": "project", "google_storage_bucket_iam_binding": "bucket", "google_bigquery_table_iam_policy": "table_id",
		"google_cloud_run_v2_service_iam_member": "name", "google_service_account_iam_member": "service_account_id",
	} {
		if grants := Grants(name); len(grants) != 1 || !slices.Equal(grants[0].Holder, Names{want}) {
			t.Errorf("%s: got %+v, want the holder %s", name, grants, want)
		}
	}
	if Grants("google_project_iam_audit_config") != nil {
		t.Error("an audit configuration grants nothing")
	}
}

func TestTheArgumentsThatNameAnIdentityAreFoundInTheSchemas(t *testing.T) {
	for name, want := range map[string]string{
		"aws_lambda_function": "role", "aws_instance": "iam_instance_profile", "aws_ecs_task_definition": "execution_role_arn task_role_arn",
		"aws_launch_template": "iam_instance_profile.arn iam_instance_profile.name", "aws_iam_instance_profile": "role", "aws_iam_role_policy": "",
		"aws_autoscaling_group": "initial_lifecycle_hook.role_arn", "google_compute_instance": "service_account.email", "google_cloud_run_v2_job": "template.template.service_account",
		"azurerm_linux_virtual_machine": "identity.identity_ids", "kubernetes_cron_job_v1": "spec.job_template.spec.template.spec.service_account_name",
	} {
		var got []string
		for _, g := range Grants(name) {
			if g.Kind == ActsAs {
				got = append(got, g.Role...)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
