provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  s3_use_path_style           = true
  default_tags {
    tags = { team = "b" }
  }
}
provider "aws" {
  region                      = "us-west-2"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  s3_use_path_style           = true
  alias                       = "moved"
}
provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  s3_use_path_style           = true
  alias                       = "same"
  default_tags {
    tags = { team = "a" }
  }
}
provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  s3_use_path_style           = true
  alias                       = "dropped"

}
resource "aws_sns_topic" "tagged" { name = "a" }
resource "aws_sns_topic" "own_tag" {
  name = "b"
  tags = { team = "c" }
}
resource "aws_sns_topic" "moved" {
  provider = aws.moved
  name     = "c"
}
resource "aws_sns_topic" "same" {
  provider = aws.same
  name     = "d"
  tags     = { a = "1" }
}
resource "aws_sns_topic" "dropped" {
  provider = aws.dropped
  name     = "e"
}
resource "aws_iam_user" "global" {
  provider = aws.moved
  name     = "u"
}
resource "aws_iam_group" "untaggable" { name = "g" }
data "aws_region" "moved" { provider = aws.moved }
resource "terraform_data" "region" { input = data.aws_region.moved.region }
module "inherits" {
  source = "./m"
  name   = "i"
}
module "passed" {
  source    = "./m"
  name      = "p"
  providers = { aws = aws.same }
}
