variable "env" {}
variable "i" {}

locals {
  sizes = {
    dev  = "s"
    prod = "l"
    test = "xl"
  }
}
resource "terraform_data" "k" {
  triggers_replace = local.sizes[var.env]
}

resource "terraform_data" "l" {
  triggers_replace = lookup(local.sizes, var.env, "none")
}

resource "terraform_data" "i" {
  triggers_replace = values(local.sizes)[var.i]
}

resource "terraform_data" "d" {
  triggers_replace = "%{ if var.env == "dev" }a%{ else }b%{ endif }"
}

resource "terraform_data" "f" {
  triggers_replace = [for k, v in local.sizes : v if k == var.env]
}

