variable "size" { default = "small" }

resource "terraform_data" "server" {
  input = var.size
}
