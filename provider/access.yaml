# Which arguments grant access. Model-labelled, from the providers' schemas. access.go says what each field means,
# and works out Google's *_iam_member, *_iam_binding and *_iam_policy from their schemas.

identifiers: arn id self_link email member principal_id group_id user_id object_id url role_definition_resource_id
labels: name bucket function_name key_id secret_id dataset_id project_id role_definition_id
owners: AdministratorAccess roles/owner roles/admin Owner AmazonEKSClusterAdminPolicy cluster-admin
everyone: "* allUsers allAuthenticatedUsers public-read public-read-write authenticated-read Internet system:anonymous system:unauthenticated system:authenticated"
service_accounts: kubernetes_service_account kubernetes_service_account_v1
role_names:
  8e3af657-a8ff-443c-a75c-2fe8c4bcb635: Owner
  b24988ac-6180-42a0-ab88-20f7382dd24c: Contributor
  acdd72a7-3385-48ef-bd42-f606fba81ae7: Reader

uses:
  - kind: acts_as
    provider: aws
    of: aws_iam_role
    endings: >-
      role_arn role_arns execution_role execution_role_name service_role access_role iam_role iam_roles iam_fleet_role instance_role autoscaling_role logging_role
      invocation_role ingestion_role cross_account_role data_transfer_role domain_iam_role_name aws_iam_instance_profile.role aws_lambda_function.role aws_glue_crawler.role
      aws_elastictranscoder_pipeline.role aws_guardduty_malware_protection_plan.role aws_transfer_user.role aws_transfer_access.role replication_configuration.role
      _replication.role
    except: service_linked_role_arn aws_eks_pod_identity_association.role_arn placement_group_config.instance_role
  - {kind: acts_as, provider: aws, of: aws_iam_instance_profile, endings: instance_profile instance_profile_arn instance_profile_name .iam_instance_profile.arn .iam_instance_profile.name}
  - kind: joins
    provider: aws
    of: aws_security_group
    endings: .security_groups .security_group_ids .vpc_security_group_ids .security_group_arns .security_group_names .security_group_id_list .security_groups_ids
    except: ingress.security_groups egress.security_groups
  - kind: acts_as
    provider: google
    of: google_service_account
    endings: .service_account service_account_email .service_account_name .service_account.email .service_accounts.email build_service_account run_as_service_account gcp_service_account
  - {kind: acts_as, provider: azurerm, of: azurerm_user_assigned_identity, endings: .identity_ids}
  - {kind: acts_as, provider: kubernetes, endings: .service_account_name, namespace: metadata.namespace}

policies:
  aws_acmpca_policy: policy resource_arn
  aws_api_gateway_domain_name: policy
  aws_api_gateway_rest_api_policy: policy rest_api_id aws_api_gateway_rest_api
  aws_backup_vault_policy: policy backup_vault_name aws_backup_vault
  aws_cloudsearch_domain_service_access_policy: access_policy domain_name
  aws_cloudwatch_event_bus_policy: policy event_bus_name aws_cloudwatch_event_bus
  aws_cloudwatch_log_destination_policy: access_policy destination_name aws_cloudwatch_log_destination
  aws_cloudwatch_log_resource_policy: policy_document
  aws_codeartifact_domain_permissions_policy: policy_document domain
  aws_codeartifact_repository_permissions_policy: policy_document repository
  aws_codebuild_resource_policy: policy resource_arn
  aws_dynamodb_resource_policy: policy resource_arn
  aws_ecr_registry_policy: policy
  aws_ecr_repository_policy: policy repository aws_ecr_repository
  aws_ecrpublic_repository_policy: policy repository_name aws_ecrpublic_repository
  aws_efs_file_system_policy: policy file_system_id aws_efs_file_system
  aws_elasticsearch_domain_policy: access_policies domain_name aws_elasticsearch_domain
  aws_glacier_vault: access_policy
  aws_glacier_vault_lock: policy vault_name aws_glacier_vault
  aws_glue_resource_policy: policy
  aws_kinesis_resource_policy: policy resource_arn
  aws_kms_key_policy: policy key_id aws_kms_key
  aws_media_store_container_policy: policy container_name
  aws_msk_cluster_policy: policy cluster_arn
  aws_networkfirewall_resource_policy: policy resource_arn
  aws_oam_sink_policy: policy sink_identifier
  aws_opensearch_domain_policy: access_policies domain_name aws_opensearch_domain
  aws_organizations_resource_policy: content
  aws_prometheus_resource_policy: policy_document workspace_id
  aws_redshift_resource_policy: policy resource_arn
  aws_redshiftserverless_resource_policy: policy resource_arn
  aws_s3control_access_grants_instance_resource_policy: policy
  aws_s3control_object_lambda_access_point_policy: policy name
  aws_s3files_file_system_policy: policy file_system_id
  aws_s3tables_table_policy: resource_policy name
  aws_sagemaker_model_package_group_policy: resource_policy model_package_group_name
  aws_schemas_registry_policy: policy registry_name
  aws_secretsmanager_secret_policy: policy secret_arn aws_secretsmanager_secret
  aws_ses_identity_policy: policy identity
  aws_sesv2_email_identity_policy: policy email_identity
  aws_sns_topic_policy: policy arn aws_sns_topic
  aws_sqs_queue_policy: policy queue_url aws_sqs_queue
  aws_vpc_endpoint_policy: policy vpc_endpoint_id aws_vpc_endpoint
  aws_vpclattice_auth_policy: policy resource_identifier
  aws_vpclattice_resource_policy: policy resource_arn
  aws_xray_resource_policy: policy_document

