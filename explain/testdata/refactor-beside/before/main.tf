variable "a" {}
variable "b" {}

resource "terraform_data" "alias" {
  triggers_replace = var.a
}

resource "terraform_data" "format" {
  triggers_replace = "${var.a}-x"
}

resource "terraform_data" "swapped" {
  triggers_replace = var.a
}

resource "terraform_data" "suffix" {
  triggers_replace = "${var.a}"
}

