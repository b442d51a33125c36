# What is known of single types, beyond their schemas. Each key is a field of Type, in provider.go.
# Seconds are model-labelled estimates, meant to be right in order of magnitude. Each other rule has a recorded case.
archive_file: {computes: archive}
aws_acm_certificate: {seconds: [6, 2, 2]}
aws_acm_certificate_validation: {seconds: [60, 2, 1]}
aws_autoscaling_group: {seconds: [60, 20, 240]}
aws_cloudfront_distribution: {seconds: [300, 240, 240]}
aws_cloudwatch_log_group: {seconds: [1, 1, 1]}
aws_db_instance: {seconds: [420, 180, 240]}
aws_db_subnet_group: {seconds: [2, 2, 1]}
aws_default_security_group: {spelling: {ingress.protocol: ip_protocol, egress.protocol: ip_protocol}}
aws_dynamodb_table: {seconds: [10, 15, 5]}
aws_ebs_volume: {seconds: [10, 30, 10]}
aws_ecs_cluster: {seconds: [10, 5, 10]}
aws_ecs_service: {seconds: [3, 3, 120]}
aws_efs_file_system: {seconds: [6, 2, 4]}
aws_efs_mount_target: {seconds: [85, 2, 20]}
aws_eip: {seconds: [1, 1, 2]}
aws_eks_addon: {seconds: [30, 30, 8]}
aws_eks_cluster: {seconds: [540, 480, 240]}
aws_eks_node_group: {seconds: [150, 480, 240]}
aws_elasticache_cluster: {seconds: [300, 120, 240]}
aws_elasticache_replication_group: {seconds: [600, 240, 360]}
aws_iam_instance_profile: {seconds: [6, 2, 1]}
aws_iam_policy: {seconds: [1, 1, 1]}
aws_iam_policy_document: {defaults: {version: "2012-10-17", statement.effect: Allow}}
aws_iam_role: {seconds: [1, 1, 1]}
aws_iam_role_policy_attachment: {seconds: [1, 1, 1]}
aws_instance: {seconds: [30, 45, 45], keeps_unwritten: [credit_specification]}
aws_internet_gateway: {seconds: [1, 1, 10]}
aws_kms_key: {seconds: [10, 8, 1]}
aws_lambda_function: {seconds: [15, 8, 1]}
aws_launch_template: {seconds: [6, 2, 1]}
aws_lb: {seconds: [180, 5, 5]}
aws_lb_listener: {seconds: [1, 1, 1]}
aws_lb_target_group: {seconds: [2, 1, 1]}
aws_msk_cluster: {seconds: [1800, 1200, 240]}
aws_nat_gateway: {seconds: [100, 2, 60]}
aws_opensearch_domain: {seconds: [1200, 1200, 720]}
aws_rds_cluster: {seconds: [90, 60, 150]}
aws_rds_cluster_instance: {seconds: [420, 180, 480]}
aws_route: {seconds: [1, 1, 1]}
aws_route53_record: {seconds: [40, 40, 40]}
aws_route53_zone: {seconds: [45, 2, 35]}
aws_route_table: {seconds: [1, 1, 1]}
aws_route_table_association: {seconds: [1, 1, 1]}
aws_s3_bucket: {seconds: [3, 2, 1]}
aws_security_group: {seconds: [3, 2, 2], spelling: {ingress.protocol: ip_protocol, egress.protocol: ip_protocol}}
aws_security_group_rule: {seconds: [1, 1, 1], spelling: {protocol: ip_protocol}}
aws_sns_topic: {seconds: [1, 1, 1]}
aws_sqs_queue: {seconds: [25, 25, 45]}
aws_subnet: {seconds: [2, 2, 1]}
aws_vpc: {seconds: [10, 5, 1]}
aws_vpc_endpoint: {seconds: [60, 30, 120]}
aws_vpn_gateway: {seconds: [45, 2, 30]}
azurerm_api_management: {seconds: [2400, 900, 600]}
azurerm_application_gateway: {seconds: [600, 300, 240]}
azurerm_bastion_host: {seconds: [600, 300, 480]}
azurerm_container_registry: {seconds: [25, 15, 15]}
azurerm_cosmosdb_account: {seconds: [240, 180, 480]}
azurerm_firewall: {seconds: [540, 240, 420]}
azurerm_key_vault: {seconds: [160, 10, 600]}
azurerm_kubernetes_cluster: {seconds: [300, 240, 240]}
azurerm_kubernetes_cluster_node_pool: {seconds: [240, 240, 120]}
azurerm_linux_virtual_machine: {seconds: [50, 60, 60]}
azurerm_linux_web_app: {seconds: [50, 30, 15]}
azurerm_mssql_database: {seconds: [120, 60, 15]}
azurerm_mssql_server: {seconds: [90, 30, 15]}
azurerm_network_interface: {seconds: [5, 5, 12]}
azurerm_network_security_group: {seconds: [4, 4, 10]}
azurerm_postgresql_flexible_server: {seconds: [330, 120, 60]}
azurerm_public_ip: {seconds: [5, 4, 10]}
azurerm_redis_cache: {seconds: [1200, 300, 240]}
azurerm_resource_group: {seconds: [10, 2, 20]}
azurerm_role_assignment: {seconds: [25, 25, 3]}
azurerm_service_plan: {seconds: [12, 10, 6]}
azurerm_storage_account: {seconds: [60, 15, 8]}
azurerm_subnet: {seconds: [6, 6, 10]}
azurerm_virtual_network: {seconds: [6, 6, 12]}
azurerm_virtual_network_gateway: {seconds: [1800, 900, 720]}
azurerm_windows_virtual_machine: {seconds: [120, 90, 90]}
cloudinit_config: {computes: cloudinit}
google_bigquery_dataset: {seconds: [1, 1, 1]}
google_bigquery_routine: {spelling: {return_type: compact_json}}
google_cloud_run_v2_service: {seconds: [30, 30, 10]}
google_cloudfunctions2_function: {seconds: [90, 75, 20]}
google_composer_environment: {seconds: [1500, 900, 480]}
google_compute_address: {seconds: [8, 5, 10]}
google_compute_disk: {seconds: [12, 12, 10]}
google_compute_firewall: {seconds: [12, 12, 12]}
google_compute_instance: {seconds: [20, 45, 60]}
google_compute_instance_group_manager: {seconds: [25, 20, 90]}
google_compute_instance_template: {seconds: [8, 2, 12]}
google_compute_network: {seconds: [25, 15, 30]}
google_compute_router: {seconds: [12, 12, 12]}
google_compute_router_nat: {seconds: [15, 15, 15]}
google_compute_subnetwork: {seconds: [18, 15, 18]}
google_container_cluster: {seconds: [480, 300, 270]}
google_container_node_pool: {seconds: [90, 300, 240]}
google_dataplex_aspect_type: {spelling: {metadata_template: compact_json}}
google_dns_record_set: {seconds: [4, 4, 4]}
google_project: {seconds: [150, 10, 4], spelling: {folder_id: last_segment}}
google_project_iam_member: {seconds: [8, 8, 8]}
google_project_service: {seconds: [22, 2, 15]}
google_pubsub_topic: {seconds: [4, 3, 2]}
google_redis_instance: {seconds: [300, 180, 150]}
google_service_account: {seconds: [12, 5, 1]}
google_service_networking_connection: {seconds: [50, 40, 40]}
google_sql_database_instance: {seconds: [600, 240, 120]}
google_storage_bucket: {seconds: [2, 1, 2], spelling: {location: upper}}
local_file: {computes: file}
local_sensitive_file: {computes: secret_file}
null_resource: {takes_nulls: triggers, becomes_builtin: triggers}
random_id: {takes_nulls: keepers}
random_integer: {takes_nulls: keepers}
random_password: {one_switch: [numeric, number], takes_nulls: keepers, forces_unless_empty: override_special}
random_pet: {takes_nulls: keepers}
random_shuffle: {takes_nulls: keepers}
random_string: {one_switch: [numeric, number], takes_nulls: keepers, forces_unless_empty: override_special}
random_uuid: {takes_nulls: keepers}
random_uuid4: {takes_nulls: keepers}
random_uuid7: {takes_nulls: keepers}
template_cloudinit_config: {computes: legacy_cloudinit}
template_dir: {computes: template_folder}
template_file: {computes: template}
time_offset: {id_from: base_rfc3339}
time_rotating: {id_from: rfc3339}
time_sleep: {sleeps: true}
time_static: {all_known_given: rfc3339}
