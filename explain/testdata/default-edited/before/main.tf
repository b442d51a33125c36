variable "a" {
  default = "one"
}
resource "terraform_data" "a" {
  triggers_replace = var.a
}

