variable "teams" {
  type    = list(string)
  default = ["ads", "ops", "web"]
}

resource "aws_cloudwatch_log_group" "team" {
  count = length(var.teams)
  name  = "/teams/${var.teams[count.index]}"
}
