variable "a" {}
variable "b" {}
variable "c" {}

resource "terraform_data" "one" {
  triggers_replace = var.a
}

resource "terraform_data" "two" {
  triggers_replace = var.b
}

locals {
  ids = [terraform_data.one.id, terraform_data.two.id]
  all = { for k, v in { p = terraform_data.one, q = terraform_data.two } : k => v.id }
}
resource "terraform_data" "mix" {
  triggers_replace = "${terraform_data.one.id}-${var.c}"
}

resource "terraform_data" "pick" {
  triggers_replace = element(local.ids, 1)
}

resource "terraform_data" "loop" {
  triggers_replace = local.all.q
}

resource "terraform_data" "concat" {
  triggers_replace = concat(local.ids, ["x"])[0]
}

resource "terraform_data" "tried" {
  triggers_replace = try(local.ids[1], local.ids[0])
}

resource "terraform_data" "edit" {
  triggers_replace = "${terraform_data.one.id}-p"
}

