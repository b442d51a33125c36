resource "aws_s3_bucket" "invoices" {
  bucket = "acme-invoices"
}

output "bucket" {
  value = "acme-invoices"
}

moved {
  from = aws_s3_bucket.b1
  to   = aws_s3_bucket.invoices
}
