variable "a" {}
variable "b" {}

resource "terraform_data" "either" {
  triggers_replace = var.a || var.b ? "on" : "off"
}

resource "terraform_data" "both" {
  triggers_replace = var.a && var.b ? "on" : "off"
}

