package provider

import (
	"slices"
	"strings"
	"testing"

	"planwalk/model"
	"planwalk/provider/catalog"
)

func hasArgument(schema *catalog.Schema, path string) bool {
	kind := schema.ObjectType()
	for name := range strings.SplitSeq(path, ".") {
		if kind.IsCollectionType() {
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
			if !slices.Contains([]GrantKind{HeldBy, Guards, Defines, Network, Limits, Unread}, g.Kind) {
				t.Errorf("%s has the kind %q", name, g.Kind)
			}
			for _, other := range []string{g.Of, g.RoleOf, g.WhoOf} {
				if other != "" && known.Schema(model.Managed, other) == nil {
					t.Errorf("%s names %s, which is not in the catalog", name, other)
				}
			}
			words := slices.DeleteFunc([]string{g.Direction, g.Effect}, func(word string) bool { return slices.Contains([]string{"ingress", "egress", "allow", "deny"}, word) })
			for _, path := range slices.Concat(words, []string{g.Each, g.Document, g.Unless, g.Priority, g.Protocol, g.Itself, g.Outbound},
				g.Holder, g.Place, g.Role, g.Who, g.What, g.Except, g.Conditions, g.Ports, g.Span, g.Addresses, g.Peers, g.From, g.To, g.Targets) {
				if path != "" && !hasArgument(schema, path) && !hasArgument(schema, g.Each+"."+path) {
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
