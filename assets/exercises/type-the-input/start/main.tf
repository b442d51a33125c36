variable "disk" {
  default = { size = 10, kind = "ssd" }
}

output "disk" {
  value = var.disk
}
