title     = "Import a bucket"
objective = "7a"
prepare   = "aws_s3 PUT acme-photos"

task = <<-EOT
  The S3 bucket `acme-photos` was made by hand, with no special settings. Bring it under Terraform, through a
  plan. The id that imports a bucket is its name.
EOT

goal "The plan imports acme-photos" {
  holds = [for o in objects : o.import_id] == ["acme-photos"]
}

goal "An aws_s3_bucket of that name describes it" {
  holds = [for o in objects : [o.type, o.values.bucket]] == [["aws_s3_bucket", "acme-photos"]]
}

goal "Nothing is created" {
  holds = length(created) == 0
}

hints = [
  "Write a `resource \"aws_s3_bucket\"` block with the `bucket` argument. Alone, it plans a new bucket.",
  "An `import` block has the address in `to`, and the id in `id`.",
]
