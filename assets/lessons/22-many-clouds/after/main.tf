resource "aws_s3_bucket" "media" {
  bucket = "acme-media"
}

resource "google_storage_bucket" "mirror" {
  name     = "acme-mirror"
  location = "US"
  labels   = { source = aws_s3_bucket.media.bucket }
}

resource "google_storage_bucket" "logs" {
  name     = "acme-logs"
  location = "US"
}

resource "aws_sns_topic" "alerts" {
  name = "alerts"
}
