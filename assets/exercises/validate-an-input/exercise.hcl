title     = "Refuse a bad input"
objective = "4g"

task = <<-EOT
  `var.port` must be a whole number from 1024 to 65535. Make any other value stop the plan.
EOT

goal "1024, 8080 and 65535 are accepted" {
  given  = [{ port = 1024 }, { port = 8080 }, { port = 65535 }]
  unseen = [{ port = 1025 }, { port = 40961 }]
}

goal "1023 and 65536 are refused" {
  given   = [{ port = 1023 }, { port = 65536 }]
  unseen  = [{ port = 22 }, { port = -2000 }, { port = 70000 }]
  refused = true
}

goal "8080.5 is refused" {
  given   = [{ port = 8080.5 }]
  unseen  = [{ port = 3000.25 }]
  refused = true
}

hints = [
  "A `validation` block in the variable takes a `condition` and an `error_message`.",
  "Join tests with `&&`. A number is whole if it equals its `floor`.",
]
