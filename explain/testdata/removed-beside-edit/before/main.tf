locals {
  servers = [
    { name = "api", size = "small" },
    { name = "db", size = "small" },
    { name = "web", size = "small" },
  ]
  name = "${var.a}-${var.b}"
}
variable "a" {}
variable "b" {}

resource "terraform_data" "s" {
  for_each = { for s in local.servers : s.name => s }
  triggers_replace = each.value.size
}

resource "terraform_data" "part" {
  triggers_replace = split("-", local.name)[1]
}

