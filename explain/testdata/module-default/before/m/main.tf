variable "size" {
  default = "small"
}
resource "terraform_data" "x" {
  triggers_replace = var.size
}

