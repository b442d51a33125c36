locals {
  trust = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }] })
  policy = jsonencode({ Version = "2012-10-17", Statement = [
    { Effect = "Allow", Action = ["s3:GetObject", "s3:PutObject"], Resource = "arn:aws:s3:::shop/*" },
    { Sid = "Logs", Effect = "Allow", Action = "logs:PutLogEvents", Resource = "*", Condition = { Bool = { "aws:SecureTransport" = "true" } } },
  ] })
  other_policy    = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Deny", Action = "s3:DeleteObject", Resource = "*" }] })
  resource_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["s3:GetObject", "s3:PutObject"], Resource = "*", Principal = { AWS = "arn:aws:iam::123456789012:root" } }] })
}

resource "aws_iam_role" "main" {
  assume_role_policy = local.trust
  edits = [
    { assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = { Sid = "", Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } } }) },
    { assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Sid = "Trust", Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }] }) },
  ]
}

resource "aws_iam_role" "full" {
  name                  = "app"
  path                  = "/app/"
  description           = "Runs the app"
  assume_role_policy    = local.trust
  max_session_duration  = 7200
  force_detach_policies = true
  permissions_boundary  = aws_iam_policy.main.arn
  inline_policy {
    name   = "own"
    policy = local.policy
  }
  managed_policy_arns = [aws_iam_policy.main.arn]
  tags                = local.tags
  edits               = [{ path = "/other/" }]
}

resource "aws_iam_role" "named" {
  name               = "worker"
  assume_role_policy = local.trust
}

resource "aws_iam_policy" "main" {
  name   = "read"
  policy = local.policy
  edits = [{ policy = jsonencode({ Version = "2012-10-17", Statement = [
    { Effect = "Allow", Action = ["s3:GetObject", "s3:PutObject"], Resource = "arn:aws:s3:::shop/*" },
    { Sid = "Logs", Effect = "Allow", Action = "logs:PutLogEvents", Resource = "*", Condition = { Bool = { "aws:SecureTransport" = ["true"] } } },
  ] }) }]
}

resource "aws_iam_policy" "full" {
  name_prefix = "deny-"
  path        = "/app/"
  description = "Denies deletes"
  policy      = local.other_policy
  tags        = local.tags
}

resource "aws_iam_role_policy" "main" {
  name   = "own"
  role   = aws_iam_role.named.id
  policy = local.policy
}

resource "aws_iam_role_policy" "other" {
  role   = aws_iam_role.main.id
  policy = local.other_policy
}

resource "aws_iam_role_policy_attachment" "main" {
  role       = aws_iam_role.named.name
  policy_arn = aws_iam_policy.main.arn
}

resource "aws_iam_policy_attachment" "main" {
  name       = "deny"
  roles      = [aws_iam_role.main.name]
  policy_arn = aws_iam_policy.full.arn
}

resource "aws_iam_instance_profile" "main" {
  name = "web"
  role = aws_iam_role.named.name
}

resource "aws_iam_instance_profile" "other" {
  name_prefix = "app-"
  path        = "/app/"
  role        = aws_iam_role.main.name
}

resource "aws_iam_user" "main" {
  name = "ci"
}

resource "aws_iam_user" "other" {
  name          = "backup"
  path          = "/system/"
  force_destroy = true
  tags          = local.tags
}

resource "aws_iam_user_policy" "main" {
  name   = "own"
  user   = aws_iam_user.main.name
  policy = local.policy
}

resource "aws_iam_user_policy_attachment" "main" {
  user       = aws_iam_user.main.name
  policy_arn = aws_iam_policy.main.arn
}

resource "aws_iam_access_key" "main" {
  user = aws_iam_user.main.name
}

resource "aws_iam_group" "main" {
  name = "developers"
}

resource "aws_iam_group" "other" {
  name = "operators"
  path = "/teams/"
}

resource "aws_iam_group_policy" "main" {
  name   = "own"
  group  = aws_iam_group.main.name
  policy = local.policy
}

resource "aws_iam_group_policy_attachment" "main" {
  group      = aws_iam_group.main.name
  policy_arn = aws_iam_policy.main.arn
}

