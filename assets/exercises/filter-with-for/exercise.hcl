title     = "Filter with a for expression"
objective = "4e"

task = <<-EOT
  Make the output `admins` a list of the names of the users who are admins, in capitals and in the order given.
EOT

goal "admins is [\"ADA\", \"CY\"]" {
  holds = outputs.admins == ["ADA", "CY"]
}

goal "It follows var.users" {
  given  = [{ users = [{ name = "zed", admin = true }, { name = "al", admin = true }] }, { users = [{ name = "bo", admin = false }] }]
  unseen = [{ users = [{ name = "bo", admin = true }, { name = "ada", admin = false }, { name = "kim", admin = true }] }]
  holds  = outputs.admins == [for u in given.users : upper(u.name) if u.admin]
}

hints = [
  "Start from `[for user in var.users : user.name]`, and try it in the console.",
  "An `if` at the end of a `for` leaves elements out. `upper` gives capitals.",
]