types:
  # AWS: identities
  aws_iam_policy: [{kind: defines, document: policy}]
  aws_iot_policy: [{kind: defines, document: policy}]
  aws_organizations_policy: [{kind: defines, document: content}]
  aws_iam_role:
    - {kind: guards, document: assume_role_policy}
    - {kind: held_by, each: inline_policy, document: policy, mirrors: true}
    - {kind: held_by, role: managed_policy_arns, role_of: aws_iam_policy, mirrors: true}
    - &boundary {kind: limits, what: permissions_boundary, says: the permissions boundary}
  aws_iam_user: [*boundary]
  aws_iam_role_policy: [{kind: held_by, holder: role, of: aws_iam_role, document: policy}]
  aws_iam_user_policy: [{kind: held_by, holder: user, of: aws_iam_user, document: policy}]
  aws_iam_group_policy: [{kind: held_by, holder: group, of: aws_iam_group, document: policy}]
  aws_iam_role_policy_attachment: [{kind: held_by, holder: role, of: aws_iam_role, role: policy_arn, role_of: aws_iam_policy}]
  aws_iam_user_policy_attachment: [{kind: held_by, holder: user, of: aws_iam_user, role: policy_arn, role_of: aws_iam_policy}]
  aws_iam_group_policy_attachment: [{kind: held_by, holder: group, of: aws_iam_group, role: policy_arn, role_of: aws_iam_policy}]
  aws_iam_policy_attachment:
    - {kind: held_by, holder: roles, of: aws_iam_role, role: policy_arn, role_of: aws_iam_policy}
    - {kind: held_by, holder: users, of: aws_iam_user, role: policy_arn, role_of: aws_iam_policy}
    - {kind: held_by, holder: groups, of: aws_iam_group, role: policy_arn, role_of: aws_iam_policy}
  aws_iam_role_policy_attachments_exclusive: [{kind: held_by, holder: role_name, of: aws_iam_role, role: policy_arns, role_of: aws_iam_policy}]
  aws_iam_user_policy_attachments_exclusive: [{kind: held_by, holder: user_name, of: aws_iam_user, role: policy_arns, role_of: aws_iam_policy}]
  aws_iam_group_policy_attachments_exclusive: [{kind: held_by, holder: group_name, of: aws_iam_group, role: policy_arns, role_of: aws_iam_policy}]
  aws_iam_group_membership: [{kind: guards, holder: group, of: aws_iam_group, who: users, who_of: aws_iam_user, says: membership}]
  aws_iam_user_group_membership: [{kind: guards, holder: groups, of: aws_iam_group, who: user, who_of: aws_iam_user, says: membership}]
  aws_identitystore_group_membership: [{kind: guards, holder: group_id, who: member_id, says: membership}]
  aws_iot_policy_attachment: [{kind: held_by, holder: target, role: policy, role_of: aws_iot_policy}]
  aws_organizations_policy_attachment: [{kind: held_by, holder: target_id, role: policy_id, role_of: aws_organizations_policy}]
  aws_ssoadmin_permission_set_inline_policy: [{kind: held_by, holder: permission_set_arn, document: inline_policy}]
  aws_ssoadmin_managed_policy_attachment: [{kind: held_by, holder: permission_set_arn, role: managed_policy_arn, role_of: aws_iam_policy}]
  aws_ssoadmin_customer_managed_policy_attachment: [{kind: held_by, holder: permission_set_arn, role: customer_managed_policy_reference.name, role_of: aws_iam_policy}]
  aws_ssoadmin_account_assignment: [{kind: guards, holder: target_id, who: principal_id, role: permission_set_arn}]
  aws_eks_access_policy_association: [{kind: guards, holder: cluster_name, of: aws_eks_cluster, who: principal_arn, role: policy_arn, conditions: access_scope.namespaces}]
  aws_eks_access_entry:
    - &eks {kind: guards, holder: cluster_name, of: aws_eks_cluster, who: principal_arn, says: sign-in}
    - {<<: *eks, what: kubernetes_groups, says: the Kubernetes group}
    - {<<: *eks, only: type EC2 EC2_LINUX EC2_WINDOWS FARGATE_LINUX HYBRID_LINUX, says: the rights of a node}
  aws_eks_pod_identity_association: [{kind: guards, apart: pods, holder: role_arn, of: aws_iam_role, who: service_account, says: use, conditions: cluster_name namespace}]
  aws_cognito_identity_pool_roles_attachment: [{kind: unread, what: identity_pool_id roles role_mapping}]
  aws_transfer_user: [{kind: held_by, document: policy}]
  aws_transfer_access: [{kind: held_by, document: policy}]

  # AWS: resources
  aws_s3_bucket: [{kind: guards, document: policy, mirrors: true, seldom: true, has_parts: true}, {kind: guards, apart: acl, who: acl, says: access by ACL}]
  aws_s3_bucket_policy: [{kind: guards, holder: bucket, of: aws_s3_bucket, document: policy, has_parts: true}]
  aws_s3_bucket_acl:
    - {kind: guards, apart: acl, holder: bucket, of: aws_s3_bucket, who: acl, says: access by ACL}
    - {kind: guards, apart: grants, holder: bucket, of: aws_s3_bucket, each: access_control_policy.grant, who: grantee.id grantee.uri grantee.email_address, what: permission, unless: acl}
  aws_s3_bucket_public_access_block: [{kind: limits, holder: bucket, of: aws_s3_bucket, what: block_public_acls block_public_policy ignore_public_acls restrict_public_buckets}]
  aws_s3_account_public_access_block: [{kind: limits, stands_in: true, what: block_public_acls block_public_policy ignore_public_acls restrict_public_buckets}]
  aws_s3_access_point: [{kind: guards, document: policy, mirrors: true, has_parts: true}]
  aws_s3control_access_point_policy: [{kind: guards, holder: access_point_arn, document: policy, has_parts: true}]
  aws_s3control_bucket_policy: [{kind: guards, holder: bucket, document: policy, has_parts: true}]
  aws_s3tables_table_bucket_policy: [{kind: guards, holder: table_bucket_arn, document: resource_policy, has_parts: true}]
  aws_s3vectors_vector_bucket_policy: [{kind: guards, holder: vector_bucket_arn, document: policy, has_parts: true}]
  aws_api_gateway_rest_api: &own [{kind: guards, document: policy, mirrors: true}]
  aws_kms_key: *own
  aws_kms_external_key: *own
  aws_kms_replica_key: *own
  aws_kms_replica_external_key: *own
  aws_secretsmanager_secret: *own
  aws_sns_topic: *own
  aws_sqs_queue: *own
  aws_vpc_endpoint: *own
  aws_elasticsearch_domain: &domain [{kind: guards, document: access_policies, mirrors: true}]
  aws_opensearch_domain: *domain
  aws_lambda_permission:
    - {kind: guards, holder: function_name, of: aws_lambda_function, who: principal, what: action,
       conditions: source_arn source_account principal_org_id qualifier function_url_auth_type event_source_token invoked_via_function_url}
  aws_lambda_layer_version_permission: [{kind: guards, holder: layer_name, who: principal, what: action, conditions: organization_id}]
  aws_cloudwatch_event_permission: [{kind: guards, holder: event_bus_name, of: aws_cloudwatch_event_bus, who: principal, what: action, conditions: condition.value}]
  aws_kms_grant:
    - {kind: guards, holder: key_id, of: aws_kms_key, apart: grants, who: grantee_principal, what: operations,
       conditions: constraints.encryption_context_equals constraints.encryption_context_subset}
  aws_ram_principal_association: [{kind: guards, holder: resource_share_arn, who: principal, says: use}]
  aws_ami_launch_permission: [{kind: guards, holder: image_id, who: account_id group organization_arn organizational_unit_arn, says: launch}]
  aws_snapshot_create_volume_permission: [{kind: guards, holder: snapshot_id, who: account_id, says: create volume}]
  aws_lambda_function_url: [{kind: unread, what: authorization_type function_name}]
  aws_lakeformation_permissions: [{kind: unread, what: principal permissions permissions_with_grant_option catalog_resource data_location database table table_with_columns lf_tag lf_tag_policy}]
  aws_opensearchserverless_access_policy: [{kind: unread, what: policy}]
  aws_verifiedaccess_group: [{kind: unread, what: policy_document}]
  aws_verifiedaccess_endpoint: [{kind: unread, what: policy_document}]
  aws_networkfirewall_rule_group: [{kind: unread, what: rules rule_group}]
  aws_ssoadmin_permissions_boundary_attachment: [{kind: unread, what: permission_set_arn permissions_boundary}]

  # AWS: networks
  aws_security_group: &group
    - &inline {kind: network, each: ingress, direction: ingress, mirrors: true, protocol: protocol, span: from_port to_port, itself: self,
       peers: cidr_blocks ipv6_cidr_blocks prefix_list_ids security_groups, who_of: aws_security_group}
    - {<<: *inline, each: egress, direction: egress}
  aws_default_security_group: *group
  aws_security_group_rule:
    - {kind: network, holder: security_group_id, of: aws_security_group, direction: type, protocol: protocol, span: from_port to_port, itself: self,
       peers: cidr_blocks ipv6_cidr_blocks prefix_list_ids source_security_group_id, who_of: aws_security_group}
  aws_vpc_security_group_ingress_rule:
    - &rule {kind: network, holder: security_group_id, of: aws_security_group, direction: ingress, protocol: ip_protocol, span: from_port to_port,
       peers: cidr_ipv4 cidr_ipv6 prefix_list_id referenced_security_group_id, who_of: aws_security_group}
  aws_vpc_security_group_egress_rule: [{<<: *rule, direction: egress}]
  aws_network_interface_sg_attachment: [{kind: guards, apart: members, holder: security_group_id, of: aws_security_group, who: network_interface_id, says: membership}]
  aws_vpc_endpoint_security_group_association: [{kind: guards, apart: members, holder: security_group_id, of: aws_security_group, who: vpc_endpoint_id, says: membership}]
  aws_network_acl: &acl
    - &entry {kind: network, each: ingress, direction: ingress, mirrors: true, effect: action, priority: rule_no, protocol: protocol, span: from_port to_port,
       peers: cidr_block ipv6_cidr_block}
    - {<<: *entry, each: egress, direction: egress}
  aws_default_network_acl: *acl
  aws_network_acl_rule:
    - {kind: network, holder: network_acl_id, of: aws_network_acl, outbound: egress, effect: rule_action, priority: rule_number, protocol: protocol,
       span: from_port to_port, peers: cidr_block ipv6_cidr_block}
  aws_ec2_managed_prefix_list: [{kind: network, each: entry, direction: ingress, mirrors: true, peers: cidr, says: a place}]
  aws_ec2_managed_prefix_list_entry: [{kind: network, holder: prefix_list_id, direction: ingress, peers: cidr, says: a place}]

  # Google
  google_project_iam_custom_role: &custom [{kind: defines, what: permissions}]
  google_organization_iam_custom_role: *custom
  google_bigquery_dataset:
    - {kind: guards, apart: google_bigquery_dataset, each: access, mirrors: true, role: role, conditions: condition.expression,
       who: user_by_email group_by_email domain special_group iam_member}
  google_bigquery_dataset_access:
    - {kind: guards, apart: google_bigquery_dataset, holder: dataset_id, of: google_bigquery_dataset, role: role, conditions: condition.expression,
       who: user_by_email group_by_email domain special_group iam_member}
  google_storage_bucket_access_control: [{kind: guards, holder: bucket, of: google_storage_bucket, who: entity, role: role}]
  google_storage_default_object_access_control: [{kind: guards, apart: objects, holder: bucket, of: google_storage_bucket, who: entity, role: role}]
  google_storage_bucket_acl: [{kind: unread, what: bucket role_entity predefined_acl default_acl}]
  google_cloud_identity_group_membership: [{kind: guards, holder: group, who: preferred_member_key.id, role: roles.name}]
  google_iam_deny_policy: [{kind: unread, what: parent rules}]
  google_sql_database_instance: [{kind: network, each: settings.ip_configuration.authorized_networks, direction: ingress, peers: value}]
  google_container_cluster: [{kind: network, each: master_authorized_networks_config.cidr_blocks, direction: ingress, peers: cidr_block}]
  google_compute_firewall:
    - &firewall {kind: network, each: allow, effect: allow, holder: network, of: google_compute_network, place: project, direction: direction, priority: priority,
       unless: disabled, protocol: protocol, ports: ports, from: source_ranges source_tags source_service_accounts, to: destination_ranges,
       targets: target_tags target_service_accounts, open_by_default: true}
    - {<<: *firewall, each: deny, effect: deny}
  google_compute_firewall_policy_rule: &policy_rule
    - {kind: network, each: match.layer4_configs, holder: firewall_policy, of: google_compute_network_firewall_policy, effect: action, direction: direction,
       priority: priority, unless: disabled, protocol: ip_protocol, ports: ports, targets: target_service_accounts target_secure_tags.name, open_by_default: true,
       from: match.src_ip_ranges match.src_address_groups match.src_fqdns match.src_region_codes match.src_secure_tags.name match.src_threat_intelligences match.src_networks,
       to: match.dest_ip_ranges match.dest_address_groups match.dest_fqdns match.dest_region_codes match.dest_threat_intelligences}
  google_compute_network_firewall_policy_rule: *policy_rule
  google_compute_region_network_firewall_policy_rule: *policy_rule

  # Azure
  azurerm_role_definition:
    - {kind: defines, each: permissions, what: actions, except: not_actions}
    - {kind: defines, each: permissions, what: data_actions, except: not_data_actions}
  azurerm_role_assignment:
    - {kind: guards, holder: scope, who: principal_id, role: role_definition_name role_definition_id, role_of: azurerm_role_definition, conditions: condition}
  azurerm_pim_active_role_assignment: &assignment [{kind: guards, holder: scope, who: principal_id, role: role_definition_id, role_of: azurerm_role_definition}]
  azurerm_pim_eligible_role_assignment:
    - {kind: guards, apart: eligible, holder: scope, who: principal_id, role: role_definition_id, role_of: azurerm_role_definition, conditions: condition}
  azurerm_cosmosdb_sql_role_assignment: *assignment
  azurerm_federated_identity_credential: [{kind: guards, apart: federated, holder: parent_id user_assigned_identity_id, who: subject, says: use, conditions: issuer}]
  azurerm_key_vault:
    - &vault {kind: guards, each: access_policy, mirrors: true, who: object_id, what: secret_permissions, says: secret, conditions: application_id}
    - {<<: *vault, what: key_permissions, says: key}
    - {<<: *vault, what: certificate_permissions, says: certificate}
    - {<<: *vault, what: storage_permissions, says: storage}
    - {kind: network, each: network_acls, direction: ingress, peers: ip_rules virtual_network_subnet_ids}
    - {kind: limits, what: network_acls.default_action, says: the default action}
  azurerm_key_vault_access_policy:
    - &vault_policy {kind: guards, holder: key_vault_id, who: object_id, what: secret_permissions, says: secret, conditions: application_id}
    - {<<: *vault_policy, what: key_permissions, says: key}
    - {<<: *vault_policy, what: certificate_permissions, says: certificate}
    - {<<: *vault_policy, what: storage_permissions, says: storage}
  azurerm_network_security_group:
    - {kind: network, each: security_rule, mirrors: true, direction: direction, effect: access, priority: priority, protocol: protocol,
       ports: destination_port_range destination_port_ranges, conditions: source_port_range source_port_ranges,
       from: source_address_prefix source_address_prefixes source_application_security_group_ids,
       to: destination_address_prefix destination_address_prefixes destination_application_security_group_ids}
  azurerm_network_security_rule:
    - {kind: network, holder: network_security_group_name, of: azurerm_network_security_group, place: resource_group_name, direction: direction, effect: access,
       priority: priority, protocol: protocol, ports: destination_port_range destination_port_ranges, conditions: source_port_range source_port_ranges,
       from: source_address_prefix source_address_prefixes source_application_security_group_ids,
       to: destination_address_prefix destination_address_prefixes destination_application_security_group_ids}
  azurerm_subnet_network_security_group_association: [{kind: limits, holder: subnet_id, what: network_security_group_id, says: the security group}]
  azurerm_network_interface_security_group_association: [{kind: limits, holder: network_interface_id, what: network_security_group_id, says: the security group}]
  azurerm_network_interface_application_security_group_association:
    - {kind: guards, apart: members, holder: application_security_group_id, who: network_interface_id, says: membership}
  azurerm_firewall_network_rule_collection:
    - {kind: network, each: rule, holder: azure_firewall_name, of: azurerm_firewall, direction: ingress, effect: action, priority: priority, protocol: protocols,
       ports: destination_ports, from: source_addresses source_ip_groups, to: destination_addresses destination_fqdns destination_ip_groups}
  azurerm_firewall_policy_rule_collection_group: [{kind: unread, what: priority application_rule_collection nat_rule_collection network_rule_collection}]
  azurerm_firewall_application_rule_collection: &collection [{kind: unread, what: action priority rule}]
  azurerm_firewall_nat_rule_collection: *collection
  azurerm_storage_account:
    - {kind: network, each: network_rules, mirrors: true, direction: ingress, peers: ip_rules virtual_network_subnet_ids}
    - {kind: limits, what: network_rules.default_action, says: the default action, mirrors: true}
  azurerm_storage_account_network_rules:
    - {kind: network, holder: storage_account_id, direction: ingress, peers: ip_rules virtual_network_subnet_ids}
    - {kind: limits, holder: storage_account_id, what: default_action, says: the default action}
  azurerm_kubernetes_cluster: [{kind: network, each: api_server_access_profile, direction: ingress, peers: authorized_ip_ranges, open_by_default: true}]
  azurerm_mssql_firewall_rule: &server [{kind: network, holder: server_id, direction: ingress, addresses: start_ip_address end_ip_address}]
  azurerm_postgresql_flexible_server_firewall_rule: *server
  azurerm_postgresql_firewall_rule: [{kind: network, holder: server_name, of: azurerm_postgresql_server, direction: ingress, addresses: start_ip_address end_ip_address}]
  azurerm_mysql_flexible_server_firewall_rule: [{kind: network, holder: server_name, of: azurerm_mysql_flexible_server, direction: ingress, addresses: start_ip_address end_ip_address}]
  azurerm_cosmosdb_postgresql_firewall_rule: [{kind: network, holder: cluster_id, direction: ingress, addresses: start_ip_address end_ip_address}]
  azurerm_mongo_cluster_firewall_rule: [{kind: network, holder: mongo_cluster_id, direction: ingress, addresses: start_ip_address end_ip_address}]
  azurerm_synapse_firewall_rule: [{kind: network, holder: synapse_workspace_id, direction: ingress, addresses: start_ip_address end_ip_address}]
  azurerm_redis_firewall_rule: [{kind: network, holder: redis_cache_name, of: azurerm_redis_cache, direction: ingress, addresses: start_ip end_ip}]

  # Kubernetes
  kubernetes_role: &kubernetes_role
    - &rules {kind: defines, each: rule, what: verbs, namespace: metadata.namespace, rbac: {name: metadata.name, groups: api_groups, resources: resources, names: resource_names}}
  kubernetes_role_v1: *kubernetes_role
  kubernetes_cluster_role: &cluster_role
    - {<<: *rules, namespace: "", rbac: {name: metadata.name, groups: api_groups, resources: resources, names: resource_names, urls: non_resource_urls}}
    - {kind: unread, what: aggregation_rule}
  kubernetes_cluster_role_v1: *cluster_role
  kubernetes_role_binding: &role_binding [{kind: binds, each: subject, role: role_ref, namespace: metadata.namespace}]
  kubernetes_role_binding_v1: *role_binding
  kubernetes_cluster_role_binding: &cluster_binding [{kind: binds, each: subject, role: role_ref}]
  kubernetes_cluster_role_binding_v1: *cluster_binding
  kubernetes_manifest:
    - &manifest {kind: defines, only: manifest.kind ClusterRole, each: manifest.rules, what: verbs,
       rbac: {name: manifest.metadata.name, groups: apiGroups, resources: resources, names: resourceNames, urls: nonResourceURLs}}
    - {<<: *manifest, only: manifest.kind Role, namespace: manifest.metadata.namespace}
    - {kind: binds, only: manifest.kind ClusterRoleBinding, each: manifest.subjects, role: manifest.roleRef}
    - {kind: binds, only: manifest.kind RoleBinding, each: manifest.subjects, role: manifest.roleRef, namespace: manifest.metadata.namespace}
    - {kind: unread, only: manifest.kind ClusterRole, what: manifest.aggregationRule}
    - {kind: unread, only: manifest.kind NetworkPolicy, what: manifest.spec}
  kubernetes_network_policy: &network_policy [{kind: unread, what: spec}]
  kubernetes_network_policy_v1: *network_policy
  kubernetes_config_map: &aws_auth [{kind: unread, only: metadata.name aws-auth, what: data}]
  kubernetes_config_map_v1: *aws_auth
  kubernetes_config_map_v1_data: *aws_auth

  # Entra
  azuread_group: [{kind: guards, who: members, says: membership, mirrors: true}]
  azuread_group_member: [{kind: guards, holder: group_object_id, of: azuread_group, who: member_object_id, says: membership}]
  azuread_app_role_assignment: [{kind: guards, holder: resource_object_id, who: principal_object_id, role: app_role_id}]
  azuread_directory_role_assignment: [{kind: held_by, holder: principal_object_id, role: role_id}]
  azuread_directory_role_member: [{kind: held_by, holder: member_object_id, role: role_object_id}]
  azuread_service_principal_delegated_permission_grant:
    - {kind: guards, holder: resource_service_principal_object_id, who: service_principal_object_id, what: claim_values, conditions: user_object_id}
  azuread_application_federated_identity_credential: [{kind: guards, holder: application_id, who: subject, says: use, conditions: issuer}]

  # GitHub and GitLab
  github_membership: [{kind: held_by, holder: username, what: role, says: the organization role}]
  github_team_membership: [{kind: guards, holder: team_id, of: github_team, who: username, role: role}]
  github_team_members: [{kind: guards, each: members, holder: team_id, of: github_team, who: username, role: role}]
  github_team_repository: [{kind: guards, holder: repository, of: github_repository, who: team_id, who_of: github_team, role: permission}]
  github_repository_collaborator: [{kind: guards, holder: repository, of: github_repository, who: username, role: permission}]
  github_repository_collaborators:
    - {kind: guards, each: user, holder: repository, of: github_repository, who: username, role: permission}
    - {kind: guards, each: team, holder: repository, of: github_repository, who: team_id, who_of: github_team, role: permission}
  gitlab_group_membership: [{kind: guards, holder: group_id, of: gitlab_group, who: user_id, who_of: gitlab_user, role: access_level}]
  gitlab_project_membership: [{kind: guards, holder: project, of: gitlab_project, who: user_id, who_of: gitlab_user, role: access_level}]
  gitlab_group_share_group: [{kind: guards, holder: group_id, of: gitlab_group, who: share_group_id, who_of: gitlab_group, role: group_access}]
  gitlab_project_share_group: [{kind: guards, holder: project, of: gitlab_project, who: group_id, who_of: gitlab_group, role: group_access access_level}]

  # PostgreSQL, Vault and Oracle
  postgresql_grant: [{kind: guards, holder: database, of: postgresql_database, who: role, what: privileges, conditions: object_type schema objects columns}]
  postgresql_default_privileges: [{kind: guards, apart: defaults, holder: database, of: postgresql_database, who: role, what: privileges, conditions: object_type schema owner}]
  postgresql_grant_role: [{kind: held_by, holder: role, of: postgresql_role, role: grant_role}]
  postgresql_role: [{kind: held_by, role: roles}, {kind: held_by, only: superuser true, says: superuser}]
  vault_policy: [{kind: unread, what: name policy}]
  vault_identity_group_policies: [{kind: held_by, holder: group_id, role: policies}]
  vault_identity_entity_policies: [{kind: held_by, holder: entity_id, role: policies}]
  oci_identity_policy: [{kind: unread, what: compartment_id statements}]
  oci_identity_dynamic_group: [{kind: unread, what: matching_rule}]
  oci_identity_user_group_membership: [{kind: guards, holder: group_id, who: user_id, says: membership}]
  oci_core_security_list: [{kind: unread, what: ingress_security_rules egress_security_rules}]
  oci_core_network_security_group_security_rule: [{kind: unread, what: network_security_group_id direction protocol source destination tcp_options udp_options}]
