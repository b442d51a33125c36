title     = "Refuse a combination of inputs"
objective = "4g"

task = <<-EOT
  One replica is fine for trying things out, but not when `var.env` is "prod". Make that combination stop the
  plan.
EOT

goal "prod with one replica is refused" {
  given   = [{ env = "prod", replicas = 1 }]
  refused = true
}

goal "prod with two or more is accepted" {
  given  = [{ env = "prod", replicas = 2 }, { env = "prod", replicas = 5 }]
  unseen = [{ env = "prod", replicas = 3 }, { env = "prod", replicas = 40 }]
}

goal "Any other env may have one" {
  given  = [{ env = "dev", replicas = 1 }, { env = "test", replicas = 1 }]
  unseen = [{ env = "qa", replicas = 1 }, { env = "preprod", replicas = 1 }]
}

hints = [
  "A `precondition` in the resource's `lifecycle` block can read both variables. So can a `validation`.",
  "The condition says what is allowed: either this is not prod, or there are enough replicas.",
]
