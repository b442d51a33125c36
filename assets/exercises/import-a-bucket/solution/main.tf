resource "aws_s3_bucket" "photos" {
  bucket = "acme-photos"
}

import {
  to = aws_s3_bucket.photos
  id = "acme-photos"
}
