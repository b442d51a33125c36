variable "on" {}
variable "a" {}

module "m" {
  source = "./leaf"
  count  = var.on ? 1 : 0
  in     = "x"
}
resource "terraform_data" "t" {
  triggers_replace = try(module.m[0].name, "none")
}

resource "terraform_data" "o" {
  triggers_replace = coalesce(one(module.m[*].name), "none")
}

resource "terraform_data" "c" {
  triggers_replace = terraform_data.opt[*].id
}

resource "terraform_data" "opt" {
  count = var.a == "one" ? 1 : 0
  triggers_replace = 1
}

