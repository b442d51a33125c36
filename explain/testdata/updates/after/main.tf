variable "a" {}
variable "b" {}

resource "terraform_data" "u" {
  input = { a = var.a, k = "k" }
}
resource "terraform_data" "v" {
  input = terraform_data.u.output
}
resource "terraform_data" "w" {
  triggers_replace = terraform_data.v.output.k
}

resource "terraform_data" "both" {
  input = var.a
  triggers_replace = var.b
}

resource "terraform_data" "reader" {
  triggers_replace = terraform_data.both.input
}

