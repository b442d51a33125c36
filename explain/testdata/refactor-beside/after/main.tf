variable "a" {}
variable "b" {}

locals {
  alias = var.a
}
resource "terraform_data" "alias" {
  triggers_replace = local.alias
}

resource "terraform_data" "format" {
  triggers_replace = format("%s-x", var.a)
}

resource "terraform_data" "swapped" {
  triggers_replace = var.b
}

resource "terraform_data" "suffix" {
  triggers_replace = "${var.a}-v2"
}

