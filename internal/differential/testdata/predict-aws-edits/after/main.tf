provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  s3_use_path_style           = true
}
resource "aws_vpc" "v" {
  cidr_block = "10.0.0.0/16"

  tags = { Name = "b" }
}
resource "aws_subnet" "s" {
  vpc_id     = aws_vpc.v.id
  cidr_block = cidrsubnet(aws_vpc.v.cidr_block, 8, 1)

}
resource "aws_security_group" "g" {
  for_each = { same = [80, 443], order = [443, 80], added = [80, 443], none = [] }
  name     = each.key
  vpc_id   = aws_vpc.v.id
  dynamic "ingress" {
    for_each = each.value
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}
resource "aws_security_group" "description" {
  name = "d"

}
resource "aws_security_group" "rule_description" {
  name = "e"
  egress {
    from_port   = 0
    to_port     = 0
    protocol    = "all"
    cidr_blocks = ["0.0.0.0/0"]
  }
  ingress {
    from_port   = 1
    to_port     = 1
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]

  }
}
resource "aws_security_group" "protocol" {
  name = "p"
  ingress {
    from_port   = 1
    to_port     = 1
    protocol    = "6"
    cidr_blocks = ["10.0.0.0/8"]
  }
}
resource "aws_security_group" "bare" { name = "bare" }
resource "aws_security_group_rule" "r" {
  for_each          = { port = 2, same = 3 }
  type              = "ingress"
  security_group_id = aws_security_group.bare.id
  from_port         = each.value
  to_port           = each.value
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}
resource "aws_vpc_security_group_egress_rule" "r" {
  security_group_id = aws_security_group.bare.id
  from_port         = 2
  to_port           = 5
  ip_protocol       = "tcp"
  cidr_ipv4         = "10.0.0.0/8"
}
resource "aws_s3_bucket" "b" {
  bucket        = "bucket-one"
  force_destroy = true
}
resource "aws_s3_bucket_versioning" "v" {
  bucket = aws_s3_bucket.b.id
  versioning_configuration { status = "Suspended" }
}
resource "aws_s3_object" "o" {
  bucket  = aws_s3_bucket.b.bucket
  key     = "k"
  content = "b"
}
data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRole"]
    principals {
      type        = "Service"
      identifiers = ["ec2.amazonaws.com"]
    }
  }
}
data "aws_iam_policy_document" "edited" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["*"]

  }
}
data "aws_iam_policy_document" "deferred" {
  statement {
    actions   = ["s3:GetObject"]
    resources = [aws_s3_bucket.b.arn]
  }
}
resource "aws_iam_role" "r" {
  name               = "r"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}
resource "aws_iam_policy" "edited" { policy = data.aws_iam_policy_document.edited.json }
resource "aws_iam_policy" "deferred" { policy = data.aws_iam_policy_document.deferred.json }
resource "aws_iam_policy" "respelled" {
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:*"], Resource = "*" }] })
}
resource "aws_iam_role_policy_attachment" "a" {
  role       = aws_iam_role.r.name
  policy_arn = aws_iam_policy.edited.arn
}
resource "aws_iam_user" "renamed" { name = "b" }
resource "terraform_data" "user_arn" { input = aws_iam_user.renamed.arn }
resource "terraform_data" "vpc_tags" { input = aws_vpc.v.tags }
resource "aws_ssm_parameter" "p" {
  name  = "p"
  type  = "String"
  value = "b"
}
resource "terraform_data" "version" { input = aws_ssm_parameter.p.version }
resource "aws_sns_topic" "empty_tags" {
  name = "t"
  tags = {}
}
resource "aws_sns_topic" "null_tag" {
  name = "u"
  tags = { a = "1", b = null }
}
resource "aws_sns_topic" "empty_tag" {
  name = "w"
  tags = { a = "1", b = "" }
}
resource "aws_cloudwatch_log_group" "l" {
  name = "l"

}
