package main

import (
	"fmt"
	"maps"
	"strings"

	"planwalk/assets/catalog"
	"planwalk/model"
)

// conditional lists fields whose effect may turn on real values that samples can miss: a version that goes down, a
// disk that shrinks, a change of tier. The list is model-labelled, so it only ever takes certainty away.
var conditional = map[string][]string{
	"aws_alb": {"subnets", "subnet_mapping", "security_groups"},
	"aws_batch_compute_environment": {
		"compute_resources.allocation_strategy", "compute_resources.bid_percentage", "compute_resources.ec2_key_pair",
		"compute_resources.image_id", "compute_resources.instance_role", "compute_resources.instance_type",
		"compute_resources.security_group_ids", "compute_resources.subnets", "compute_resources.tags",
		"compute_resources.launch_template", "compute_resources.launch_template.launch_template_id",
		"compute_resources.launch_template.launch_template_name", "compute_resources.launch_template.version",
		"compute_resources.ec2_configuration", "compute_resources.ec2_configuration.image_id_override",
		"compute_resources.ec2_configuration.image_type",
	},
	"aws_dynamodb_table": {"restore_source_name", "restore_source_table_arn"},
	"aws_ecs_service":    {"capacity_provider_strategy", "launch_type", "deployment_controller.type"},
	"aws_eks_cluster": {
		"encryption_config", "encryption_config.resources", "encryption_config.provider.key_arn", "compute_config",
		"compute_config.node_role_arn", "access_config.bootstrap_cluster_creator_admin_permissions",
	},
	"aws_elasticache_cluster":                  {"engine", "engine_version", "node_type"},
	"aws_elasticache_global_replication_group": {"engine", "engine_version"},
	"aws_elasticache_replication_group": {
		"engine", "engine_version", "transit_encryption_enabled", "auth_token", "node_group_configuration",
	},
	"aws_elasticache_serverless_cache": {"engine", "major_engine_version"},
	"aws_elasticsearch_domain": {
		"elasticsearch_version", "encrypt_at_rest.enabled", "node_to_node_encryption.enabled",
		"advanced_security_options.enabled",
	},
	"aws_fsx_lustre_file_system": {"storage_capacity", "metadata_configuration", "metadata_configuration.iops"},
	"aws_fsx_ontap_file_system":  {"ha_pairs", "throughput_capacity_per_ha_pair"},
	"aws_instance": {
		"instance_type", "user_data", "user_data_base64", "ipv6_address_count", "ipv6_addresses", "cpu_options.core_count",
		"cpu_options.threads_per_core", "launch_template.id", "launch_template.name", "launch_template.version",
	},
	"aws_lb":               {"subnets", "subnet_mapping", "security_groups"},
	"aws_msk_cluster":      {"kafka_version"},
	"aws_mwaa_environment": {"airflow_version"},
	"aws_nat_gateway": {
		"secondary_allocation_ids", "secondary_private_ip_address_count", "secondary_private_ip_addresses",
		"availability_zone_address",
	},
	"aws_network_interface": {"private_ips", "private_ip_list", "private_ips_count"},
	"aws_opensearch_domain": {
		"engine_version", "encrypt_at_rest.enabled", "node_to_node_encryption.enabled",
		"advanced_security_options.enabled", "ip_address_type",
	},
	"aws_rds_cluster":            {"storage_type"},
	"aws_spot_instance_request":  {"user_data", "user_data_base64"},
	"aws_ssm_parameter":          {"tier", "type"},
	"aws_subnet":                 {"ipv6_cidr_block"},
	"azurerm_api_management":     {"sku_name", "virtual_network_type", "virtual_network_configuration"},
	"azurerm_bastion_host":       {"sku"},
	"azurerm_cosmosdb_account":   {"capabilities", "backup.type", "analytical_storage_enabled"},
	"azurerm_eventhub_namespace": {"sku"},
	"azurerm_key_vault_key":      {"expiration_date"},
	"azurerm_key_vault_secret":   {"expiration_date"},
	"azurerm_kubernetes_cluster": {
		"default_node_pool.name", "network_profile.network_plugin_mode", "network_profile.network_policy",
		"network_profile.network_data_plane", "network_profile.pod_cidr", "service_principal.client_id",
		"windows_profile.gmsa", "api_server_access_profile.subnet_id", "oidc_issuer_enabled",
	},
	"azurerm_kubernetes_cluster_node_pool": {"os_sku"},
	"azurerm_log_analytics_workspace":      {"sku"},
	"azurerm_managed_disk":                 {"disk_size_gb", "encryption_settings"},
	"azurerm_mssql_database":               {"sku_name", "enclave_type"},
	"azurerm_mssql_elasticpool":            {"enclave_type"},
	"azurerm_mysql_flexible_server":        {"version", "storage.size_gb"},
	"azurerm_postgresql_flexible_server":   {"version", "storage_mb", "administrator_login", "create_mode"},
	"azurerm_postgresql_server":            {"sku_name", "create_mode"},
	"azurerm_public_ip":                    {"domain_name_label_scope"},
	"azurerm_redis_cache":                  {"sku_name"},
	"azurerm_search_service":               {"sku"},
	"azurerm_service_plan":                 {"zone_balancing_enabled"},
	"azurerm_servicebus_namespace":         {"sku", "customer_managed_key"},
	"azurerm_storage_account":              {"account_kind", "account_replication_type", "large_file_share_enabled"},
	"google_bigquery_table":                {"schema"},
	"google_bigtable_instance": {
		"instance_type", "cluster", "cluster.zone", "cluster.storage_type", "cluster.kms_key_name",
	},
	"google_compute_disk":            {"size", "provisioned_iops", "provisioned_throughput"},
	"google_compute_forwarding_rule": {"target", "allow_psc_global_access"},
	"google_compute_instance": {
		"metadata_startup_script", "network_interface.network_ip", "boot_disk.initialize_params.size",
	},
	"google_compute_region_disk": {"size"},
	"google_compute_subnetwork":  {"ip_cidr_range"},
	"google_container_cluster": {
		"enable_k8s_beta_apis.enabled_apis", "ip_allocation_policy.stack_type",
		"private_cluster_config.private_endpoint_subnetwork",
	},
	"google_dataflow_job": {
		"template_gcs_path", "parameters", "temp_gcs_location", "max_workers", "machine_type", "network", "subnetwork",
		"service_account_email", "labels",
	},
	"google_dns_record_set":        {"name"},
	"google_filestore_instance":    {"file_shares.capacity_gb"},
	"google_redis_instance":        {"redis_version"},
	"google_secret_manager_secret": {"replication.auto"},
	"google_sql_database_instance": {"settings.disk_size", "master_instance_name", "instance_type"},
	"google_storage_bucket":        {"retention_policy.is_locked"},
	"tls_locally_signed_cert":      {"early_renewal_hours"},
	"tls_self_signed_cert":         {"early_renewal_hours"},
}

