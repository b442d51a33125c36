# What the real objects behind resource types are like. No schema says this, so all of it is model-labelled, and what planwalk
# says from it is hedged. The keys are the fields of objects, in objects.go.
holds_data:
  aws: [
    acmpca_certificate_authority, athena_database, backup_logically_air_gapped_vault, backup_vault, cloudhsm_v2_cluster, cloudsearch_domain,
    cloudtrail_event_data_store, cloudwatch_event_archive, cloudwatch_log_group, cloudwatch_log_stream, codeartifact_domain, codeartifact_repository,
    codecatalyst_source_repository, codecommit_repository, cognito_identity_pool, cognito_user_pool, customerprofiles_domain, db_cluster_snapshot,
    db_instance, db_snapshot, db_snapshot_copy, directory_service_directory, docdb_cluster, docdb_cluster_snapshot, docdbelastic_cluster,
    dsql_cluster, dynamodb_global_table, dynamodb_table, dynamodb_table_replica, ebs_snapshot, ebs_snapshot_copy, ebs_volume, ecr_repository,
    ecrpublic_repository, efs_file_system, eks_cluster, elasticache_cluster, elasticache_global_replication_group, elasticache_replication_group,
    elasticache_serverless_cache, elasticsearch_domain, finspace_kx_database, finspace_kx_volume, fsx_backup, fsx_lustre_file_system,
    fsx_ontap_file_system, fsx_ontap_volume, fsx_openzfs_file_system, fsx_openzfs_snapshot, fsx_openzfs_volume, fsx_windows_file_system,
    glacier_vault, glue_catalog_database, glue_catalog_table, grafana_workspace, kendra_index, keyspaces_keyspace, keyspaces_table, kinesis_stream,
    kinesis_video_stream, kms_external_key, kms_key, kms_replica_external_key, kms_replica_key, lightsail_bucket, lightsail_database, lightsail_disk,
    media_store_container, memorydb_cluster, memorydb_multi_region_cluster, memorydb_snapshot, mq_broker, msk_cluster, msk_serverless_cluster,
    msk_topic, neptune_cluster, neptune_cluster_snapshot, neptunegraph_graph, odb_cloud_autonomous_vm_cluster, odb_cloud_vm_cluster,
    opensearch_domain, opensearchserverless_collection, organizations_account, paymentcryptography_key, prometheus_workspace, qldb_ledger,
    rds_cluster, redshift_cluster, redshift_cluster_snapshot, redshiftserverless_namespace, redshiftserverless_snapshot, rekognition_collection,
    s3_bucket, s3_directory_bucket, s3control_bucket, s3files_file_system, s3tables_table, s3tables_table_bucket, s3vectors_index,
    s3vectors_vector_bucket, sagemaker_domain, sagemaker_feature_group, sagemaker_notebook_instance, secretsmanager_secret, securitylake_data_lake,
    sqs_queue, storagegateway_cached_iscsi_volume, storagegateway_stored_iscsi_volume, timestreaminfluxdb_db_cluster, timestreaminfluxdb_db_instance,
    timestreamwrite_database, timestreamwrite_table, workspaces_workspace]
  google: [
    active_directory_domain, alloydb_backup, alloydb_cluster, artifact_registry_repository, backup_dr_backup_vault, biglake_database,
    biglake_iceberg_table, biglake_table, bigquery_dataset, bigquery_table, bigtable_instance, bigtable_table, chronicle_data_table,
    cloud_tasks_queue, compute_disk, compute_region_disk, compute_snapshot, container_cluster, dataproc_metastore_service,
    discovery_engine_data_store, filestore_backup, filestore_instance, filestore_snapshot, firestore_database, healthcare_consent_store,
    healthcare_dataset, healthcare_dicom_store, healthcare_fhir_store, healthcare_hl7_v2_store, kms_crypto_key, kms_crypto_key_version,
    logging_project_bucket_config, looker_instance, lustre_instance, managed_kafka_cluster, managed_kafka_topic, memorystore_instance, netapp_backup,
    netapp_backup_vault, netapp_volume, netapp_volume_snapshot, notebooks_instance, oracle_database_autonomous_database,
    oracle_database_cloud_vm_cluster, oracle_database_db_system, oracle_database_exascale_db_storage_vault, parallelstore_instance,
    privateca_certificate_authority, project, pubsub_lite_topic, pubsub_subscription, redis_cluster, redis_instance, secret_manager_regional_secret,
    secret_manager_secret, secure_source_manager_instance, secure_source_manager_repository, sourcerepo_repository, spanner_database,
    spanner_instance, sql_database, sql_database_instance, storage_bucket, vector_search_collection, vertex_ai_dataset,
    vertex_ai_feature_online_store, vertex_ai_featurestore, vertex_ai_index, workbench_instance]
  azurerm: [
    active_directory_domain_service, application_insights, confidential_ledger, container_registry, cosmosdb_account, cosmosdb_cassandra_cluster,
    cosmosdb_cassandra_keyspace, cosmosdb_cassandra_table, cosmosdb_gremlin_database, cosmosdb_gremlin_graph, cosmosdb_mongo_collection,
    cosmosdb_mongo_database, cosmosdb_postgresql_cluster, cosmosdb_sql_container, cosmosdb_sql_database, cosmosdb_table, data_protection_backup_vault,
    databricks_workspace, elastic_san_volume, eventhub, eventhub_namespace, healthcare_dicom_service, healthcare_fhir_service, iothub, key_vault,
    key_vault_key, key_vault_managed_hardware_security_module, key_vault_secret, kubernetes_cluster, kusto_cluster, kusto_database,
    log_analytics_workspace, machine_learning_workspace, managed_disk, managed_lustre_file_system, managed_redis, mongo_cluster, monitor_workspace,
    mssql_database, mssql_managed_database, mssql_managed_instance, mssql_server, mysql_flexible_database, mysql_flexible_server, netapp_backup_vault,
    netapp_snapshot, netapp_volume, oracle_autonomous_database, oracle_exascale_database_storage_vault, postgresql_database,
    postgresql_flexible_server, postgresql_flexible_server_backup, postgresql_flexible_server_database, postgresql_server, qumulo_file_system,
    recovery_services_vault, redis_cache, redis_enterprise_cluster, redis_enterprise_database, resource_group, search_service, servicebus_namespace,
    servicebus_queue, servicebus_subscription, servicebus_topic, snapshot, stack_hci_virtual_hard_disk, storage_account, storage_container,
    storage_data_lake_gen2_filesystem, storage_queue, storage_share, storage_table, subscription, synapse_sql_pool, synapse_workspace]
  kubernetes: [namespace, namespace_v1, persistent_volume, persistent_volume_claim, persistent_volume_claim_v1, persistent_volume_v1]
  github: [repository]
  gitlab: [group, project]
  docker: [volume]
  postgresql: [database, schema]
  vault: [generic_secret, kv_secret, kv_secret_v2, mount, namespace, transit_secret_backend_key]
  azuread: []
  dns: []

