package provider

import (
	"strings"
	"testing"

	"planwalk/model"
	"planwalk/provider/catalog"
)

func TestServicesHavePlainNames(t *testing.T) {
	for resourceType, want := range map[string]Service{
		"aws_db_instance":              {Cloud: "AWS", Name: "Databases"},
		"aws_db_subnet_group":          {Cloud: "AWS", Name: "Databases", IsPart: true},
		"aws_vpc_security_group_rule":  {Cloud: "AWS", Name: "Firewalls", IsPart: true},
		"google_sql_database_instance": {Cloud: "Google Cloud", Name: "Databases"},
		"acme_widget":                  {Cloud: "Acme", Name: OtherService},
	} {
		got := ServiceOf(resourceType)
		if got.Rank = 0; got != want {
			t.Errorf("%s: %+v, want %+v", resourceType, got, want)
		}
	}
	if service, _ := ServiceOfModule("terraform-aws-modules/rds/aws//modules/db_instance"); service.Name != "Databases" {
		t.Errorf("the RDS module builds %+v", service)
	}
	if _, known := ServiceOfModule("someone/rds/aws"); known {
		t.Error("a stranger's module is known by its name")
	}
}

func TestWhatOpensAnObjectIsARealArgument(t *testing.T) {
	for resourceType, exposure := range knownServices().Public {
		if strings.HasPrefix(resourceType, "fastly_") { // The catalog lacks that provider.
			continue
		}
		if schema := catalog.Builtin().Schema(model.Managed, resourceType); schema == nil || exposure.Argument != "" && schema.Fields[exposure.Argument] == nil {
			t.Errorf("there is no %s.%s", resourceType, exposure.Argument)
		}
	}
}
