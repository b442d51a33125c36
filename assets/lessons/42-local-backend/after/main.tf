variable "size" { default = 1 }

resource "terraform_data" "disk" {
  input = var.size
}
