variable "a" {}

locals {
  now = { at = timestamp(), who = var.a }
}
resource "terraform_data" "u" {
  triggers_replace = "${uuid()}-${var.a}"
}

resource "terraform_data" "keys" {
  triggers_replace = { t = timestamp(), a = var.a }
}

resource "terraform_data" "who" {
  triggers_replace = local.now.who
}

resource "terraform_data" "at" {
  triggers_replace = formatdate("YYYY", local.now.at)
}

resource "terraform_data" "untaken" {
  triggers_replace = var.a == "" ? uuid() : var.a
}

resource "terraform_data" "picked" {
  triggers_replace = merge({ t = uuid() }, { s = timestamp() }).s
}

