provider "aws" {
  region = "us-east-1"
}

variable "days" { default = 7 }

resource "aws_cloudwatch_log_group" "app" {
  name              = "app"
  retention_in_days = var.days
}

resource "aws_iam_role" "widened" {
  name               = "widened"
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
}
resource "aws_iam_role" "longer" {
  name               = "longer"
  assume_role_policy = aws_iam_role.widened.assume_role_policy
}
resource "aws_iam_role" "untouched" {
  name               = "untouched"
  assume_role_policy = aws_iam_role.widened.assume_role_policy
}
resource "aws_iam_role_policy" "own" {
  role   = aws_iam_role.untouched.name
  name   = "own"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
}

resource "aws_security_group" "mixed" {
  name = "mixed"
  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["0.0.0.0/0"]
  }
}
resource "aws_security_group_rule" "ssh" {
  type              = "ingress"
  security_group_id = aws_security_group.mixed.id
  from_port         = 22
  to_port           = 22
  protocol          = "tcp"
  cidr_blocks       = ["10.1.0.0/16"]
}

resource "aws_sns_topic" "gone" { name = "gone" }
