title     = "Protect what holds data"
objective = "3f"
applied   = true

task = <<-EOT
  The log group holds years of audit records, and a new name would replace it. Make Terraform refuse any plan
  that would destroy it. Other changes must still go through.
EOT

goal "terraform destroy is refused" {
  destroy = true
  refused = true
}

goal "A new name is refused" {
  given   = [{ name = "audit-2" }]
  refused = true
}

goal "The retention can still be changed" {
  given = [{ days = 731 }]
  holds = length(updated) == 1
}

hints = [
  "The guard goes in a `lifecycle` block.",
  "`prevent_destroy = true` stops a replacement too, since that includes a destroy.",
]
