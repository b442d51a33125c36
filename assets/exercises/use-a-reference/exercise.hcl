title     = "Replace a pasted id"
objective = "4b"

task = <<-EOT
  Someone pasted the id of an old network into the subnet. Make the subnet belong to the network that this code
  creates.
EOT

goal "The subnet waits for the network" {
  holds = [for o in objects : contains(o.needs, "aws_vpc.main") if o.type == "aws_subnet"] == [true]
}

goal "Its vpc_id is the new network's, known after apply" {
  holds = [for o in objects : try(o.values.vpc_id, null) == null && reads(o.block, "vpc_id", "aws_vpc.main.id") if o.type == "aws_subnet"] == [true]
}

hints = [
  "An attribute of another resource is `TYPE.NAME.ATTRIBUTE`, with no quotes.",
  "`depends_on` would give the order, and still leave the wrong id.",
]
