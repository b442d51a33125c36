import {
  to = aws_s3_bucket.legacy
  id = "acme-legacy"
}

resource "aws_s3_bucket" "legacy" {
  bucket = "acme-legacy"
  tags   = { Team = "ops" }
}