kept_when: {skip_destroy: "true", deletion_policy: ABANDON}

unique_by:
  aws_alb: [name]
  aws_alb_listener: [port, load_balancer_arn]
  aws_alb_target_group: [name]
  aws_api_gateway_stage: [stage_name, rest_api_id]
  aws_apigatewayv2_route: [route_key, api_id]
  aws_apigatewayv2_stage: [name, api_id]
  aws_autoscaling_group: [name]
  aws_autoscaling_policy: [name, autoscaling_group_name]
  aws_cloudwatch_event_rule: [name, event_bus_name]
  aws_cloudwatch_event_target: [target_id, rule, event_bus_name]
  aws_cloudwatch_log_group: [name]
  aws_cloudwatch_metric_alarm: [alarm_name]
  aws_codebuild_project: [name]
  aws_db_instance: [identifier]
  aws_db_option_group: [name]
  aws_db_parameter_group: [name]
  aws_db_subnet_group: [name]
  aws_dynamodb_table: [name]
  aws_ecr_repository: [name]
  aws_ecs_cluster: [name]
  aws_ecs_service: [name, cluster]
  aws_efs_mount_target: [subnet_id, file_system_id]
  aws_eks_addon: [addon_name, cluster_name]
  aws_eks_cluster: [name]
  aws_eks_node_group: [node_group_name, cluster_name]
  aws_elasticache_cluster: [cluster_id]
  aws_elasticache_parameter_group: [name]
  aws_elasticache_replication_group: [replication_group_id]
  aws_elasticache_subnet_group: [name]
  aws_elb: [name]
  aws_iam_group: [name]
  aws_iam_instance_profile: [name]
  aws_iam_policy: [name]
  aws_iam_role: [name]
  aws_iam_role_policy: [name, role]
  aws_iam_role_policy_attachment: [policy_arn, role]
  aws_iam_user: [name]
  aws_instance: [private_ip, subnet_id]
  aws_internet_gateway: [vpc_id]
  aws_key_pair: [key_name]
  aws_kinesis_firehose_delivery_stream: [name]
  aws_kinesis_stream: [name]
  aws_kms_alias: [name]
  aws_lambda_alias: [name, function_name]
  aws_lambda_function: [function_name]
  aws_lambda_permission: [statement_id, function_name, qualifier]
  aws_launch_configuration: [name]
  aws_launch_template: [name]
  aws_lb: [name]
  aws_lb_listener: [port, load_balancer_arn]
  aws_lb_listener_rule: [priority, listener_arn]
  aws_lb_target_group: [name]
  aws_nat_gateway: [allocation_id]
  aws_opensearch_domain: [domain_name]
  aws_rds_cluster: [cluster_identifier]
  aws_rds_cluster_instance: [identifier]
  aws_rds_cluster_parameter_group: [name]
  aws_redshift_cluster: [cluster_identifier]
  aws_route: [destination_cidr_block, route_table_id]
  aws_route53_record: [name, type, zone_id, set_identifier]
  aws_route_table_association: [subnet_id]
  aws_s3_bucket: [bucket]
  aws_s3_bucket_lifecycle_configuration: [bucket]
  aws_s3_bucket_policy: [bucket]
  aws_s3_bucket_public_access_block: [bucket]
  aws_s3_bucket_server_side_encryption_configuration: [bucket]
  aws_s3_bucket_versioning: [bucket]
  aws_s3_object: [key, bucket]
  aws_secretsmanager_secret: [name]
  aws_security_group: [name, vpc_id]
  aws_sfn_state_machine: [name]
  aws_sns_topic: [name]
  aws_sqs_queue: [name]
  aws_sqs_queue_policy: [queue_url]
  aws_ssm_parameter: [name]
  aws_subnet: [cidr_block, vpc_id]
  aws_volume_attachment: [volume_id]
  aws_wafv2_web_acl: [name, scope]
  azurerm_key_vault: [name]
  azurerm_key_vault_secret: [name, key_vault_id]
  azurerm_kubernetes_cluster: [name, resource_group_name]
  azurerm_kubernetes_cluster_node_pool: [name, kubernetes_cluster_id]
  azurerm_linux_virtual_machine: [name, resource_group_name]
  azurerm_network_interface: [name, resource_group_name]
  azurerm_network_security_group: [name, resource_group_name]
  azurerm_public_ip: [name, resource_group_name]
  azurerm_resource_group: [name]
  azurerm_service_plan: [name, resource_group_name]
  azurerm_storage_account: [name]
  azurerm_subnet: [name, virtual_network_name, resource_group_name]
  azurerm_virtual_network: [name, resource_group_name]
  azurerm_windows_virtual_machine: [name, resource_group_name]
  google_bigquery_dataset: [dataset_id]
  google_bigquery_table: [table_id, dataset_id]
  google_cloud_run_v2_service: [name, location]
  google_compute_address: [name]
  google_compute_backend_service: [name]
  google_compute_disk: [name, zone]
  google_compute_firewall: [name]
  google_compute_health_check: [name]
  google_compute_instance: [name, zone]
  google_compute_instance_group_manager: [name, zone]
  google_compute_instance_template: [name]
  google_compute_managed_ssl_certificate: [name]
  google_compute_network: [name]
  google_compute_router: [name]
  google_compute_ssl_certificate: [name]
  google_compute_subnetwork: [name]
  google_container_cluster: [name, location]
  google_container_node_pool: [name, cluster, location]
  google_dns_record_set: [name, type, managed_zone]
  google_project: [project_id]
  google_pubsub_subscription: [name]
  google_pubsub_topic: [name]
  google_secret_manager_secret: [secret_id]
  google_service_account: [account_id]
  google_sql_database: [name, instance]
  google_sql_database_instance: [name]
  google_storage_bucket: [name]
  helm_release: [name, namespace]
  local_file: [filename]
  local_sensitive_file: [filename]

