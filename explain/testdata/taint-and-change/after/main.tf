variable "a" {}
variable "b" {}

resource "terraform_data" "t" {
  triggers_replace = var.a
}

resource "terraform_data" "r" {
  triggers_replace = var.a
}

resource "terraform_data" "quiet" {
  input = var.b
  triggers_replace = "x"
}

resource "terraform_data" "dep" {
  triggers_replace = terraform_data.quiet.id
}

