variable "token" {
  type      = string
  default   = "only-an-example"
  sensitive = true
  ephemeral = true
}

resource "aws_ssm_parameter" "token" {
  name             = "token"
  type             = "SecureString"
  value_wo         = "pasted"
  depends_on       = [var.token]
  value_wo_version = 1
}
