variable "a" {}
variable "b" {}
variable "c" {}
variable "d" {}
variable "e" {}
variable "f" {}
variable "g" {}

locals {
  name = join("-", [var.a, var.b, var.c, var.d, var.e, var.f, var.g, "y2"])
  sizes = {
    dev  = "small"
    prod = "huge"
  }
}
resource "terraform_data" "name" {
  triggers_replace = local.name
}

resource "terraform_data" "size" {
  triggers_replace = local.sizes[var.a]
}

resource "terraform_data" "num" {
  triggers_replace = var.g * 2 + var.f
}

resource "terraform_data" "up" {
  triggers_replace = upper("${var.b}.${var.c}.${var.d}.${var.e}.${var.h}")
}

resource "terraform_data" "net" {
  triggers_replace = cidrsubnet(var.net, 8, var.f)
}

variable "h" {}
variable "net" {}

