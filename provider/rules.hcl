# The parts of providers' behaviour that turn on values. Each rule is held against the recordings by rules_test.go.
#
#   replaces    whether a change of the field, or of anything in it, forces replacement
#   ignores     whether the provider disregards the change
#   fills       what an argument that is not written holds once the object exists. It is only used in an imagined apply.
#   may_fill    whether a value that is now written may be the one that was filled in, where there is more than one
#   drifts      whether the cloud may store a block that is not written, which the provider then removes in every plan
#   plans       a computed attribute that the plan of a create knows
#   recomputes  whether an update leaves a computed attribute unknown
#   plain_json  a document that has no defaults, so that any key which is added or removed is a change
#
# A rule reads `old` and `new`, the object with its defaults and with zero for what is not set; `from` and `to`, the field
# in each; and `written`, which says of each top-level argument whether the configuration has it. A fills or may_fill rule also
# reads `declared`, the resource types in the configuration that was applied, and a recomputes rule `changed`, the arguments that change.
# A rule that gives `unknown`, or reads something unknown, settles nothing. known(a, b) is a, or b if a is not known,
# same(spelling, a, b) compares two texts, and generated(name) says whether a name ends as those do that a provider makes up.
#
# A fill needs two witnesses, since moto is only a mock: it is model-labelled as the default of a real account, and moto
# must store the same. What turns on an image or a subnet has none. An account is taken to have its default settings.

resource "aws_acm_certificate" {
  plans = {
    domain_validation_options = new.validation_method != "DNS" ? unknown : [
      for name in distinct(concat([new.domain_name], sort(new.subject_alternative_names))) :
      { domain_name = name, resource_record_name = unknown, resource_record_type = unknown, resource_record_value = unknown }
    ]
    subject_alternative_names = [new.domain_name]
  }
  # The provider adds the domain name to the alternative names.
  ignores = {
    subject_alternative_names = length(setsubtract(from, concat([new.domain_name], sort(to)))) + length(setsubtract(to, concat([old.domain_name], sort(from)))) == 0
  }
  fills = { key_algorithm = written.domain_name ? "RSA_2048" : unknown }
}

resource "aws_autoscaling_group" {
  fills = { default_cooldown = 300, health_check_type = "EC2" }
}

resource "aws_cloudwatch_event_rule" {
  plain_json = { event_pattern = true }
  fills = {
    state       = written.is_enabled ? unknown : "ENABLED", is_enabled = written.state ? unknown : true
    name_prefix = written.name && !generated(new.name) ? "" : unknown
  }
}

resource "aws_cloudwatch_log_group" {
  ignores  = { retention_in_days = (written.log_group_class ? new.log_group_class : known(new.log_group_class, "")) == "DELIVERY" }
  may_fill = { log_group_class = to == "STANDARD", deletion_protection_enabled = !to }
  fills    = { name_prefix = written.name && !generated(new.name) ? "" : unknown }
}

resource "aws_db_instance" {
  # Storage that has grown by itself is not shrunk.
  ignores = { allocated_storage = to < from && new.max_allocated_storage >= max(to, 1) }
}

resource "aws_db_parameter_group" {
  fills = { name_prefix = written.name && !generated(new.name) ? "" : unknown }
}

resource "aws_dynamodb_table" {
  # A key cannot change without its attribute, so no edit of one argument shows these.
  replaces = { hash_key = true, range_key = true, attribute = false }
  ignores = {
    "ttl.attribute_name"   = !new.ttl[0].enabled && !try(old.ttl[0].enabled, false)
    server_side_encryption = length(from) == 0 && !try(to[0].enabled, true)
  }
  fills = {
    on_demand_throughput   = []
    global_table_witness   = []
    replica                = contains(declared, "aws_dynamodb_table_replica") ? unknown : []
    table_class            = "STANDARD"
    ttl                    = [{ enabled = false, attribute_name = "" }]
    point_in_time_recovery = [{ enabled = false }]
    server_side_encryption = []
    global_secondary_index = contains(declared, "aws_dynamodb_global_secondary_index") ? unknown : []
    read_capacity          = new.billing_mode == "PAY_PER_REQUEST" ? 0 : unknown
    write_capacity         = new.billing_mode == "PAY_PER_REQUEST" ? 0 : unknown
  }
}

