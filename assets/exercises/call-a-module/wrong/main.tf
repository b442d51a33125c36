variable "sites" {
  type    = map(string)
  default = { blog = "News", shop = "Buy" }
}

module "site" {
  source = "./site"
  count  = length(var.sites)
  name   = keys(var.sites)[count.index]
  title  = values(var.sites)[count.index]
}
