resource "aws_s3_bucket" "main" {
  bucket = "shop-main"
}

resource "aws_s3_bucket" "full" {
  bucket_prefix       = "shop-"
  force_destroy       = true
  object_lock_enabled = true
  tags                = local.tags
}

resource "aws_s3_bucket" "old_style" {
  bucket = "shop-old"
  acl    = "private"
  versioning {
    enabled = true
  }
}

resource "aws_s3_bucket" "set_up" {
  bucket = "shop-set-up"
}

resource "aws_s3_object" "text" {
  bucket  = aws_s3_bucket.main.id
  key     = "index.html"
  content = "version 1"
  edits   = [{ storage_class = "STANDARD_IA" }, { content_type = "text/html" }]
}

resource "aws_s3_object" "file" {
  bucket        = aws_s3_bucket.main.id
  key           = "code/1.zip"
  source        = "code.zip"
  source_hash   = "abc1"
  content_type  = "application/zip"
  cache_control = "max-age=60"
  metadata      = { team = "web" }
  tags          = local.tags
}

resource "aws_s3_bucket_versioning" "main" {
  bucket = aws_s3_bucket.set_up.id
  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_public_access_block" "main" {
  bucket              = aws_s3_bucket.set_up.id
  block_public_acls   = true
  block_public_policy = true
}

resource "aws_s3_bucket_ownership_controls" "main" {
  bucket = aws_s3_bucket.set_up.id
  rule {
    object_ownership = "BucketOwnerPreferred"
  }
}

resource "aws_s3_bucket_acl" "main" {
  bucket = aws_s3_bucket.set_up.id
  acl    = "private"
}

resource "aws_s3_bucket_policy" "main" {
  bucket = aws_s3_bucket.set_up.id
  policy = local.resource_policy
}

resource "aws_s3_bucket_server_side_encryption_configuration" "plain" {
  bucket = aws_s3_bucket.set_up.id
  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "key" {
  bucket = aws_s3_bucket.full.id
  rule {
    bucket_key_enabled = true
    apply_server_side_encryption_by_default {
      sse_algorithm     = "aws:kms"
      kms_master_key_id = aws_kms_key.main.arn
    }
  }
}

resource "aws_s3_bucket_cors_configuration" "main" {
  bucket = aws_s3_bucket.set_up.id
  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["https://example.com"]
    max_age_seconds = 300
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "main" {
  bucket = aws_s3_bucket.set_up.id
  rule {
    id     = "logs"
    status = "Enabled"
    filter {
      prefix = "logs/"
    }
    expiration {
      days = 90
    }
    transition {
      days          = 30
      storage_class = "STANDARD_IA"
    }
  }
  plan_only = true
}

resource "aws_s3_bucket_logging" "main" {
  bucket        = aws_s3_bucket.set_up.id
  target_bucket = aws_s3_bucket.main.id
  target_prefix = "logs/"
  plan_only     = true
}

resource "aws_s3_bucket_website_configuration" "main" {
  bucket = aws_s3_bucket.set_up.id
  index_document {
    suffix = "index.html"
  }
}

resource "aws_s3_bucket_notification" "main" {
  bucket = aws_s3_bucket.set_up.id
  queue {
    queue_arn     = aws_sqs_queue.main.arn
    events        = ["s3:ObjectCreated:*"]
    filter_suffix = ".jpg"
  }
}

resource "aws_efs_file_system" "main" {
  creation_token = "shop"
}

resource "aws_efs_file_system" "full" {
  encrypted       = true
  kms_key_id      = aws_kms_key.main.arn
  throughput_mode = "elastic"
  lifecycle_policy {
    transition_to_ia = "AFTER_30_DAYS"
  }
  tags = local.tags
}

resource "aws_efs_mount_target" "main" {
  file_system_id  = aws_efs_file_system.main.id
  subnet_id       = aws_subnet.a.id
  security_groups = [aws_security_group.main.id]
}

resource "aws_efs_access_point" "main" {
  file_system_id = aws_efs_file_system.main.id
  posix_user {
    uid = 1000
    gid = 1000
  }
  root_directory {
    path = "/app"
  }
}

resource "aws_ecr_repository" "main" {
  name  = "shop"
  edits = [{ image_scanning_configuration = [{ scan_on_push = false }] }, { encryption_configuration = [{ encryption_type = "KMS" }] }]
}

resource "aws_ecr_repository" "full" {
  name                 = "worker"
  image_tag_mutability = "IMMUTABLE"
  force_delete         = true
  image_scanning_configuration {
    scan_on_push = true
  }
  encryption_configuration {
    encryption_type = "KMS"
    kms_key         = aws_kms_key.main.arn
  }
  tags = local.tags
}

resource "aws_ecr_lifecycle_policy" "main" {
  repository = aws_ecr_repository.main.name
  policy     = jsonencode({ rules = [{ rulePriority = 1, selection = { tagStatus = "tagged", tagPrefixList = ["a", "b"], countType = "imageCountMoreThan", countNumber = 10 }, action = { type = "expire" } }] })
}

resource "aws_ecr_repository_policy" "main" {
  repository = aws_ecr_repository.main.name
  policy     = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "ecr:BatchGetImage", Principal = "*" }] })
}

resource "aws_ecr_pull_through_cache_rule" "main" {
  ecr_repository_prefix = "public"
  upstream_registry_url = "registry.example.com"
  plan_only             = true
}
