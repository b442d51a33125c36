variable "teams" {
  type    = set(string)
  default = ["ads", "web"]
}

resource "local_file" "team" {
  for_each = var.teams
  filename = "${each.key}.txt"
  content  = each.key
}

output "paths" {
  value = { for team, file in local_file.team : team => file.filename if contains(["ads", "web", "hr"], team) }
}
