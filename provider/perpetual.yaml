# Diffs that come back on every plan. The keys are the fields of Misplaced and Contested, in perpetual.go. The entries are model-labelled,
# from the providers' issue trackers. explain/testdata/perpetual records those that a mock AWS can show.
misplaced:
  - types: [aws_instance, aws_spot_instance_request]
    argument: security_groups
    written: '^sg-'
    because: it takes the names of groups, and is given ids
    fix: Write vpc_security_group_ids in place of security_groups
  - types: [aws_route, aws_route_table, aws_default_route_table]
    argument: gateway_id
    within: route
    written: '^nat-'
    because: gateway_id is given a NAT gateway
    fix: Write nat_gateway_id in place of gateway_id
  - types: [aws_route, aws_route_table, aws_default_route_table]
    argument: gateway_id
    within: route
    written: '^pcx-'
    because: gateway_id is given a peering connection
    fix: Write vpc_peering_connection_id in place of gateway_id
  - types: [aws_route, aws_route_table, aws_default_route_table]
    argument: gateway_id
    within: route
    written: '^tgw-'
    because: gateway_id is given a transit gateway
    fix: Write transit_gateway_id in place of gateway_id
  - types: [aws_ebs_volume, aws_db_instance, aws_rds_cluster, aws_docdb_cluster, aws_efs_file_system, aws_elasticache_replication_group]
    argument: kms_key_id
    written: &not_a_key_arn '(^|:)alias/|^(mrk-)?[0-9a-f-]{32,36}$'
    stored: ':key/'
    because: it is given a key's id or alias, and AWS gives back the key's ARN
    fix: Give kms_key_id the key's own ARN, such as aws_kms_key.NAME.arn or an alias's target_key_arn
  - types: [aws_instance]
    argument: kms_key_id
    within: root_block_device
    written: *not_a_key_arn
    stored: ':key/'
    because: kms_key_id is given a key's id or alias, and AWS gives back the key's ARN
    fix: Give kms_key_id the key's own ARN, such as aws_kms_key.NAME.arn or an alias's target_key_arn
  - types: [aws_lambda_permission]
    argument: principal
    written: '^\d{12}$'
    stored: ':root$'
    because: it is given an account's number, and AWS gives back an ARN
    fix: Write the principal as arn:aws:iam::NUMBER:root
  - types: [aws_ecs_task_definition]
    argument: execution_role_arn
    written: '^[^:]+$'
    stored: '^arn:'
    because: it is given a role's name, and AWS gives back its ARN
    fix: Give execution_role_arn the role's ARN
  - types: [aws_ecs_task_definition]
    argument: task_role_arn
    written: '^[^:]+$'
    stored: '^arn:'
    because: it is given a role's name, and AWS gives back its ARN
    fix: Give task_role_arn the role's ARN

