resource "aws_s3_bucket" "invoices" {
  bucket = "acme-invoices"
}

output "bucket" {
  value = aws_s3_bucket.invoices.bucket
}