resource "aws_ebs_volume" {
  ignores = { iops = to == 0 && !contains(["io1", "io2", "gp3"], new.type) }
  may_fill = {
    iops       = old.type != "gp3" || to == 3000 || to == 0
    throughput = old.type != "gp3" || to == 125 || to == 0
  }
  fills = {
    type      = "gp2"
    encrypted = written.snapshot_id || contains(declared, "aws_ebs_encryption_by_default") ? unknown : false
  }
}

resource "aws_ecr_repository" {
  fills = {
    encryption_configuration     = [{ encryption_type = "AES256", kms_key = "" }]
    image_scanning_configuration = [{ scan_on_push = false }]
  }
}

resource "aws_ecs_cluster" {
  may_fill = { setting = length([for setting in to : setting if setting.value == "disabled"]) > 0 }
}

resource "aws_ecs_service" {
  replaces = { launch_type = from != "" && to != "" ? true : unknown }
}

resource "aws_ecs_task_definition" {
  may_fill = { network_mode = to == "bridge", enable_fault_injection = !to }
  ignores  = { container_definitions = new.network_mode == "awsvpc" && same("awsvpc_containers", from, to) }
}

resource "aws_efs_file_system" {
  fills = { encrypted = false, performance_mode = "generalPurpose" }
}

resource "aws_eip" {
  fills = { domain = "vpc", instance = contains(declared, "aws_eip_association") || written.network_interface ? unknown : "" }
}

resource "aws_iam_policy" {
  fills = { name_prefix = written.name && !generated(new.name) ? "" : unknown }
}

resource "aws_iam_role" {
  may_fill = { name = to == "" || generated(to) }
  fills = {
    managed_policy_arns = contains(declared, "aws_iam_role_policy_attachment") || contains(declared, "aws_iam_policy_attachment") ? unknown : []
    name_prefix         = written.name && !generated(new.name) ? "" : unknown
    inline_policy       = contains(declared, "aws_iam_role_policy") ? unknown : []
  }
}

resource "aws_instance" {
  ignores = {
    "root_block_device.iops"       = to == 0 && !contains(["io1", "io2", "gp3"], new.root_block_device[0].volume_type)
    "root_block_device.throughput" = to == 0 && new.root_block_device[0].volume_type != "gp3"
  }
  # With none written, it gets the default group of its VPC.
  may_fill = { vpc_security_group_ids = written.launch_template || written.security_groups || length(to) == 0 || length([for id in to : id if can(regex("^sg-|default", id))]) > 0 }
  replaces = {
    user_data        = new.user_data_replace_on_change && (from != "" || to != "")
    user_data_base64 = new.user_data_replace_on_change && to != ""
    # The provider asks EC2 whether the two types share an architecture. A name tells: a1, and a g after the generation, are Arm.
    instance_type = (
      can(regex("^[a-z]{1,3}[0-9]+[a-z]*(?:-flex)?\\.\\w+ [a-z]{1,3}[0-9]+[a-z]*(?:-flex)?\\.\\w+$", "${from} ${to}")) && !can(regex("mac", "${from} ${to}"))
      ? can(regex("^(?:a1|[a-z]+[0-9]+g)", from)) != can(regex("^(?:a1|[a-z]+[0-9]+g)", to))
      : unknown
    )
  }
  fills = {
    instance_initiated_shutdown_behavior = written.launch_template ? unknown : "stop"
    monitoring                           = written.launch_template ? unknown : false
    disable_api_termination              = written.launch_template ? unknown : false
    disable_api_stop                     = written.launch_template ? unknown : false
    key_name                             = written.launch_template ? unknown : ""
    iam_instance_profile                 = written.launch_template ? unknown : ""
    instance_market_options              = written.launch_template ? unknown : []
    ebs_optimized                        = written.launch_template ? unknown : false
    hibernation                          = written.launch_template ? unknown : false
    placement_group                      = written.launch_template || written.placement_group_id ? unknown : ""
  }
}

resource "aws_kms_key" {
  fills = { description = "", multi_region = false }
  may_fill = {
    policy                  = contains(declared, "aws_kms_key_policy") || can(regex("^$|key-default-1", to))
    rotation_period_in_days = to == 365 || to == 0
  }
}

resource "aws_lambda_function" {
  # moto does, and whether AWS does is not known.
  drifts = { image_config = new.package_type == "Image" }
  fills = {
    architectures     = ["x86_64"]
    ephemeral_storage = [{ size = 512 }]
    tracing_config    = [{ mode = "PassThrough" }]
  }
  may_fill = { logging_config = try(to[0].log_format != "JSON", true) }
}