numbered: [
  aws_acm_certificate, aws_ami, aws_ami_copy, aws_api_gateway_deployment, aws_api_gateway_rest_api, aws_apigatewayv2_api, aws_apigatewayv2_deployment,
  aws_ecs_task_definition, aws_eip, aws_iam_access_key, aws_instance, aws_lambda_layer_version, aws_route_table, aws_vpc, google_service_account_key]

held_alone: [instance, network_interface, primary_network_interface]

longest_prefix: {aws_alb: 6, aws_alb_target_group: 6, aws_elb: 6, aws_lb: 6, aws_lb_target_group: 6}

stops:
  aws_db_instance: [instance_class, engine_version]
  aws_docdb_cluster_instance: [instance_class]
  aws_instance: [instance_type, user_data, user_data_base64]
  aws_mq_broker: [host_instance_type, engine_version]
  aws_rds_cluster: [engine_version]
  aws_rds_cluster_instance: [instance_class]
  aws_sagemaker_notebook_instance: [instance_type, volume_size]
  azurerm_linux_virtual_machine: [size, network_interface_ids, os_disk.disk_size_gb]
  azurerm_mysql_flexible_server: [sku_name]
  azurerm_postgresql_flexible_server: [sku_name]
  azurerm_virtual_machine: [vm_size]
  azurerm_windows_virtual_machine: [size, network_interface_ids, os_disk.disk_size_gb]
  google_compute_instance: [
    machine_type, min_cpu_platform, service_account, enable_display, shielded_instance_config, advanced_machine_features,
    network_interface.network, network_interface.subnetwork]
  google_sql_database_instance: [settings.tier, database_version]
