variable "env" { default = "dev" }
variable "release" { default = "0" }
locals {
  name = "shop"
}
resource "terraform_data" "a" {
  triggers_replace = "${var.env}-${local.name}"
}

resource "terraform_data" "b" {
  triggers_replace = "${var.env}-${var.release}"
}

