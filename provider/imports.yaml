# How objects are imported, where that is not by their id. All of it is model-labelled. The keys are the fields of importing, in imports.go.
# Of two forms, the first whose attributes are all known is used.
forms:
  aws_api_gateway_deployment: ${rest_api_id}/${id}
  aws_api_gateway_integration: ${rest_api_id}/${resource_id}/${http_method}
  aws_api_gateway_method: ${rest_api_id}/${resource_id}/${http_method}
  aws_api_gateway_resource: ${rest_api_id}/${id}
  aws_api_gateway_stage: ${rest_api_id}/${stage_name}
  aws_apigatewayv2_integration: ${api_id}/${id}
  aws_apigatewayv2_route: ${api_id}/${id}
  aws_apigatewayv2_stage: ${api_id}/${name}
  aws_appautoscaling_policy: ${service_namespace}/${resource_id}/${scalable_dimension}/${name}
  aws_appautoscaling_target: ${service_namespace}/${resource_id}/${scalable_dimension}
  aws_autoscaling_policy: ${autoscaling_group_name}/${name}
  aws_cloudwatch_event_target: ${event_bus_name}/${rule}/${target_id}
  aws_cloudwatch_log_group: ${name}
  aws_cloudwatch_log_metric_filter: ${log_group_name}:${name}
  aws_cloudwatch_log_stream: ${log_group_name}:${name}
  aws_cloudwatch_log_subscription_filter: ${log_group_name}|${name}
  aws_cognito_user_pool_client: ${user_pool_id}/${id}
  aws_db_instance: ${identifier}
  aws_dynamodb_table: ${name}
  aws_ecr_repository: ${name}
  aws_ecs_cluster: ${name}
  aws_ecs_task_definition: ${arn}
  aws_iam_group_policy_attachment: ${group}/${policy_arn}
  aws_iam_role: ${name}
  aws_iam_role_policy_attachment: ${role}/${policy_arn}
  aws_iam_user: ${name}
  aws_iam_user_policy_attachment: ${user}/${policy_arn}
  aws_kinesis_firehose_delivery_stream: ${arn}
  aws_kinesis_stream: ${name}
  aws_lambda_alias: ${function_name}/${name}
  aws_lambda_function: ${function_name}
  aws_lambda_permission: ${function_name}:${qualifier}/${statement_id} or ${function_name}/${statement_id}
  aws_route: ${route_table_id}_${destination_cidr_block} or ${route_table_id}_${destination_ipv6_cidr_block} or ${route_table_id}_${destination_prefix_list_id}
  aws_route_table_association: ${subnet_id}/${route_table_id} or ${gateway_id}/${route_table_id}
  aws_s3_bucket: ${bucket}
  aws_s3_object: ${bucket}/${key}
  aws_ssm_parameter: ${name}
  aws_volume_attachment: ${device_name}:${volume_id}:${instance_id}
  aws_wafv2_ip_set: ${id}/${name}/${scope}
  aws_wafv2_web_acl: ${id}/${name}/${scope}
  google_project_iam_binding: ${project} ${role}
  google_project_iam_member: ${project} ${role} ${member}
  google_service_account_iam_member: ${service_account_id} ${role} ${member}
  google_storage_bucket: ${project}/${name} or ${name}
  google_storage_bucket_iam_member: ${bucket} ${role} ${member}
never: [
  aws_acm_certificate_validation, aws_autoscaling_attachment, aws_dynamodb_table_item, aws_ecs_service, aws_iam_access_key, aws_iam_group_membership,
  aws_iam_policy_attachment, aws_iam_user_group_membership, aws_lambda_invocation, aws_lb_target_group_attachment, aws_main_route_table_association,
  aws_network_acl_rule, aws_security_group_rule, google_service_account_key, google_storage_bucket_object]
exists: [already exist, alreadyexist, alreadyownedbyyou, invalidgroup.duplicate, invalidkeypair.duplicate, resourceexistsexception, queuenameexists]
