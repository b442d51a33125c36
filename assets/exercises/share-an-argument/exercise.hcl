title     = "Leave one argument to someone else"
objective = "6d"
applied   = true

task = <<-EOT
  A compliance tool now adjusts the retention, and each apply undoes that. Use `var.days` only when the group is
  first made. Terraform must go on managing the tags.
EOT

goal "A different retention is left alone" {
  given  = [{ days = 90 }]
  unseen = [{ days = 7 }]
  holds  = length(changed) == 0 && objects[0].values.retention_in_days == 30
}

goal "A new owner still updates the tags" {
  given = [{ owner = "web" }]
  holds = length(updated) == 1
}

goal "A new group still starts from var.days" {
  holds = reads(objects[0].block, "retention_in_days", "var.days")
}

hints = [
  "`ignore_changes` goes in a `lifecycle` block.",
  "Give it a list of argument names, with no quotes. `all` would take in the tags too.",
]
