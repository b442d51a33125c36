variable "network" {
  default = "10.0.0.0/16"
}

variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

output "subnets" {
  value = { for i, zone in var.zones : zone => "10.0.${i}.0/24" }
}
