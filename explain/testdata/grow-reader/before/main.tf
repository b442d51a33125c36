variable "n" {}
variable "keys" {}
variable "a" {}

resource "terraform_data" "c" {
  count = var.n
  triggers_replace = 1
}

resource "terraform_data" "e" {
  for_each = toset(var.keys)
  triggers_replace = 1
}

resource "terraform_data" "ids" {
  triggers_replace = join(",", terraform_data.c[*].id)
}

resource "terraform_data" "keys" {
  triggers_replace = keys(terraform_data.e)
}

resource "terraform_data" "len" {
  triggers_replace = length(terraform_data.c)
}

resource "terraform_data" "z" {
  count = 2
  triggers_replace = var.a
}

resource "terraform_data" "zlen" {
  triggers_replace = "${length(terraform_data.z)}${var.n}"
}

