variable "a" {}
variable "b" {}
variable "n" {}

resource "terraform_data" "coalesce" {
  triggers_replace = coalesce(var.a, var.b)
}

resource "terraform_data" "max" {
  triggers_replace = "${max(var.n, 100)}${var.a}"
}

resource "terraform_data" "input" {
  input = var.b
  triggers_replace = var.a
}

resource "terraform_data" "slice" {
  triggers_replace = slice([var.a, var.b], 0, 1)
}

resource "terraform_data" "try" {
  triggers_replace = try(var.b.nope, var.a)
}

resource "terraform_data" "dep" {
  triggers_replace = terraform_data.input.id
}

