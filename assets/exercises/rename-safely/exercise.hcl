title     = "Rename it, and destroy nothing"
objective = "6d"
applied   = true

task = <<-EOT
  The bucket exists and is full, but `b1` is a poor name for it in the code. Make its address
  `aws_s3_bucket.invoices`.
EOT

goal "The bucket is at aws_s3_bucket.invoices" {
  holds = [for o in objects : o.address] == ["aws_s3_bucket.invoices"]
}

goal "Nothing is created, changed or destroyed" {
  holds = length(changed) == 0
}

goal "The output still reads the bucket's name" {
  holds = outputs.bucket == "acme-invoices" && reads("output.bucket", "value", "aws_s3_bucket.invoices")
}

hints = [
  "Change the label and each reference to it. Then read the plan.",
  "Terraform matches objects by address. A `moved` block tells it the old one and the new.",
  "Write `moved { … }` with `from` and `to`, each an address with no quotes, on a line of its own.",
]
