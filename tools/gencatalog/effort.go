package main

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"planwalk/provider/catalog"
)

// common matches the types that most configurations are made of.
var common = regexp.MustCompile(`^aws_(instance|launch_|autoscaling_group|vpc|subnet|route|security_group|network_|nat_|eip|` +
	`lb|iam_|s3_bucket|db_|rds_cluster|dynamodb_table|lambda_|ecs_|eks_|ecr_|cloudfront_distribution|sqs_|sns_|kms_|ebs_|acm_)` +
	`|^google_(compute_(instance|instance_template|disk|network|subnetwork|firewall|router|address)$|storage_bucket|` +
	`container_node_pool|sql_|pubsub_|service_account|project|cloud_run_v2_service$|bigquery_(table|dataset)$)` +
	`|^(helm_|docker_(container|image|network|volume)$|github_(repository|branch_protection|team)|gitlab_(project|group)$|postgresql_)` +
	`|^azurerm_(resource_group|virtual_network$|subnet|network_(security|interface)|public_ip|(linux|windows)_virtual_machine$|` +
	`storage_(account|container)$|kubernetes_cluster(_node_pool)?$|key_vault|managed_disk|role_)`)

// effort bounds a type's arguments times its fields, since each plan costs in proportion to the fields. The top-level
// arguments are probed whatever the effort, and the others shallowest first.
func effort(typeName string) int {
	if common.MatchString(typeName) {
		return 24_000
	}
	return 1_200
}

// byPriority puts common types first and then small ones, so that an interrupted run has done the most good.
func byPriority(types map[string]*catalog.Schema) []string {
	rank := map[string]int{}
	for name, schema := range types {
		if !common.MatchString(name) {
			rank[name] = countFields(schema)
		}
	}
	names := slices.Sorted(maps.Keys(types))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank[a], rank[b]) })
	return names
}
