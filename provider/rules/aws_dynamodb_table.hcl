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