resource "aws_iam_group_membership" "main" {
  name  = "developers"
  group = aws_iam_group.main.name
  users = [aws_iam_user.main.name]
}

resource "aws_iam_openid_connect_provider" "main" {
  url             = "https://token.example.com"
  client_id_list  = ["sts.amazonaws.com"]
  thumbprint_list = ["6938fd4d98bab03faadb97b34396831e3780aea1"]
}

resource "aws_kms_key" "main" {}

resource "aws_kms_key" "full" {
  description             = "For the shop"
  enable_key_rotation     = true
  deletion_window_in_days = 7
  policy                  = local.resource_policy
  tags                    = local.tags
}

resource "aws_kms_alias" "main" {
  name          = "alias/shop"
  target_key_id = aws_kms_key.main.key_id
  edits         = [{ target_key_id = aws_kms_key.main.arn }]
}

resource "aws_kms_alias" "by_arn" {
  name          = "alias/other"
  target_key_id = aws_kms_key.full.arn
}

resource "aws_secretsmanager_secret" "main" {
  name = "database"
}

resource "aws_secretsmanager_secret" "full" {
  name_prefix             = "api-"
  description             = "The API key"
  kms_key_id              = aws_kms_key.main.arn
  recovery_window_in_days = 7
  policy                  = local.resource_policy
  tags                    = local.tags
}

resource "aws_secretsmanager_secret_version" "text" {
  secret_id     = aws_secretsmanager_secret.main.id
  secret_string = "sample 1"
}

resource "aws_secretsmanager_secret_version" "json" {
  secret_id     = aws_secretsmanager_secret.full.id
  secret_string = jsonencode({ user = "app" })
}

resource "aws_secretsmanager_secret_rotation" "main" {
  secret_id           = aws_secretsmanager_secret.main.id
  rotation_lambda_arn = "arn:aws:lambda:us-east-2:123456789012:function:rotate"
  rotation_rules {
    automatically_after_days = 30
  }
  plan_only = true
}

resource "aws_ssm_parameter" "text" {
  name  = "/app/colour"
  type  = "String"
  value = "blue1"
}

resource "aws_ssm_parameter" "secret" {
  name        = "/app/token"
  type        = "SecureString"
  value       = "sample1"
  description = "The token"
  tier        = "Advanced"
  key_id      = aws_kms_key.main.key_id
  tags        = local.tags
}

resource "aws_ssm_parameter" "plain" {
  name           = "/app/size"
  type           = "String"
  insecure_value = "large1"
  tier           = "Standard"
}

resource "aws_acm_certificate" "site" {
  domain_name       = "example.com"
  validation_method = "DNS"
}

resource "aws_acm_certificate" "many" {
  domain_name               = "shop.example.com"
  subject_alternative_names = ["*.shop.example.com", "www.example.com"]
  validation_method         = "DNS"
  tags                      = local.tags
  edits                     = [{ subject_alternative_names = ["*.shop.example.com", "www.example.com", "shop.example.com"] }]
}

resource "aws_acm_certificate" "mailed" {
  domain_name       = "example.org"
  validation_method = "EMAIL"
}

resource "aws_acm_certificate_validation" "main" {
  certificate_arn         = aws_acm_certificate.site.arn
  validation_record_fqdns = ["_a1.example.com"]
  plan_only               = true
}

resource "aws_cognito_user_pool" "main" {
  name = "customers"
}

resource "aws_cognito_user_pool" "full" {
  name                     = "staff"
  username_attributes      = ["email"]
  auto_verified_attributes = ["email"]
  password_policy {
    minimum_length                   = 12
    require_numbers                  = true
    temporary_password_validity_days = 7
  }
  schema {
    name                = "team"
    attribute_data_type = "String"
    mutable             = true
    string_attribute_constraints {
      min_length = "1"
      max_length = "20"
    }
  }
}

resource "aws_cognito_user_pool_client" "main" {
  name                = "web"
  user_pool_id        = aws_cognito_user_pool.main.id
  explicit_auth_flows = ["ALLOW_USER_SRP_AUTH"]
}
