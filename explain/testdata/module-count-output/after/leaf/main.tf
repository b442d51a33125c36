variable "in" {}
resource "terraform_data" "x" {
  triggers_replace = var.in
}

output "id" { value = terraform_data.x.id }
output "name" { value = "n-${var.in}" }
