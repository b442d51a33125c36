title     = "Find the cause of a surprising plan"
objective = "3d"
applied   = true

task = <<-EOT
  A colleague only added an `owner` label, and the plan replaces the database and the app. Find out why. Keep the
  label, and replace nothing.
EOT

hints = [
  "Press `1` for the plan, select the database, and press `2` to trace its replacement back.",
  "The name is joined from every label, so a new label is a new name. Build it from the two that it had.",
]

goal "Nothing is created, replaced or destroyed" {
  holds = length(created) + length(destroyed) + length(forgotten) == 0
}

goal "The database gets the owner label, in place" {
  given  = [{ owner = "web" }]
  unseen = [{ owner = "data" }]
  holds  = length(replaced) == 0 && [for o in updated : o.values.input.owner if o.address == "terraform_data.database"] == [given.owner]
}

goal "Another env still gets a database named after it" {
  given  = [{ env = "test" }]
  unseen = [{ env = "qa-7" }]
  holds  = [for o in replaced : o.values.triggers_replace if o.address == "terraform_data.database"] == ["shop-${given.env}-db"]
}
