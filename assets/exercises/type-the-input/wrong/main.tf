variable "disk" {
  type    = object({ size = number, kind = optional(string) })
  default = { size = 10, kind = "ssd" }
}

output "disk" {
  value = var.disk
}
