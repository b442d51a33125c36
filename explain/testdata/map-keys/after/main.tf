variable "a" {}
variable "b" {}
variable "c" {}

locals {
  base   = { x = var.a, y = var.b, z = var.c }
  merged = merge(local.base, { y = "fixed" })
  upper  = { for k, v in local.base : k => upper(v) }
  flat   = flatten([[var.a], [var.c, var.b]])
  zipped = zipmap(["p", "q"], [var.a, var.b])
}
resource "terraform_data" "merged" {
  triggers_replace = local.merged
}

resource "terraform_data" "looked" {
  triggers_replace = lookup(local.base, "y", var.a)
}

resource "terraform_data" "looped" {
  triggers_replace = local.upper["x"]
}

resource "terraform_data" "flat" {
  triggers_replace = local.flat[2]
}

resource "terraform_data" "zipped" {
  triggers_replace = local.zipped.q
}

resource "terraform_data" "both" {
  triggers_replace = "${var.a}-${var.b}"
}

