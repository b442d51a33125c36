provider "aws" {
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  skip_metadata_api_check     = true
}
variable "ports" {}
variable "team" {}
variable "name" {}

data "aws_ssm_parameter" "p" { name = aws_ssm_parameter.p.name }
resource "aws_ssm_parameter" "p" {
  name  = "p"
  type  = "String"
  value = "v1"
  lifecycle { ignore_changes = [value] }
}
resource "aws_vpc" "v" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "main" }
}
resource "aws_security_group" "g" {
  name   = "g"
  vpc_id = aws_vpc.v.id
  dynamic "ingress" {
    for_each = var.ports
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}
resource "aws_security_group" "h" {
  name   = var.name
  vpc_id = aws_vpc.v.id
  tags   = { Team = var.team }
}
resource "aws_subnet" "b" {
  vpc_id     = aws_vpc.v.id
  cidr_block = "10.0.1.0/24"
  tags       = { Team = var.team }
}
resource "aws_iam_policy" "p" {
  name = "p"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Resource = "*", Action = ["s3:PutObject"] }]
  })
}
resource "terraform_data" "param" {
  triggers_replace = data.aws_ssm_parameter.p.version
}

