variable "a" {}

resource "terraform_data" "old" {
  triggers_replace = var.a
}

module "a" {
  source = "./leaf"
  in     = var.a
}
resource "terraform_data" "dep" {
  triggers_replace = terraform_data.old.id
}

resource "terraform_data" "out" {
  triggers_replace = module.a.name
}

