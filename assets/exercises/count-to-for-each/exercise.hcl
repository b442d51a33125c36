title     = "Turn count into for_each"
objective = "4e"
applied   = true

task = <<-EOT
  These log groups exist. With `count`, taking a team out of the list replaces those after it. Key them by the
  team's name instead, and lose none of them on the way.
EOT

goal "Nothing is created, changed or destroyed" {
  holds = length(changed) == 0
}

goal "Later, dropping a team destroys only its own group" {
  later  = true
  given  = [{ teams = ["ops", "web"] }]
  unseen = [{ teams = ["ads", "web"] }]
  holds  = [for o in changed : o.address] == [for o in destroyed : o.address] && length(changed) == 1 && toset(objects[*].values.name) == toset([for team in given.teams : "/teams/${team}"])
}

hints = [
  "`for_each` takes a set, so wrap the list in `toset()`. The name is then `each.key`.",
  "Each address changes, from `team[0]` to `team[\"ads\"]`, and Terraform must be told.",
  "Write a `moved` block, with `from` and `to`, for each of the three.",
]
