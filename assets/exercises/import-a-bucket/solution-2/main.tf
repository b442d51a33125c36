resource "aws_s3_bucket" "photos" {
  bucket = "acme-photos"
}

import {
  for_each = toset(["acme-photos"])
  to       = aws_s3_bucket.photos
  id       = each.key
}
