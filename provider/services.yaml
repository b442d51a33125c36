# Plain names for what a repository builds. All of it is model-labelled. The keys are the fields of services, in services.go.
clouds: {
  aws: AWS, awscc: AWS, google: Google Cloud, azurerm: Azure, azapi: Azure, azuread: Microsoft Entra, kubernetes: Kubernetes, kubectl: Kubernetes,
  helm: Kubernetes, github: GitHub, gitlab: GitLab, digitalocean: DigitalOcean, hcloud: Hetzner, oci: Oracle Cloud, ibm: IBM Cloud, alicloud: Alibaba Cloud,
  openstack: OpenStack, vsphere: vSphere, pagerduty: PagerDuty, newrelic: New Relic, postgresql: PostgreSQL, mysql: MySQL, mongodbatlas: MongoDB Atlas,
  tfe: HCP Terraform, dns: DNS, terraform: Helpers, "null": Helpers, random: Helpers, time: Helpers, tls: Helpers, local: Helpers, archive: Helpers}

# The order is the one in which they are shown. A type goes to the first service that it is, or else to the first that it comes with.
services:
  - name: Databases
    is: [aws_db_instance, aws_rds_cluster, aws_dynamodb_table, aws_docdb_cluster, aws_neptune_cluster, aws_redshift_cluster, aws_dsql_cluster,
      aws_redshiftserverless_namespace, aws_timestreamwrite_database, aws_keyspaces_table, aws_lightsail_database, google_sql_database_instance,
      google_spanner_instance, google_alloydb_cluster, google_firestore_database, google_bigtable_instance, azurerm_postgresql_flexible_server,
      azurerm_postgresql_server, azurerm_mysql_flexible_server, azurerm_mssql_database, azurerm_mssql_managed_instance, azurerm_cosmosdb_account,
      digitalocean_database_cluster, "mongodbatlas_*cluster", postgresql_database, mysql_database, cloudflare_d1_database]
    with: ["aws_db_*", "aws_rds_*", "aws_dynamodb_*", "aws_docdb*", "aws_neptune*", "aws_redshift*", "google_sql_*", "google_spanner_*", "google_alloydb_*",
      "google_firestore_*", "google_bigtable_*", "azurerm_postgresql_*", "azurerm_mysql_*", "azurerm_mssql_*", "azurerm_cosmosdb_*", "digitalocean_database_*", "postgresql_*", "mysql_*"]
    modules: [rds/aws, rds-aurora/aws, dynamodb-table/aws, redshift/aws, sql-db/google]
  - name: Caches and search
    is: [aws_elasticache_cluster, aws_elasticache_replication_group, aws_elasticache_serverless_cache, aws_memorydb_cluster, aws_opensearch_domain,
      aws_elasticsearch_domain, google_redis_instance, google_redis_cluster, azurerm_redis_cache, azurerm_search_service]
    with: ["aws_elasticache_*", "aws_memorydb_*", "aws_opensearch*", "aws_elasticsearch_*", "azurerm_redis_*"]
    modules: [elasticache/aws, opensearch/aws]
  - name: Buckets
    is: [aws_s3_bucket, aws_s3_directory_bucket, google_storage_bucket, azurerm_storage_account, digitalocean_spaces_bucket, cloudflare_r2_bucket]
    with: ["aws_s3*", "google_storage_*", "azurerm_storage_*"]
    modules: [s3-bucket/aws, cloud-storage/google]
  - name: Disks and backups
    is: [aws_ebs_volume, aws_efs_file_system, "aws_fsx_*_file_system", aws_backup_vault, google_compute_disk, google_filestore_instance, azurerm_managed_disk,
      azurerm_storage_share, "kubernetes_persistent_volume*", digitalocean_volume, hcloud_volume, docker_volume]
    with: ["aws_ebs_*", "aws_efs_*", "aws_fsx_*", "aws_backup_*", "aws_dlm_*", aws_volume_attachment, "azurerm_data_protection_*"]
    modules: [efs/aws]
  - name: Servers
    is: [aws_instance, aws_autoscaling_group, aws_spot_instance_request, aws_lightsail_instance, google_compute_instance, "google_compute_*instance_group_manager",
      "azurerm_*virtual_machine", "azurerm_*virtual_machine_scale_set", digitalocean_droplet, hcloud_server, oci_core_instance, vsphere_virtual_machine, openstack_compute_instance_v2]
    with: ["aws_launch_*", "aws_autoscaling_*", "aws_ami*", "aws_imagebuilder_*", aws_key_pair, "google_compute_instance_*", "azurerm_virtual_machine_*"]
    modules: [ec2-instance/aws, autoscaling/aws, vm/google]
  - name: Containers
    is: [aws_ecs_service, aws_ecs_cluster, aws_eks_cluster, aws_apprunner_service, google_container_cluster, google_cloud_run_service, google_cloud_run_v2_service,
      google_cloud_run_v2_job, azurerm_kubernetes_cluster, azurerm_container_app, azurerm_container_group, digitalocean_kubernetes_cluster, helm_release,
      "kubernetes_deployment*", "kubernetes_stateful_set*", "kubernetes_daemon*", docker_container]
    with: ["aws_ecs_*", "aws_eks_*", "aws_appautoscaling_*", "aws_batch_*", "google_container_*", "google_cloud_run_*", "azurerm_kubernetes_*", "azurerm_container_app_*"]
    modules: [ecs/aws, eks/aws, kubernetes-engine/google, aks/azurerm]
  - name: Functions and apps
    is: [aws_lambda_function, aws_sfn_state_machine, aws_amplify_app, aws_elastic_beanstalk_environment, "google_cloudfunctions*_function",
      "azurerm_*function_app", "azurerm_*_web_app", "cloudflare_worker*_script", heroku_app, netlify_site]
    with: ["aws_lambda_*", "aws_sfn_*", "aws_amplify_*", "google_cloudfunctions*", "google_app_engine_*", azurerm_service_plan, "azurerm_app_service*"]
    modules: [lambda/aws, step-functions/aws]
  - name: Queues and events
    is: [aws_sqs_queue, aws_sns_topic, aws_kinesis_stream, aws_kinesis_firehose_delivery_stream, aws_msk_cluster, aws_mq_broker, aws_cloudwatch_event_rule,
      aws_scheduler_schedule, google_pubsub_topic, google_cloud_tasks_queue, google_cloud_scheduler_job, azurerm_servicebus_queue, azurerm_servicebus_topic, azurerm_eventhub]
    with: ["aws_sqs_*", "aws_sns_*", "aws_kinesis*", "aws_msk_*", "aws_cloudwatch_event_*", "google_pubsub_*", "azurerm_servicebus_*", "azurerm_event*"]
    modules: [sqs/aws, sns/aws, eventbridge/aws, pubsub/google]
  - name: Load balancers and APIs
    is: [aws_lb, aws_alb, aws_elb, aws_api_gateway_rest_api, aws_apigatewayv2_api, aws_appsync_graphql_api, "google_compute_*forwarding_rule", azurerm_lb,
      azurerm_application_gateway, azurerm_api_management, digitalocean_loadbalancer, hcloud_load_balancer, "kubernetes_ingress*"]
    with: ["aws_lb_*", "aws_alb_*", "aws_api_gateway*", "aws_apigatewayv2_*", "google_compute_*backend_*", "google_compute_*url_map", "google_compute_*_proxy", "google_compute_*health_check", "azurerm_lb_*"]
    modules: [alb/aws, elb/aws, apigateway-v2/aws, lb-http/google]
  - name: CDNs
    is: [aws_cloudfront_distribution, fastly_service_vcl, fastly_service_compute, azurerm_cdn_endpoint, azurerm_cdn_frontdoor_endpoint]
    with: ["aws_cloudfront*", "fastly_service_*", "azurerm_cdn_*"]
    modules: [cloudfront/aws]
  - name: DNS zones and records
    is: [aws_route53_zone, aws_route53_record, google_dns_managed_zone, google_dns_record_set, "azurerm_*dns_zone", "azurerm_*dns_*_record", cloudflare_zone, "cloudflare_*record", "dns_*", digitalocean_domain, digitalocean_record]
    with: ["aws_route53*", "aws_service_discovery_*", "google_dns_*", "azurerm_*dns_*"]
    modules: [route53/aws]
  - name: Certificates
    is: [aws_acm_certificate, "google_compute_*ssl_certificate", google_certificate_manager_certificate, fastly_tls_subscription, acme_certificate]
    with: ["aws_acm*", "google_certificate_manager_*", "fastly_tls_*"]
    modules: [acm/aws]
  - name: Firewalls
    is: [aws_security_group, aws_network_acl, aws_wafv2_web_acl, aws_networkfirewall_firewall, google_compute_firewall, google_compute_security_policy,
      azurerm_network_security_group, azurerm_firewall, digitalocean_firewall, hcloud_firewall]
    with: ["aws_*security_group*", "aws_*network_acl*", "aws_waf*", "aws_shield_*", "aws_networkfirewall_*", "azurerm_*security_group*", azurerm_network_security_rule, "azurerm_firewall_*"]
    modules: [security-group/aws]
  - name: Networks
    is: [aws_vpc, aws_ec2_transit_gateway, google_compute_network, azurerm_virtual_network, digitalocean_vpc, hcloud_network, oci_core_vcn]
    with: ["aws_*vpc*", "aws_*subnet", "aws_*route", "aws_*route_table*", "aws_*_gateway", "aws_eip*", "aws_vpn_*", "aws_ec2_transit_*", "aws_ec2_client_vpn_*", "aws_network_interface*", aws_flow_log,
      "google_compute_*network*", "google_compute_route*", "google_compute_*address", "azurerm_subnet*", "azurerm_virtual_network_*", "azurerm_public_ip*", "azurerm_network_*",
      "azurerm_nat_*", "azurerm_route*", azurerm_private_endpoint]
    modules: [vpc/aws, transit-gateway/aws, network/google, vnet/azurerm]
  - name: Secrets and keys
    is: [aws_secretsmanager_secret, aws_ssm_parameter, aws_kms_key, google_secret_manager_secret, google_kms_crypto_key, azurerm_key_vault, "kubernetes_secret*", "github_*_secret"]
    with: ["aws_secretsmanager_*", "aws_kms_*", "google_secret_manager_*", "google_kms_*", "azurerm_key_vault_*"]
    modules: [kms/aws, secrets-manager/aws, ssm-parameter/aws]
  - name: Code and images
    is: [aws_ecr_repository, aws_ecrpublic_repository, aws_codebuild_project, aws_codepipeline, aws_codecommit_repository, google_artifact_registry_repository,
      google_cloudbuild_trigger, azurerm_container_registry, github_repository, gitlab_project]
    with: ["aws_ecr*", "aws_code*", "google_artifact_registry_*", "github_repository_*", "github_branch*", "github_actions_*"]
    modules: [ecr/aws]
  - name: Analytics
    is: [aws_athena_workgroup, aws_glue_job, aws_glue_catalog_database, aws_emr_cluster, google_bigquery_dataset, google_dataproc_cluster, azurerm_databricks_workspace, azurerm_data_factory]
    with: ["aws_athena_*", "aws_glue_*", "aws_emr*", "aws_quicksight_*", "aws_lakeformation_*", "google_bigquery_*", "azurerm_data_factory_*"]
  - name: Logs and alerts
    is: [aws_cloudwatch_log_group, aws_cloudwatch_metric_alarm, aws_cloudwatch_dashboard, aws_cloudtrail, google_monitoring_alert_policy, "google_logging_*_sink",
      azurerm_log_analytics_workspace, azurerm_application_insights, "azurerm_monitor_*_alert", datadog_monitor, "datadog_dashboard*", grafana_dashboard]
    with: ["aws_cloudwatch_*", "aws_config_*", "aws_guardduty_*", "aws_securityhub_*", "aws_budgets_*", "google_monitoring_*", "google_logging_*", "azurerm_monitor_*"]
    modules: [cloudwatch/aws]
  - name: Users and roles
    is: [aws_iam_role, aws_iam_user, aws_iam_group, aws_cognito_user_pool, aws_identitystore_user, aws_identitystore_group, aws_ssoadmin_permission_set, google_service_account,
      azurerm_user_assigned_identity, azuread_user, azuread_group, azuread_application, github_team, "kubernetes_service_account*", datadog_user, datadog_role, datadog_team, fastly_user]
    with: ["*_iam_*", "aws_cognito_*", "aws_identitystore_*", "aws_ssoadmin_*", "google_service_account_*", "azurerm_role_*", "azuread_*", "github_team_*", "kubernetes_*role*", "datadog_team_*"]
    modules: [iam/aws]
  - name: Accounts and projects
    is: [aws_organizations_account, google_project, google_folder, azurerm_subscription, azurerm_resource_group, "kubernetes_namespace*"]
    with: ["aws_organizations_*", "google_project_*"]
    modules: [project-factory/google]

