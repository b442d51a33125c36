title     = "Turn a repeated value into a variable"
objective = "4c"
applied   = true

task = <<-EOT
  "dev" is written in three places. Add a variable `env` that sets them all. This has been applied, so with no
  value given nothing may change.
EOT

goal "Nothing is created, changed or destroyed" {
  holds = length(changed) == 0
}

goal "With env = \"prod\", all three say prod" {
  given  = [{ env = "prod" }, { env = "test" }]
  unseen = [{ env = "qa-7" }]
  holds  = toset([for o in objects : "${o.values.filename} ${o.values.content}"]) == toset(["${given.env}-app.conf env=${given.env}", "${given.env}-db.conf port=5432"])
}

hints = [
  "A variable with a `default` needs no value.",
  "Inside a string, write `$${var.env}`.",
]
