variable "sites" {
  description = "Each site's name, and whether it keeps logs"
  type        = map(bool)
  default     = { blog = false, shop = true }
}

variable "location" {
  description = "Where content is stored"
  default     = "US"
}

module "site" {
  source    = "./site"
  for_each  = var.sites
  name      = each.key
  keep_logs = each.value
  location  = var.location
}

output "urls" {
  value = { for name, site in module.site : name => site.url }
}
