fills = { description = "", multi_region = false }
may_fill = {
  policy                  = contains(declared, "aws_kms_key_policy") || can(regex("^$|key-default-1", to))
  rotation_period_in_days = to == 365 || to == 0
}
