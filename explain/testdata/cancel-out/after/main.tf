variable "a" {}
variable "b" {}
variable "c" {}

locals {
  sum = var.a + var.b
}
resource "terraform_data" "apart" {
  triggers_replace = "${local.sum}-${var.c}"
}

resource "terraform_data" "inline" {
  triggers_replace = "${var.a + var.b}-${var.c}"
}

resource "terraform_data" "case" {
  triggers_replace = "${lower("abc")}-${var.c}"
}

