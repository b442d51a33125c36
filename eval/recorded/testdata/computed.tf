# Terraform 1.15.5 read these with hashicorp/aws 6.46.0 and hashicorp/google 7.33.0. computed.json holds their attributes in the state.
provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  default_tags {
    tags = { team = "web" }
  }
}

provider "aws" {
  alias                       = "china"
  region                      = "cn-north-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
}

provider "aws" {
  alias                       = "government"
  region                      = "us-gov-west-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
}

provider "google" { project = "shop" }

data "aws_region" "here" {}
data "aws_region" "other" { region = "us-east-2" }
data "aws_region" "named" { name = "ap-south-1" }
data "aws_region" "china" { provider = aws.china }
data "aws_partition" "here" {}
data "aws_partition" "china" { provider = aws.china }
data "aws_partition" "government" { provider = aws.government }
data "aws_default_tags" "here" {}
data "aws_default_tags" "china" { provider = aws.china }
data "aws_arn" "database" { arn = "arn:aws:rds:eu-west-1:123456789012:db:shop" }
data "aws_arn" "bucket" { arn = "arn:aws:s3:::shop/a:b" }
data "aws_service_principal" "here" { service_name = "logs" }
data "aws_service_principal" "government" {
  provider     = aws.government
  service_name = "ec2"
}
data "aws_service_principal" "china" {
  provider     = aws.china
  service_name = "logs"
}

data "aws_iam_policy_document" "empty" {}

data "aws_iam_policy_document" "bare" {
  version = "2008-10-17"
  statement {}
}

data "aws_iam_policy_document" "lists" {
  policy_id = "lists"
  statement {
    actions   = ["s3:GetObject", "s3:ListBucket", "s3:AbortMultipartUpload", "s3:GetObject"]
    resources = ["arn:aws:s3:::b/&{aws:username}/*", "arn:aws:s3:::b", "arn:aws:s3:::é<a>&b", "arn:aws:s3:::b/$${aws:userid}", "arn:aws:s3:::b/%"]
  }
  statement {
    sid           = "Not"
    effect        = "Deny"
    not_actions   = ["iam:*", "sts:&{x}"]
    not_resources = ["&{x}"]
    actions       = []
  }
}

data "aws_iam_policy_document" "principals" {
  statement {
    principals {
      type        = "*"
      identifiers = ["*"]
    }
  }
  statement {
    not_principals {
      type        = "AWS"
      identifiers = ["*"]
    }
  }
  statement {
    principals {
      type        = "Service"
      identifiers = ["ec2.amazonaws.com", "lambda.amazonaws.com", "ecs.amazonaws.com"]
    }
    principals {
      type        = "AWS"
      identifiers = ["1", "&{x}", "5"]
    }
  }
  statement {
    principals {
      type        = "AWS"
      identifiers = ["b"]
    }
    principals {
      type        = "AWS"
      identifiers = ["c"]
    }
    principals {
      type        = "AWS"
      identifiers = ["a"]
    }
  }
  statement {
    principals {
      type        = "AWS"
      identifiers = ["b", "y"]
    }
    principals {
      type        = "AWS"
      identifiers = ["c", "b", "z"]
    }
    principals {
      type        = "AWS"
      identifiers = ["a"]
    }
  }
  statement {
    principals {
      type        = "AWS"
      identifiers = []
    }
  }
  statement {
    principals {
      type        = "*"
      identifiers = ["*"]
    }
    principals {
      type        = "Federated"
      identifiers = ["f"]
    }
  }
}

data "aws_iam_policy_document" "conditions" {
  statement {
    condition {
      test     = "StringLike"
      variable = "s3:prefix"
      values   = ["", "home/&{aws:username}/", "home/", "home/"]
    }
    condition {
      test     = "Bool"
      variable = "aws:SecureTransport"
      values   = [false]
    }
    condition {
      test     = "StringLike"
      variable = "aws:&{x}"
      values   = [""]
    }
    condition {
      test     = "Null"
      variable = "none"
      values   = []
    }
  }
  statement {
    condition {
      test     = "StringEquals"
      variable = "v"
      values   = ["b"]
    }
    condition {
      test     = "StringEquals"
      variable = "v"
      values   = ["z", "c"]
    }
    condition {
      test     = "StringEquals"
      variable = "v"
      values   = ["a"]
    }
  }
}

locals {
  written = jsonencode({
    Version = "2008-10-17"
    Id      = "written"
    Statement = [
      { Sid = "A", Effect = "Allow", Action = ["b", "c", "a"], Resource = ["one"], Principal = { AWS = ["1", "3", "2"], Service = ["s"], Federated = "f" } },
      { Effect = "Deny", NotAction = "x", Principal = "*", Extra = 1, Condition = { Bool = { k = "true", l = true }, StringLike = { m = ["a", "c", "b"], n = ["&{one}"] } } },
      { sid = "", effect = "Allow", Action = [], NotPrincipal = { AWS = "*" }, Principal = {}, Condition = {} },
      { Sid = "B", Action = "old" },
    ]
  })
}

data "aws_iam_policy_document" "source" { source_policy_documents = [local.written] }

data "aws_iam_policy_document" "sources" {
  source_policy_documents = [data.aws_iam_policy_document.lists.json, "", local.written, data.aws_iam_policy_document.empty.json]
  statement {
    sid     = "B"
    actions = ["new"]
  }
  statement { actions = ["last"] }
}

data "aws_iam_policy_document" "resourced" {
  source_policy_documents = [data.aws_iam_policy_document.principals.json, data.aws_iam_policy_document.conditions.minified_json]
}

data "aws_iam_policy_document" "overrides" {
  version   = "2008-10-17"
  policy_id = "own"
  override_policy_documents = [
    local.written,
    jsonencode({ Version = "2012-10-17", Statement = [{ Sid = "A", Effect = "Deny", Action = "*" }, { Sid = "C", Action = "c" }] }),
  ]
  statement {
    sid     = "C"
    actions = ["own"]
  }
}

data "google_iam_policy" "empty" {}

data "google_iam_policy" "bindings" {
  binding {
    role    = "roles/viewer"
    members = ["user:b@example.com", "group:Z@example.com", "user:a@example.com"]
  }
  binding {
    role    = "roles/editor"
    members = []
  }
  binding {
    role    = "roles/viewer"
    members = ["user:c@example.com", "user:a@example.com"]
  }
  binding {
    role    = "roles/viewer"
    members = ["user:d@example.com"]
    condition {
      title      = "a"
      expression = "request.time < timestamp(\"2030-01-01T00:00:00Z\")"
    }
  }
  binding {
    role    = "roles/viewer"
    members = ["user:e@example.com"]
    condition {
      title       = "z"
      description = "first"
      expression  = "a && b"
    }
  }
}

data "google_iam_policy" "audited" {
  audit_config {
    service = "allServices"
    audit_log_configs {
      log_type         = "DATA_READ"
      exempted_members = ["user:a@example.com"]
    }
  }
}

data "google_iam_policy" "audited_widely" {
  dynamic "audit_config" {
    for_each = ["allServices", "storage.googleapis.com", "iam.googleapis.com", "run.googleapis.com"]
    content {
      service = audit_config.value
      audit_log_configs { log_type = "ADMIN_READ" }
      audit_log_configs { log_type = "DATA_WRITE" }
      audit_log_configs {
        log_type         = "DATA_READ"
        exempted_members = ["user:a@example.com", "user:b@example.com", "user:c@example.com", "user:d@example.com"]
      }
    }
  }
}
