package provider

import (
	"strings"
	"testing"

	"planwalk/model"
	"planwalk/provider/catalog"
)

func TestHoldsData(t *testing.T) {
	for resourceType, want := range map[string][2]bool{
		"aws_db_instance": {true, true}, "google_pubsub_subscription": {true, true}, "acme_database": {true, true},
		"aws_route_table": {false, true}, "google_compute_backend_bucket": {false, true}, "null_resource": {false, true},
		"acme_ledger": {false, false}, "aws_newer_than_the_catalog": {false, false},
	} {
		if holds, known := HoldsData(resourceType); [2]bool{holds, known} != want {
			t.Errorf("%s: holds %v, known %v", resourceType, holds, known)
		}
	}
}

func TestObjectsNamesOnlyTypesAndArgumentsThatExist(t *testing.T) {
	check := func(resourceType string, arguments []string) {
		name, _, _ := strings.Cut(resourceType, "_")
		if _, inCatalog := catalog.Builtin().Provider(name); !inCatalog {
			return
		}
		schema := catalog.Builtin().Schema(model.Managed, resourceType)
		if schema == nil {
			t.Errorf("there is no type %s", resourceType)
			return
		}
		for _, argument := range arguments {
			if first, _, _ := strings.Cut(argument, "."); schema.Fields[first] == nil {
				t.Errorf("%s has no %s", resourceType, argument)
			}
		}
	}
	all := knownObjects()
	for name, types := range all.HoldsData {
		for _, rest := range types {
			check(name+"_"+rest, nil)
		}
	}
	for _, resourceType := range all.Numbered {
		check(resourceType, nil)
	}
	for _, table := range []map[string][]string{all.UniqueBy, all.Stops} {
		for resourceType, arguments := range table {
			check(resourceType, arguments)
		}
	}
}
