resource "aws_s3_bucket" "b1" {
  bucket = "acme-invoices"
}

output "bucket" {
  value = aws_s3_bucket.b1.bucket
}
