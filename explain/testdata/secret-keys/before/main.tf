variable "k" { sensitive = true }
variable "pin" { sensitive = true }
variable "a" {}

resource "terraform_data" "key" {
  triggers_replace = { (var.k) = "x", (var.pin) = var.a }
}

resource "terraform_data" "piece" {
  triggers_replace = sensitive("${var.k}-tail-wren-7")
}

resource "terraform_data" "old" { input = var.pin }
