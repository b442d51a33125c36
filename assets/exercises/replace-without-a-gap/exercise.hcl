title     = "Replace without a gap"
objective = "3e"
applied   = true

task = <<-EOT
  A new image replaces the server, and for a while there is none. Have the new server made before the old one is
  destroyed.
EOT

goal "Nothing is created, changed or destroyed" {
  holds = length(changed) == 0
}

goal "A new image creates the new server first" {
  given = [{ image = "v2" }]
  holds = [for o in replaced : o.created_first if o.address == "terraform_data.server"] == [true]
}

hints = [
  "The order of a replacement is set in the resource's `lifecycle` block.",
  "The argument is `create_before_destroy`. It spreads to what a block depends on, and not to its dependents.",
]
