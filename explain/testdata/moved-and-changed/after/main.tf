variable "a" {}

resource "terraform_data" "new" {
  triggers_replace = var.a
}

moved {
  from = terraform_data.old
  to   = terraform_data.new
}
moved {
  from = module.a
  to   = module.b
}
module "b" {
  source = "./leaf"
  in     = var.a
}
resource "terraform_data" "dep" {
  triggers_replace = terraform_data.new.id
}

resource "terraform_data" "out" {
  triggers_replace = module.b.name
}

