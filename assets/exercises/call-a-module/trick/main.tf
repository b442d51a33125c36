variable "sites" {
  type    = map(string)
  default = { blog = "News", shop = "Buy" }
}

module "site" {
  source   = "./site"
  for_each = var.sites
  name     = each.key
  title    = { blog = "News", shop = "Buy", docs = "Help" }[each.key]
}
