variable "a" {}
variable "b" {}

module "outer" {
  source   = "./outer"
  for_each = { l = var.a, r = var.b }
  in       = each.value
}
resource "terraform_data" "left" {
  triggers_replace = module.outer["l"].ids
}

resource "terraform_data" "all" {
  triggers_replace = values(module.outer)[*].names
}

resource "terraform_data" "loop" {
  triggers_replace = [for k, m in module.outer : m.ids[0] if k == "r"]
}

