variable "size" {
  default = "medium"
}
resource "terraform_data" "x" {
  triggers_replace = var.size
}

