title     = "Share the state, and lock it"
objective = "6c"
prepare   = "aws_s3 PUT acme-state"

task = <<-EOT
  Keep the state in the S3 bucket `acme-state`, in us-east-1, under the key `shop.tfstate`. Two runs at once
  must not be able to write it.
EOT

goal "The state is in that bucket, under that key" {
  holds = [backend.type, backend.bucket, backend.key, backend.region] == ["s3", "acme-state", "shop.tfstate", "us-east-1"]
}

goal "The state is locked during a run" {
  holds = try(tobool(backend.use_lockfile), false) || try(length(backend.dynamodb_table) > 0, false)
}

hints = [
  "`backend \"s3\" { … }` goes inside a `terraform` block, and takes `bucket`, `key` and `region` as plain text.",
  "This backend locks only with `use_lockfile = true`.",
]