// review adds to a provider's types what probing cannot find.
func review(provider catalog.Contents) error {
	for name, schema := range provider.Types[model.Managed] {
		for _, path := range conditional[name] {
			if !markConditional(schema, path) {
				return fmt.Errorf("%s has no %s: update the table of conditional fields", name, path)
			}
		}
		// It is unknown without any tags, which is how most trials leave it.
		if tags := schema.Fields["tags_all"]; tags != nil && provider.Name == "aws" {
			tags.Preset = true
		}
		// Terraform plans this type itself, so there is no plugin to ask.
		if name == "terraform_data" {
			schema.Fields["input"].Replace = catalog.InPlace
			schema.Fields["triggers_replace"].Replace = catalog.Forces
			schema.Fields["id"].Stable = true
		}
	}
	return nil
}

func markConditional(schema *catalog.Schema, path string) bool {
	name, rest, nested := strings.Cut(path, ".")
	field := schema.Fields[name]
	if field == nil || nested && field.Block == nil {
		return false
	}
	if !nested || field.Replace == catalog.InPlace {
		field.Replace = catalog.Depends
	}
	if !nested {
		return true
	}
	// Blocks that are alike are shared in a schema kept from the embedded catalog.
	field.Block = &catalog.Schema{Legacy: field.Block.Legacy, Fields: maps.Clone(field.Block.Fields)}
	for name, shared := range field.Block.Fields {
		own := *shared
		field.Block.Fields[name] = &own
	}
	return markConditional(field.Block, rest)
}
