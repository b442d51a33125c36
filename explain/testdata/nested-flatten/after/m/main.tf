variable "nets" { type = map(object({ zones = set(string), cidr = string, note = string })) }
locals {
  pairs = flatten([for k, n in var.nets : [for z in n.zones : { key = "${k}-${z}", cidr = n.cidr, note = n.note }]])
}
resource "terraform_data" "s" {
  for_each = { for p in local.pairs : p.key => p }
  triggers_replace = each.value.cidr
}