resource "aws_launch_template" {
  fills = {
    metadata_options = []
    name_prefix      = written.name && !generated(new.name) ? "" : unknown
  }
  recomputes = { latest_version = length(setsubtract(changed, ["description", "default_version", "update_default_version"])) > 0 ? true : unknown }
}

resource "aws_lb" {
  may_fill = { security_groups = length(to) == 0 || length([for id in to : id if can(regex("^sg-|default", id))]) > 0 }
  ignores = {
    drop_invalid_header_fields                  = new.load_balancer_type != "application"
    enable_http2                                = new.load_balancer_type != "application"
    idle_timeout                                = new.load_balancer_type != "application"
    client_keep_alive                           = new.load_balancer_type != "application"
    desync_mitigation_mode                      = new.load_balancer_type != "application"
    enable_tls_version_and_cipher_suite_headers = new.load_balancer_type != "application"
    enable_waf_fail_open                        = new.load_balancer_type != "application"
    enable_xff_client_port                      = new.load_balancer_type != "application"
    preserve_host_header                        = new.load_balancer_type != "application"
    xff_header_processing_mode                  = new.load_balancer_type != "application"
    dns_record_client_routing_policy            = new.load_balancer_type != "network"
    enable_cross_zone_load_balancing            = new.load_balancer_type == "application"
  }
  replaces = {
    security_groups = new.load_balancer_type == "network" && (length(from) == 0) != (length(to) == 0)
    subnets         = new.load_balancer_type == "application" ? false : unknown
  }
  fills = { internal = false, ip_address_type = "ipv4" }
}

resource "aws_lb_listener" {
  # A block counts only in an action of its own type.
  ignores = {
    "default_action.fixed_response" = !contains([for action in concat(old.default_action, new.default_action) : action.type], "fixed-response")
    "default_action.redirect"       = !contains([for action in concat(old.default_action, new.default_action) : action.type], "redirect")
  }
}

resource "aws_lb_listener_rule" {
  # A block counts only in an action of its own type.
  ignores = {
    "action.fixed_response" = !contains([for action in concat(old.action, new.action) : action.type], "fixed-response")
    "action.redirect"       = !contains([for action in concat(old.action, new.action) : action.type], "redirect")
  }
}

resource "aws_lb_target_group" {
  fills = {
    protocol_version                  = new.protocol == "HTTP" || new.protocol == "HTTPS" ? "HTTP1" : unknown
    load_balancing_algorithm_type     = new.protocol == "HTTP" || new.protocol == "HTTPS" ? "round_robin" : unknown
    load_balancing_cross_zone_enabled = new.target_type == "lambda" ? unknown : "use_load_balancer_configuration"
    ip_address_type                   = new.target_type == "lambda" ? unknown : "ipv4"
    health_check = new.protocol != "HTTP" ? unknown : [{
      enabled           = true, path = "/", port = "traffic-port", protocol = "HTTP", interval = 30, timeout = 5, matcher = "200",
      healthy_threshold = 5, unhealthy_threshold = 2
    }]
    stickiness  = new.protocol == "HTTP" || new.protocol == "HTTPS" ? [{ enabled = false, type = "lb_cookie", cookie_duration = unknown }] : unknown
    name_prefix = written.name && !generated(new.name) ? "" : unknown
  }
  ignores = {
    port                         = new.target_type == "lambda"
    protocol                     = new.target_type == "lambda"
    vpc_id                       = new.target_type == "lambda"
    protocol_version             = new.target_type == "lambda" || !contains(["HTTP", "HTTPS"], upper(new.protocol))
    "health_check.port"          = new.target_type == "lambda"
    "health_check.protocol"      = new.target_type == "lambda"
    "stickiness.cookie_duration" = contains(["TCP", "UDP", "TCP_UDP", "TLS", "GENEVE"], new.protocol)
  }
}

resource "aws_network_acl" {
  fills = {
    ingress = contains(declared, "aws_network_acl_rule") ? unknown : []
    egress  = contains(declared, "aws_network_acl_rule") ? unknown : []
  }
}

resource "aws_rds_cluster" {
  fills = { backup_retention_period = 1 }
}

resource "aws_route53_record" {
  fills = { allow_overwrite = false }
}

resource "aws_route_table" {
  fills = {
    route            = contains(declared, "aws_route") ? unknown : []
    propagating_vgws = contains(declared, "aws_vpn_gateway_route_propagation") ? unknown : []
  }
}

