resource "aws_cloudwatch_log_group" "app" {
  name = "app"
}

removed {
  from = aws_cloudwatch_log_group.audit

  lifecycle {
    destroy = false
  }
}

resource "aws_cloudwatch_log_group" "renamed" {
  name = "audit"
}