publishers: [terraform-aws-modules, terraform-google-modules, googlecloudplatform, azure]

sizes: [instance_class, instance_type, instance_types, node_type, machine_type, vm_size, size, server_type, sku, sku_name, tier, settings.tier, settings.disk_size,
  db_cluster_instance_class, allocated_storage, storage_mb, size_gb, disk_size_gb, memory_size_gb, billing_mode, read_capacity, write_capacity, cpu, memory, memory_size,
  desired_count, desired_capacity, min_size, max_size, node_count, num_cache_nodes, num_cache_clusters, serverlessv2_scaling_configuration.min_capacity,
  serverlessv2_scaling_configuration.max_capacity, scaling_config.desired_size, default_node_pool.vm_size, node_config.machine_type, cluster_config.instance_type]

public:
  aws_cloudfront_distribution: {argument: enabled, is: "true", says: serves the internet}
  fastly_service_vcl: {says: serves the internet}
  fastly_service_compute: {says: serves the internet}
  aws_lb: {argument: internal, is: "false", unset: true, says: faces the internet}
  aws_alb: {argument: internal, is: "false", unset: true, says: faces the internet}
  aws_elb: {argument: internal, is: "false", unset: true, says: faces the internet}
  aws_apigatewayv2_api: {argument: disable_execute_api_endpoint, is: "false", unset: true, says: has a public endpoint}
  aws_lambda_function_url: {argument: authorization_type, is: NONE, says: can be called by anyone}
  aws_db_instance: {argument: publicly_accessible, is: "true", says: has a public address}
  aws_rds_cluster_instance: {argument: publicly_accessible, is: "true", says: has a public address}
  aws_redshift_cluster: {argument: publicly_accessible, is: "true", says: has a public address}
  aws_instance: {argument: associate_public_ip_address, is: "true", says: has a public address}
  azurerm_public_ip: {says: is a public address}
  azurerm_storage_container: {argument: container_access_type, is: blob container, says: can be read by anyone}
  google_compute_global_forwarding_rule: {argument: load_balancing_scheme, is: EXTERNAL EXTERNAL_MANAGED, unset: true, says: faces the internet}