resource "aws_s3_bucket" {
  fills = {
    object_lock_enabled = written.object_lock_configuration ? unknown : false
    versioning          = written.object_lock_enabled || written.object_lock_configuration || contains(declared, "aws_s3_bucket_versioning") ? unknown : [{ enabled = false, mfa_delete = false }]
    acl                 = ""
    cors_rule           = contains(declared, "aws_s3_bucket_cors_configuration") ? unknown : []
    lifecycle_rule      = contains(declared, "aws_s3_bucket_lifecycle_configuration") ? unknown : []
    logging             = contains(declared, "aws_s3_bucket_logging") ? unknown : []
    bucket_prefix       = written.bucket && !generated(new.bucket) ? "" : unknown
  }
}

resource "aws_s3_object" {
  fills    = { storage_class = "STANDARD", acl = "" }
  may_fill = { content_type = can(regex("/octet-stream$", to)) }
}

resource "aws_secretsmanager_secret" {
  fills = {
    policy      = contains(declared, "aws_secretsmanager_secret_policy") ? unknown : ""
    name_prefix = written.name && !generated(new.name) ? "" : unknown
    replica     = []
  }
}

resource "aws_secretsmanager_secret_version" {
  replaces = { secret_string = from != "" && to != "" ? true : unknown }
}

resource "aws_security_group" {
  may_fill = { name = to == "" || generated(to) }
  fills = {
    ingress     = contains(declared, "aws_security_group_rule") || contains(declared, "aws_vpc_security_group_ingress_rule") ? unknown : []
    egress      = contains(declared, "aws_security_group_rule") || contains(declared, "aws_vpc_security_group_egress_rule") ? unknown : []
    name_prefix = written.name && !generated(new.name) ? "" : unknown
  }
}

resource "aws_security_group_rule" {
  ignores = { from_port = same("ip_protocol", new.protocol, "-1"), to_port = same("ip_protocol", new.protocol, "-1") }
}

resource "aws_sns_topic" {
  fills = { name_prefix = written.name && !generated(new.name) ? "" : unknown }
  may_fill = {
    tracing_config    = to != "Active"
    signature_version = to != 2
    policy            = contains(declared, "aws_sns_topic_policy") || can(regex("^$|__default_policy_ID", to))
  }
}

resource "aws_sqs_queue" {
  fills = {
    policy         = contains(declared, "aws_sqs_queue_policy") ? unknown : ""
    redrive_policy = contains(declared, "aws_sqs_queue_redrive_policy") ? unknown : ""
    name_prefix    = written.name && !generated(new.name) ? "" : unknown
  }
}

resource "aws_ssm_parameter" {
  replaces = { tier = from == "Advanced" && to == "Standard", type = false }
  ignores  = { tier = to == "Intelligent-Tiering" }
  fills = {
    tier           = "Standard", data_type = "text"
    insecure_value = ""
  }
}

resource "aws_subnet" {
  replaces = { ipv6_cidr_block = from != "" && old.assign_ipv6_address_on_creation && to != from }
  fills    = { private_dns_hostname_type_on_launch = new.ipv6_native || written.ipv6_cidr_block ? unknown : "ip-name" }
}

resource "aws_vpc" {
  replaces = { instance_tenancy = !(from == "dedicated" && to == "default") }
  fills    = { enable_dns_hostnames = false, enable_network_address_usage_metrics = false }
}

resource "aws_vpc_security_group_egress_rule" {
  # It is replaced when one kind of peer takes the place of another.
  replaces = {
    cidr_ipv4                    = known(from, "set") == "" ? to != "" : !written.cidr_ipv4
    referenced_security_group_id = known(from, "set") == "" ? to != "" : !written.referenced_security_group_id
  }
}

resource "aws_vpc_security_group_ingress_rule" {
  # It is replaced when one kind of peer takes the place of another.
  replaces = {
    cidr_ipv4                    = known(from, "set") == "" ? to != "" : !written.cidr_ipv4
    referenced_security_group_id = known(from, "set") == "" ? to != "" : !written.referenced_security_group_id
  }
}

resource "azurerm_managed_disk" {
  replaces = { disk_size_gb = to > from ? false : unknown }
}

resource "google_compute_disk" {
  replaces = { size = to < from }
}

resource "google_sql_database_instance" {
  replaces = { "settings.disk_size" = to > from ? false : new.settings[0].disk_autoresize ? unknown : true }
}
