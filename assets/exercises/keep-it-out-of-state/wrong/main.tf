variable "token" {
  type      = string
  default   = "only-an-example"
  sensitive = true
  ephemeral = true
}

resource "aws_ssm_parameter" "token" {
  name  = "token"
  type  = "SecureString"
  value = var.token
}
