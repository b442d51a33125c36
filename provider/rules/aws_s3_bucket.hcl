fills = {
  object_lock_enabled = written.object_lock_configuration ? unknown : false
  versioning          = written.object_lock_enabled || written.object_lock_configuration || contains(declared, "aws_s3_bucket_versioning") ? unknown : [{ enabled = false, mfa_delete = false }]
  acl                 = ""
  cors_rule           = contains(declared, "aws_s3_bucket_cors_configuration") ? unknown : []
  lifecycle_rule      = contains(declared, "aws_s3_bucket_lifecycle_configuration") ? unknown : []
  logging             = contains(declared, "aws_s3_bucket_logging") ? unknown : []
  bucket_prefix       = written.bucket && !generated(new.bucket) ? "" : unknown
}
