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
  value = values(local_file.team)[*].filename
}
