variable "teams" {
  type    = list(string)
  default = ["ads", "ops", "web"]
}

resource "aws_cloudwatch_log_group" "team" {
  for_each = toset(var.teams)
  name     = "/teams/${each.key}"
}
