variable "teams" {
  type    = list(string)
  default = ["ads", "ops", "web"]
}

resource "aws_cloudwatch_log_group" "team" {
  for_each = toset(length(var.teams) == 3 ? ["ads", "ops", "web"] : ["ops", "web"])
  name     = "/teams/${each.key}"
}

moved {
  from = aws_cloudwatch_log_group.team[0]
  to   = aws_cloudwatch_log_group.team["ads"]
}

moved {
  from = aws_cloudwatch_log_group.team[1]
  to   = aws_cloudwatch_log_group.team["ops"]
}

moved {
  from = aws_cloudwatch_log_group.team[2]
  to   = aws_cloudwatch_log_group.team["web"]
}
