title     = "Generate nested blocks"
objective = "4e"

task = <<-EOT
  The group opens port 80 alone, whatever `var.ports` says. Give the one group an `ingress` block for each port
  in the list.
EOT

goal "There is one security group" {
  holds = [for o in objects : o.type] == ["aws_security_group"]
}

goal "It has a rule for each port, and no other" {
  given  = [{ ports = [80, 443] }, { ports = [22, 8080, 9090] }]
  unseen = [{ ports = [25, 53, 993, 5000] }]
  holds  = length(objects) == 1 && toset([for r in objects[0].values.ingress : "${r.from_port}-${r.to_port}"]) == toset([for p in given.ports : "${p}-${p}"])
}

hints = [
  "`dynamic \"ingress\" { … }` takes a `for_each`, and the block itself as `content { … }`.",
  "Inside `content`, the element is `ingress.value`.",
]
