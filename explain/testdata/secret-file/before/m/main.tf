variable "key" { sensitive = true }
resource "terraform_data" "x" {
  triggers_replace = md5(var.key)
}