contested:
  - types: [aws_security_group, aws_default_security_group]
    arguments: [ingress, egress]
    rivals: [aws_security_group_rule, aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule]
    link: {id: security_group_id}
    fix: Write every rule of the group as a resource of its own, and take out the ingress and egress blocks
  - types: [aws_route_table, aws_default_route_table]
    arguments: [route]
    rivals: [aws_route]
    link: {id: route_table_id}
    fix: Write every route of the table as an aws_route, and take out the route blocks
  - types: [aws_network_acl, aws_default_network_acl]
    arguments: [ingress, egress]
    rivals: [aws_network_acl_rule]
    link: {id: network_acl_id}
    fix: Write all rules of the list in one way, as its blocks or as aws_network_acl_rule
  - types: [aws_iam_role]
    arguments: [managed_policy_arns]
    rivals: [aws_iam_role_policy_attachment, aws_iam_policy_attachment]
    link: {name: role roles}
    fix: Attach every policy with aws_iam_role_policy_attachment, and take out managed_policy_arns
  - types: [aws_iam_role]
    arguments: [inline_policy]
    rivals: [aws_iam_role_policy]
    link: {name: role}
    fix: Write every policy of the role as an aws_iam_role_policy, and take out the inline_policy blocks
  - types: [aws_iam_policy_attachment]
    arguments: [roles, users, groups]
    rivals: [aws_iam_policy_attachment, aws_iam_role_policy_attachment, aws_iam_user_policy_attachment, aws_iam_group_policy_attachment]
    link: {policy_arn: policy_arn}
    fix: Use aws_iam_role_policy_attachment, or its like for a user or a group. aws_iam_policy_attachment detaches the policy from all others
  - types: [aws_iam_group_membership]
    arguments: [users]
    rivals: [aws_iam_group_membership, aws_iam_user_group_membership]
    link: {group: group groups}
    fix: Use aws_iam_user_group_membership for every user. aws_iam_group_membership takes all others out of the group
  - types: [aws_iam_role_policy]
    arguments: [policy]
    rivals: [aws_iam_role_policy]
    link: {role: role, name: name}
    match: whole
    fix: Give the two policies different names
  - types: [aws_s3_bucket_policy, aws_s3_bucket]
    arguments: [policy]
    rivals: [aws_s3_bucket_policy]
    link: {bucket: bucket}
    match: whole
    fix: A bucket has one policy. Merge the statements into one aws_s3_bucket_policy, with source_policy_documents
  - types: [aws_s3_bucket_notification]
    arguments: [topic, queue, lambda_function, eventbridge]
    rivals: [aws_s3_bucket_notification]
    link: {bucket: bucket}
    match: whole
    fix: A bucket has one set of notifications. Put them all in one aws_s3_bucket_notification
  - types: [aws_s3_bucket_lifecycle_configuration]
    arguments: [rule]
    rivals: [aws_s3_bucket_lifecycle_configuration]
    link: {bucket: bucket}
    match: whole
    fix: A bucket has one set of lifecycle rules. Put them all in one aws_s3_bucket_lifecycle_configuration
  - types: [aws_sns_topic, aws_sns_topic_policy]
    arguments: [policy]
    rivals: [aws_sns_topic_policy]
    link: {arn: arn}
    match: whole
    fix: A topic has one policy. Merge the statements into one aws_sns_topic_policy
  - types: [aws_sqs_queue, aws_sqs_queue_policy]
    arguments: [policy]
    rivals: [aws_sqs_queue_policy]
    link: {id: queue_url}
    match: whole
    fix: A queue has one policy. Merge the statements into one aws_sqs_queue_policy
  - types: [aws_kms_key]
    arguments: [policy]
    rivals: [aws_kms_key_policy]
    link: {id: key_id}
    match: whole
    fix: A key has one policy. Merge the statements into the aws_kms_key_policy, and take out the key's policy
  - types: [aws_vpc, aws_subnet, aws_security_group, aws_instance, aws_route_table]
    arguments: [tags, tags_all]
    rivals: [aws_ec2_tag]
    link: {id: resource_id}
    fix: Move the tag into tags and delete the aws_ec2_tag, or name its key in the provider's ignore_tags
  - types: [aws_autoscaling_group]
    arguments: [target_group_arns, load_balancers]
    rivals: [aws_autoscaling_attachment]
    link: {name: autoscaling_group_name}
    fix: Attach in one way only. With aws_autoscaling_attachment, put target_group_arns and load_balancers in ignore_changes
  - types: [aws_instance]
    arguments: [vpc_security_group_ids]
    rivals: [aws_network_interface_sg_attachment]
    link: {primary_network_interface_id: network_interface_id}
    fix: List the group in vpc_security_group_ids, and delete the aws_network_interface_sg_attachment
  - types: [aws_instance]
    arguments: [volume_tags]
    rivals: [aws_volume_attachment]
    link: {id: instance_id}
    match: none
    fix: Write tags in root_block_device in place of volume_tags, which also overwrites the tags of attached volumes
  - types: [aws_instance]
    arguments: [ebs_block_device]
    rivals: [aws_volume_attachment]
    link: {id: instance_id}
    match: none
    fix: Write every extra disk as an aws_ebs_volume with an aws_volume_attachment, and take out the ebs_block_device blocks
  - types: [aws_ecs_service]
    arguments: [desired_count]
    rivals: [aws_appautoscaling_target]
    link: {name: resource_id}
    match: none
    fix: Leave the count to autoscaling, with ignore_changes = [desired_count]
  - types: [aws_autoscaling_group]
    arguments: [desired_capacity]
    rivals: [aws_autoscaling_policy, aws_autoscaling_schedule]
    link: {name: autoscaling_group_name}
    match: none
    fix: Leave the size to autoscaling, and take out desired_capacity
  - types: [aws_dynamodb_table]
    arguments: [read_capacity, write_capacity]
    rivals: [aws_appautoscaling_target]
    link: {name: resource_id}
    match: none
    fix: Leave the capacity to autoscaling, with ignore_changes = [read_capacity, write_capacity]
  - types: [aws_s3_bucket]
    arguments: [versioning]
    rivals: [aws_s3_bucket_versioning]
    <<: &bucket_setting
      link: {bucket: bucket}
      match: none
      fix: Take the setting out of aws_s3_bucket, and leave it to its own resource. Version 3 of the provider needs it in ignore_changes too
  - {types: [aws_s3_bucket], arguments: [lifecycle_rule], rivals: [aws_s3_bucket_lifecycle_configuration], <<: *bucket_setting}
  - {types: [aws_s3_bucket], arguments: [server_side_encryption_configuration], rivals: [aws_s3_bucket_server_side_encryption_configuration], <<: *bucket_setting}
  - {types: [aws_s3_bucket], arguments: [cors_rule], rivals: [aws_s3_bucket_cors_configuration], <<: *bucket_setting}
  - {types: [aws_s3_bucket], arguments: [logging], rivals: [aws_s3_bucket_logging], <<: *bucket_setting}
  - {types: [aws_s3_bucket], arguments: [website], rivals: [aws_s3_bucket_website_configuration], <<: *bucket_setting}
  - {types: [aws_s3_bucket], arguments: [grant, acl], rivals: [aws_s3_bucket_acl], <<: *bucket_setting}
  - {types: [aws_s3_bucket], arguments: [replication_configuration], rivals: [aws_s3_bucket_replication_configuration], <<: *bucket_setting}
  - types: [google_project_iam_binding]
    arguments: [members]
    rivals: [google_project_iam_binding, google_project_iam_member]
    link: {project: project, role: role}
    fix: Use google_project_iam_member for every member. A binding takes the role from all others
  - types: [google_storage_bucket_iam_binding]
    arguments: [members]
    rivals: [google_storage_bucket_iam_binding, google_storage_bucket_iam_member]
    link: {bucket: bucket, role: role}
    fix: Use google_storage_bucket_iam_member for every member. A binding takes the role from all others
  - types: [google_service_account_iam_binding]
    arguments: [members]
    rivals: [google_service_account_iam_binding, google_service_account_iam_member]
    link: {service_account_id: service_account_id, role: role}
    fix: Use google_service_account_iam_member for every member. A binding takes the role from all others
  - types: [google_container_cluster]
    arguments: [node_pool]
    rivals: [google_container_node_pool]
    link: {name: cluster}
    match: none
    fix: Write every pool as a google_container_node_pool, and take out the node_pool blocks
  - types: [azurerm_network_security_group]
    arguments: [security_rule]
    rivals: [azurerm_network_security_rule]
    link: {name: network_security_group_name, resource_group_name: resource_group_name}
    fix: Write every rule as an azurerm_network_security_rule, and take out the security_rule blocks
  - types: [azurerm_virtual_network]
    arguments: [subnet]
    rivals: [azurerm_subnet]
    link: {name: virtual_network_name, resource_group_name: resource_group_name}
    match: none
    fix: Write every subnet as an azurerm_subnet, and take out the subnet blocks
  - types: [azurerm_route_table]
    arguments: [route]
    rivals: [azurerm_route]
    link: {name: route_table_name, resource_group_name: resource_group_name}
    fix: Write every route as an azurerm_route, and take out the route blocks
  - types: [azurerm_key_vault]
    arguments: [access_policy]
    rivals: [azurerm_key_vault_access_policy]
    link: {id: key_vault_id}
    fix: Write every policy as an azurerm_key_vault_access_policy, and take out the access_policy blocks
