variable "a" {}

locals {
  packages = [
    "curl",
    "git",
    var.a,
  ]
}
resource "terraform_data" "joined" {
  triggers_replace = join(" ", local.packages)
}

resource "terraform_data" "whole" {
  triggers_replace = local.packages
}

