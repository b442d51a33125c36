variable "name" {
  default = "audit"
}

variable "days" {
  default = 365
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = var.name
  retention_in_days = var.days
}
