variable "ports" { type = set(string) }
variable "extra" {}
variable "quiet" {}

resource "terraform_data" "joined" {
  triggers_replace = join(",", var.ports)
}

resource "terraform_data" "whole" {
  triggers_replace = toset([var.extra, "m"])
}

resource "terraform_data" "each" {
  for_each = setunion(var.ports, [var.extra])
  triggers_replace = each.value
}

resource "terraform_data" "length" {
  triggers_replace = [length(toset([var.quiet, "z"])), var.extra]
}

