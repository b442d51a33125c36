# What is known of single types, beyond their schemas. Each key is a field of Type, in provider.go.
# Seconds are model-labelled estimates, meant to be right in order of magnitude. Conditional, reads and runs are model-labelled too, and only
# ever take certainty away. Each other rule has a recorded case.
# Read_defaults are what hashicorp/aws 6.46.0 stored for the ssm_parameter, secretsmanager and lb types. The others are model-labelled.
archive_file: {computes: archive}
aws_acm_certificate: {seconds: [6, 2, 2]}
aws_acm_certificate_validation: {seconds: [60, 2, 1]}
aws_alb: {conditional: [subnets, subnet_mapping, security_groups]}
aws_arn: {computes: arn_parts}
aws_autoscaling_group: {seconds: [60, 20, 240]}
aws_availability_zones: {likely: {names: '["{region}a", "{region}b", "{region}c"]'}}
aws_batch_compute_environment: {conditional: [compute_resources.allocation_strategy, compute_resources.bid_percentage, compute_resources.ec2_key_pair, compute_resources.image_id, compute_resources.instance_role, compute_resources.instance_type, compute_resources.security_group_ids, compute_resources.subnets, compute_resources.tags, compute_resources.launch_template, compute_resources.launch_template.launch_template_id, compute_resources.launch_template.launch_template_name, compute_resources.launch_template.version, compute_resources.ec2_configuration, compute_resources.ec2_configuration.image_id_override, compute_resources.ec2_configuration.image_type]}
aws_caller_identity: {likely: {account_id: '"123456789012"', id: '"123456789012"', arn: '"arn:aws:iam::123456789012:root"'}}
aws_cloudfront_distribution: {seconds: [300, 240, 240]}
aws_cloudwatch_log_group: {seconds: [1, 1, 1]}
aws_db_instance: {seconds: [420, 180, 240]}
aws_db_subnet_group: {seconds: [2, 2, 1]}
aws_default_security_group: {spelling: {ingress.protocol: ip_protocol, egress.protocol: ip_protocol}}
aws_default_tags: {computes: default_tags}
aws_dynamodb_table: {seconds: [10, 15, 5], conditional: [restore_source_name, restore_source_table_arn]}
aws_ebs_volume: {seconds: [10, 30, 10]}
aws_ecs_cluster: {seconds: [10, 5, 10]}
aws_ecs_service: {seconds: [3, 3, 120], conditional: [capacity_provider_strategy, launch_type, deployment_controller.type]}
aws_efs_file_system: {seconds: [6, 2, 4]}
aws_efs_mount_target: {seconds: [85, 2, 20]}
aws_eip: {seconds: [1, 1, 2]}
aws_eks_addon: {seconds: [30, 30, 8]}
aws_eks_cluster: {seconds: [540, 480, 240], conditional: [encryption_config, encryption_config.resources, encryption_config.provider.key_arn, compute_config, compute_config.node_role_arn, access_config.bootstrap_cluster_creator_admin_permissions]}
aws_eks_node_group: {seconds: [150, 480, 240]}
aws_elasticache_cluster: {seconds: [300, 120, 240], conditional: [engine, engine_version, node_type]}
aws_elasticache_global_replication_group: {conditional: [engine, engine_version]}
aws_elasticache_replication_group: {seconds: [600, 240, 360], conditional: [engine, engine_version, transit_encryption_enabled, auth_token, node_group_configuration]}
aws_elasticache_serverless_cache: {conditional: [engine, major_engine_version]}
aws_elasticsearch_domain: {conditional: [elasticsearch_version, encrypt_at_rest.enabled, node_to_node_encryption.enabled, advanced_security_options.enabled]}
aws_fsx_lustre_file_system: {conditional: [storage_capacity, metadata_configuration, metadata_configuration.iops]}
aws_fsx_ontap_file_system: {conditional: [ha_pairs, throughput_capacity_per_ha_pair]}
aws_iam_instance_profile: {seconds: [6, 2, 1]}
aws_iam_policy: {seconds: [1, 1, 1]}
aws_iam_policy_document: {defaults: {version: "2012-10-17", statement.effect: Allow}, computes: aws_policy}
aws_iam_role: {seconds: [1, 1, 1]}
aws_iam_role_policy_attachment: {seconds: [1, 1, 1]}
aws_instance: {seconds: [30, 45, 45], keeps_unwritten: [credit_specification], conditional: [instance_type, user_data, user_data_base64, ipv6_address_count, ipv6_addresses, cpu_options.core_count, cpu_options.threads_per_core, launch_template.id, launch_template.name, launch_template.version]}
aws_internet_gateway: {seconds: [1, 1, 10]}
aws_kms_key: {seconds: [10, 8, 1]}
aws_lambda_function: {seconds: [15, 8, 1]}
aws_lambda_invocation: {read_defaults: {qualifier: $LATEST}}
aws_launch_template: {seconds: [6, 2, 1]}
aws_lb: {seconds: [180, 5, 5], conditional: [subnets, subnet_mapping, security_groups]}
aws_lb_hosted_zone_id: {read_defaults: {load_balancer_type: application}}
aws_lb_listener: {seconds: [1, 1, 1]}
aws_lb_target_group: {seconds: [2, 1, 1]}
aws_msk_cluster: {seconds: [1800, 1200, 240], conditional: [kafka_version]}
aws_mwaa_environment: {conditional: [airflow_version]}
aws_nat_gateway: {seconds: [100, 2, 60], conditional: [secondary_allocation_ids, secondary_private_ip_address_count, secondary_private_ip_addresses, availability_zone_address]}
aws_network_interface: {conditional: [private_ips, private_ip_list, private_ips_count]}
aws_opensearch_domain: {seconds: [1200, 1200, 720], conditional: [engine_version, encrypt_at_rest.enabled, node_to_node_encryption.enabled, advanced_security_options.enabled, ip_address_type]}
aws_partition: {computes: partition}
aws_rds_cluster: {seconds: [90, 60, 150], conditional: [storage_type]}
aws_rds_cluster_instance: {seconds: [420, 180, 480]}
aws_region: {computes: region}
aws_route: {seconds: [1, 1, 1]}
aws_route53_record: {seconds: [40, 40, 40]}
aws_route53_zone: {seconds: [45, 2, 35]}
aws_route_table: {seconds: [1, 1, 1]}
aws_route_table_association: {seconds: [1, 1, 1]}
aws_s3_bucket: {seconds: [3, 2, 1]}
aws_s3_objects: {read_defaults: {max_keys: "1000"}}
aws_secretsmanager_random_password: {read_defaults: {password_length: "32"}}
aws_secretsmanager_secret_version: {read_defaults: {version_stage: AWSCURRENT}}
aws_security_group: {seconds: [3, 2, 2], spelling: {ingress.protocol: ip_protocol, egress.protocol: ip_protocol}}
aws_security_group_rule: {seconds: [1, 1, 1], spelling: {protocol: ip_protocol}}
aws_service_principal: {computes: service_principal}
aws_sns_topic: {seconds: [1, 1, 1]}
aws_spot_instance_request: {conditional: [user_data, user_data_base64]}
aws_sqs_queue: {seconds: [25, 25, 45]}
aws_ssm_document: {read_defaults: {document_format: JSON}}
aws_ssm_parameter: {conditional: [tier, type], read_defaults: {with_decryption: "true"}}
aws_ssm_parameters_by_path: {read_defaults: {with_decryption: "true"}}
aws_subnet: {seconds: [2, 2, 1], conditional: [ipv6_cidr_block]}
aws_subnets: {likely: {ids: '["subnet-1", "subnet-2", "subnet-3"]'}}
aws_vpc: {seconds: [10, 5, 1]}
aws_vpc_endpoint: {seconds: [60, 30, 120]}
aws_vpn_gateway: {seconds: [45, 2, 30]}
azurerm_api_management: {seconds: [2400, 900, 600], conditional: [sku_name, virtual_network_type, virtual_network_configuration]}
azurerm_application_gateway: {seconds: [600, 300, 240]}
azurerm_bastion_host: {seconds: [600, 300, 480], conditional: [sku]}
azurerm_container_registry: {seconds: [25, 15, 15]}
azurerm_cosmosdb_account: {seconds: [240, 180, 480], conditional: [capabilities, backup.type, analytical_storage_enabled]}
azurerm_eventhub_namespace: {conditional: [sku]}
azurerm_firewall: {seconds: [540, 240, 420]}
azurerm_key_vault: {seconds: [160, 10, 600]}
azurerm_key_vault_key: {conditional: [expiration_date]}
azurerm_key_vault_secret: {conditional: [expiration_date]}
azurerm_kubernetes_cluster: {seconds: [300, 240, 240], conditional: [default_node_pool.name, network_profile.network_plugin_mode, network_profile.network_policy, network_profile.network_data_plane, network_profile.pod_cidr, service_principal.client_id, windows_profile.gmsa, api_server_access_profile.subnet_id, oidc_issuer_enabled]}
azurerm_kubernetes_cluster_node_pool: {seconds: [240, 240, 120], conditional: [os_sku]}
azurerm_linux_virtual_machine: {seconds: [50, 60, 60]}
azurerm_linux_web_app: {seconds: [50, 30, 15]}
azurerm_log_analytics_workspace: {conditional: [sku]}
azurerm_managed_disk: {conditional: [disk_size_gb, encryption_settings]}
azurerm_mssql_database: {seconds: [120, 60, 15], conditional: [sku_name, enclave_type]}
azurerm_mssql_elasticpool: {conditional: [enclave_type]}
azurerm_mssql_server: {seconds: [90, 30, 15]}
azurerm_mysql_flexible_server: {conditional: [version, storage.size_gb]}
azurerm_network_interface: {seconds: [5, 5, 12]}
azurerm_network_security_group: {seconds: [4, 4, 10]}
azurerm_postgresql_flexible_server: {seconds: [330, 120, 60], conditional: [version, storage_mb, administrator_login, create_mode]}
azurerm_postgresql_server: {conditional: [sku_name, create_mode]}
azurerm_public_ip: {seconds: [5, 4, 10], conditional: [domain_name_label_scope]}
azurerm_redis_cache: {seconds: [1200, 300, 240], conditional: [sku_name]}
azurerm_resource_group: {seconds: [10, 2, 20]}
azurerm_role_assignment: {seconds: [25, 25, 3]}
azurerm_search_service: {conditional: [sku]}
azurerm_service_plan: {seconds: [12, 10, 6], conditional: [zone_balancing_enabled]}
azurerm_servicebus_namespace: {conditional: [sku, customer_managed_key]}
azurerm_storage_account: {seconds: [60, 15, 8], conditional: [account_kind, account_replication_type, large_file_share_enabled]}
azurerm_subnet: {seconds: [6, 6, 10]}
azurerm_virtual_network: {seconds: [6, 6, 12]}
azurerm_virtual_network_gateway: {seconds: [1800, 900, 720]}
azurerm_windows_virtual_machine: {seconds: [120, 90, 90]}
cloudinit_config: {computes: cloudinit}
external: {runs: program}
google_bigquery_dataset: {seconds: [1, 1, 1]}
google_bigquery_routine: {spelling: {return_type: json}}
google_bigquery_table: {conditional: [schema]}
google_bigtable_instance: {conditional: [instance_type, cluster, cluster.zone, cluster.storage_type, cluster.kms_key_name]}
google_cloud_run_v2_service: {seconds: [30, 30, 10]}
google_cloudfunctions2_function: {seconds: [90, 75, 20]}
google_composer_environment: {seconds: [1500, 900, 480]}
google_compute_address: {seconds: [8, 5, 10]}
google_compute_disk: {seconds: [12, 12, 10], conditional: [size, provisioned_iops, provisioned_throughput]}
google_compute_firewall: {seconds: [12, 12, 12]}
google_compute_forwarding_rule: {conditional: [target, allow_psc_global_access]}
google_compute_instance: {seconds: [20, 45, 60], conditional: [metadata_startup_script, network_interface.network_ip, boot_disk.initialize_params.size]}
google_compute_instance_group_manager: {seconds: [25, 20, 90]}
google_compute_instance_template: {seconds: [8, 2, 12]}
google_compute_network: {seconds: [25, 15, 30]}
google_compute_region_disk: {conditional: [size]}
google_compute_router: {seconds: [12, 12, 12]}
google_compute_router_nat: {seconds: [15, 15, 15]}
google_compute_subnetwork: {seconds: [18, 15, 18], conditional: [ip_cidr_range]}
google_compute_zones: {likely: {names: '["{region}-a", "{region}-b", "{region}-c"]'}}
google_container_cluster: {seconds: [480, 300, 270], conditional: [enable_k8s_beta_apis.enabled_apis, ip_allocation_policy.stack_type, private_cluster_config.private_endpoint_subnetwork]}
google_container_node_pool: {seconds: [90, 300, 240]}
google_dataflow_job: {conditional: [template_gcs_path, parameters, temp_gcs_location, max_workers, machine_type, network, subnetwork, service_account_email, labels]}
google_dataplex_aspect_type: {spelling: {metadata_template: json}}
google_dns_record_set: {seconds: [4, 4, 4], conditional: [name]}
google_filestore_instance: {conditional: [file_shares.capacity_gb]}
google_iam_policy: {computes: google_policy}
google_netblock_ip_ranges: {read_defaults: {range_type: cloud-netblocks}}
google_project: {seconds: [150, 10, 4], spelling: {folder_id: folder_id}}
google_project_iam_member: {seconds: [8, 8, 8]}
google_project_service: {seconds: [22, 2, 15]}
google_pubsub_topic: {seconds: [4, 3, 2]}
google_redis_instance: {seconds: [300, 180, 150], conditional: [redis_version]}
google_secret_manager_secret: {conditional: [replication.auto]}
google_secret_manager_secret_version: {read_defaults: {fetch_secret_data: "true"}}
google_service_account: {seconds: [12, 5, 1]}
google_service_networking_connection: {seconds: [50, 40, 40]}
google_sql_database_instance: {seconds: [600, 240, 120], conditional: [settings.disk_size, master_instance_name, instance_type]}
google_storage_bucket: {seconds: [2, 1, 2], spelling: {location: case}, conditional: [retention_policy.is_locked]}
google_storage_bucket_object: {reads: [source]}
helm_release: {reads: [chart]}
helm_template: {reads: [chart]}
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
tls_certificate: {read_defaults: {verify_chain: "true"}}
tls_locally_signed_cert: {conditional: [early_renewal_hours]}
tls_self_signed_cert: {conditional: [early_renewal_hours]}
