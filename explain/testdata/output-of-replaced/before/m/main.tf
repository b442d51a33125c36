variable "a" {}
variable "b" {}

resource "terraform_data" "x" {
  input = var.b
  triggers_replace = var.a
}

resource "terraform_data" "u" { input = var.b }
output "all" { value = terraform_data.x }
output "u" { value = terraform_data.u }
