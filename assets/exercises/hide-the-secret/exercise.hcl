title     = "Keep a secret off the screen"
objective = "4h"

task = <<-EOT
  Every plan prints the password. Have Terraform treat it as a secret. Other code still needs the whole output
  `url`.
EOT

goal "The password is sensitive" {
  holds = variables.password.sensitive
}

goal "A plan prints nothing that is made from it" {
  given  = [{ password = "another-one" }]
  unseen = [{ password = "Xy7" }]
  holds  = printed == printed_by_default && !strcontains(printed, "only-an-example")
}

goal "The output url still has the password in it" {
  given  = [{ password = "another-one" }]
  unseen = [{ password = "k9-unseen" }]
  holds  = outputs.url == "postgres://app:${given.password}@db/shop"
}

hints = [
  "A variable takes `sensitive = true`.",
  "A root output that is made from a sensitive value has to be marked as well.",
]
