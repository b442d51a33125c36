# Names that look like paths, which a provider could take for the same as their last part.

resource "aws_ecr_repository" "nested" {
  name = "team/shop"
}

resource "aws_secretsmanager_secret" "nested" {
  name = "prod/shop"
}

resource "aws_cloudwatch_log_group" "nested" {
  name = "ecs/shop"
}

resource "aws_ssm_parameter" "nested" {
  name  = "/prod/shop"
  type  = "String"
  value = "eu/west"
}
