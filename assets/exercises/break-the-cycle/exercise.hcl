title     = "Break a cycle"
objective = "4f"

task = <<-EOT
  Each group admits the other, so neither can be made first. Break the cycle, and keep both groups and both
  rules.
EOT

goal "There is no cycle" {}

goal "A rule for port 5432 still joins the two groups" {
  holds = anytrue([for o in objects : length(setintersection(concat(o.needs, [o.block]), ["aws_security_group.app", "aws_security_group.db"])) == 2 && contains(concat([try(o.values.from_port, 0)], try(o.values.ingress[*].from_port, [])), 5432)])
}

goal "A rule for port 8080 still joins the two groups" {
  holds = anytrue([for o in objects : length(setintersection(concat(o.needs, [o.block]), ["aws_security_group.app", "aws_security_group.db"])) == 2 && contains(concat([try(o.values.from_port, 0)], try(o.values.ingress[*].from_port, [])), 8080)])
}

hints = [
  "The groups do not need each other. Only their rules do.",
  "A rule can be a resource of its own, made after both groups.",
  "`aws_vpc_security_group_ingress_rule` takes `security_group_id`, `referenced_security_group_id`, `from_port`, `to_port` and `ip_protocol`.",
]
