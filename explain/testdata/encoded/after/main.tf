variable "a" {}
variable "b" {}
variable "c" {}
variable "d" {}

locals {
  file = yamldecode(file("${path.module}/c.yaml"))
  policy = jsonencode({
    Version = "2012"
    Action  = ["put"]
    Who     = var.c
  })
}
resource "terraform_data" "policy" {
  triggers_replace = local.policy
}

resource "terraform_data" "hash" {
  triggers_replace = md5("${var.c}${var.d}${var.a}")
}

resource "terraform_data" "round" {
  triggers_replace = jsondecode(jsonencode({ a = var.a, b = var.b })).b
}

resource "terraform_data" "yaml" {
  triggers_replace = local.file.size
}

