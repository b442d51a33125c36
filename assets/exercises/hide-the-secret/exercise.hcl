title     = "Keep a secret off the screen"
objective = "4h"

task = <<-EOT
  Every plan prints the password. Have Terraform treat it as a secret. Other code still needs the whole output
  `url`.
EOT

goal "The password is sensitive" {
  holds = variables.password.sensitive
}

goal "The output url still has the password in it" {
  given = [{ password = "another-one" }]
  holds = outputs.url == "postgres://app:${given.password}@db/shop"
}

hints = [
  "A variable takes `sensitive = true`.",
  "A root output that is made from a sensitive value has to be marked as well.",
]
