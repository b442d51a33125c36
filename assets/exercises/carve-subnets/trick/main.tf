variable "network" {
  default = "10.0.0.0/16"
}

variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

output "subnets" {
  value = { for i, zone in var.zones : zone => cidrsubnet(var.network, 8, { a = 0, b = 1, z = 0, x = 1, y = 2 }[zone]) }
}
