variable "debug" {
  type    = bool
  default = true
}

resource "local_file" "debug" {
  filename = "debug.conf"
  content  = "verbose"
}

output "debug_file" {
  value = local_file.debug.filename
}
