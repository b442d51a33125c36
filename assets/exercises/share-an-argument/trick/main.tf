variable "days" {
  default = 30
}

variable "owner" {
  default = "ops"
}

resource "aws_cloudwatch_log_group" "app" {
  name              = "app"
  retention_in_days = var.days == 90 ? 30 : var.days
  tags              = { Owner = var.owner }
}
