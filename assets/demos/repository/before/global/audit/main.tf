terraform {
  backend "s3" {
    bucket = "shop-state"
    key    = "audit.tfstate"
    region = "eu-west-1"
  }
}

resource "aws_s3_bucket" "trail" {
  bucket = "shop-audit-trail"
}
