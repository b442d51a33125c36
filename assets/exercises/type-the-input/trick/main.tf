variable "disk" {
  default = { size = 10, kind = "ssd" }

  validation {
    condition     = try(var.disk.size, "big") != "big"
    error_message = "No."
  }
}

output "disk" {
  value = merge({ kind = "ssd" }, var.disk)
}
