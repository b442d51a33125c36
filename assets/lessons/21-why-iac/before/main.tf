variable "release" { default = "1.4" }

resource "local_file" "site" {
  for_each = toset(["staging", "prod"])
  filename = "${each.key}.conf"
  content  = "release ${var.release}"
}

resource "terraform_data" "owner" {
  input = "platform"
}
