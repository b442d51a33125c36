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
  value = local_file.debug[0].filename
}
