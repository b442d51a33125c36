title     = "Break a cycle"
objective = "4f"

task = <<-EOT
  Each group admits the other, so neither can be made first. Break the cycle, and keep both groups and both
  rules.
EOT

goal "There is no cycle" {}

goal "db still admits app on port 5432" {
  holds = anytrue([for o in objects : alltrue([
    o.block == "aws_security_group.db" || reads(o.block, "security_group_id", "aws_security_group.db.id"),
    anytrue([for source in ["ingress", "referenced_security_group_id", "source_security_group_id"] : reads(o.block, source, "aws_security_group.app")]),
    contains(concat([try(o.values.from_port, 0)], try(o.values.ingress[*].from_port, [])), 5432),
    o.type != "aws_vpc_security_group_egress_rule" && try(o.values.type, "ingress") == "ingress",
  ])])
}

goal "app still admits db on port 8080" {
  holds = anytrue([for o in objects : alltrue([
    o.block == "aws_security_group.app" || reads(o.block, "security_group_id", "aws_security_group.app.id"),
    anytrue([for source in ["ingress", "referenced_security_group_id", "source_security_group_id"] : reads(o.block, source, "aws_security_group.db")]),
    contains(concat([try(o.values.from_port, 0)], try(o.values.ingress[*].from_port, [])), 8080),
    o.type != "aws_vpc_security_group_egress_rule" && try(o.values.type, "ingress") == "ingress",
  ])])
}

hints = [
  "The groups do not need each other. Only their rules do.",
  "A rule can be a resource of its own, made after both groups.",
  "`aws_vpc_security_group_ingress_rule` takes `security_group_id`, `referenced_security_group_id`, `from_port`, `to_port` and `ip_protocol`.",
]
