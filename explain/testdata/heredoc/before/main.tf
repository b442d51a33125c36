variable "a" {}

locals {
  script = <<EOT
#!/bin/sh
echo ${var.a}
apt-get update
apt-get install nginx
echo done
EOT
  indented = <<-EOT
    first
    second
    third
  EOT
  plain = <<-EOT
    first
    second
    third
  EOT
}
resource "terraform_data" "script" {
  triggers_replace = local.script
}

resource "terraform_data" "indented" {
  triggers_replace = sha1(local.indented)
}

resource "terraform_data" "plain" {
  triggers_replace = base64encode(local.plain)
}

