variable "a" {}
variable "b" {}

resource "null_resource" "x" {
  triggers = { a = var.a, b = var.b }
  lifecycle { ignore_changes = [triggers["a"]] }
}
resource "terraform_data" "y" {
  input            = var.a
  triggers_replace = var.b
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "id" {
  triggers_replace = null_resource.x.id
}

