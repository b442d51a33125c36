provider "aws" {
  region = "us-east-1"
}

resource "aws_sns_topic" "primary" {
  name = "primary"
}

resource "aws_sns_topic" "standby" {
  name = "standby"
}
