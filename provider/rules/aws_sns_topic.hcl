fills = { name_prefix = written.name && !generated(new.name) ? "" : unknown }
may_fill = {
  tracing_config    = to != "Active"
  signature_version = to != 2
  policy            = contains(declared, "aws_sns_topic_policy") || can(regex("^$|__default_policy_ID", to))
}
