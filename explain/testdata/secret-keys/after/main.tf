variable "k" { sensitive = true }
variable "pin" { sensitive = true }
variable "a" {}

resource "terraform_data" "key" {
  triggers_replace = { (var.k) = "x", (var.pin) = var.a }
}

resource "terraform_data" "piece" {
  triggers_replace = sensitive("${var.k}-tail-kite-8")
}

resource "terraform_data" "new" { input = var.pin }
