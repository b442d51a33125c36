title     = "Run a step again when it matters"
objective = "3d"
applied   = true

task = <<-EOT
  The schema went up last week, and neither script ran. A new `var.schema` must replace both `migrate` and `seed`. A
  new `var.owner` must still update `migrate`, and run nothing.
EOT

hints = [
  "Provisioners run only on a create or a replacement. A change of `input` is an update, and `depends_on` only orders.",
  "Use `triggers_replace`. `replace_triggered_by` also fires on an update, such as a new owner.",
]

goal "Later, with nothing new, the plan is empty" {
  later = true
  given = [{ schema = 7 }]
  holds = length(changed) == 0
}

goal "A new schema runs migrate, and then seed" {
  later  = true
  given  = [{ schema = 8 }]
  unseen = [{ schema = 6 }, { schema = 31 }]
  holds = alltrue([
    toset(replaced[*].address) == toset(["terraform_data.migrate", "terraform_data.seed"]),
    anytrue([for o in replaced : contains(o.needs, "terraform_data.migrate")]),
    alltrue([for o in replaced : anytrue([for p in provisioners[o.block] : !p.on_destroy])]),
  ])
}

goal "A new owner updates migrate, and replaces nothing" {
  later  = true
  given  = [{ owner = "web" }]
  unseen = [{ owner = "data" }]
  holds  = length(replaced) == 0 && contains(updated[*].address, "terraform_data.migrate")
}
