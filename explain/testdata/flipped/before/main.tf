variable "big" {}
variable "small" {}
variable "large" {}
variable "other" {}

resource "terraform_data" "flip" {
  triggers_replace = var.big ? var.large : var.small
}

resource "terraform_data" "stay" {
  triggers_replace = var.large == "" ? var.small : var.other
}

