variable "n" {}
variable "on" {}
variable "m" {}
variable "noise" {}

locals {
  zones = {
    a = var.noise
  }
}
resource "terraform_data" "c" {
  count = var.n
  triggers_replace = 1
}

resource "terraform_data" "e" {
  for_each = { for k, v in var.m : k => var.noise if v }
  triggers_replace = 1
}

resource "terraform_data" "l" {
  for_each = local.zones
  triggers_replace = 1
}

module "m" {
  source = "./leaf"
  count  = var.on ? 1 : 0
  in     = var.noise
}
removed {
  from = terraform_data.r
}

