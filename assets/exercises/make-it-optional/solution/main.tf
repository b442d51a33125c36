variable "debug" {
  type    = bool
  default = true
}

resource "local_file" "debug" {
  count    = var.debug ? 1 : 0
  filename = "debug.conf"
  content  = "verbose"
}

output "debug_file" {
  value = one(local_file.debug[*].filename)
}
