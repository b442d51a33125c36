title     = "Stop managing it, and keep it"
objective = "6d"
applied   = true

task = <<-EOT
  The security team is taking over the audit log group. Take it out of this code and its state, and leave the
  real one as it is.
EOT

goal "Terraform forgets the audit group" {
  holds = [for o in forgotten : o.address] == ["aws_cloudwatch_log_group.audit"]
}

goal "Nothing is destroyed or replaced" {
  holds = length(destroyed) == 0
}

goal "The app group alone is still managed" {
  holds = [for o in objects : o.values.name] == ["app"]
}

hints = [
  "Deleting the block is not enough: see what the plan does then.",
  "A `removed` block names the address in `from`.",
  "It destroys the object too, unless it has `lifecycle { destroy = false }`.",
]
