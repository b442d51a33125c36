variable "a" {}
variable "b" {}

module "m" {
  source = "./m"
  a = var.a
  b = var.b
}
resource "terraform_data" "id" {
  triggers_replace = module.m.all.id
}

resource "terraform_data" "in" {
  triggers_replace = module.m.all.input
}

resource "terraform_data" "whole" {
  triggers_replace = module.m.all.triggers_replace
}

resource "terraform_data" "u" {
  triggers_replace = module.m.u.output
}

