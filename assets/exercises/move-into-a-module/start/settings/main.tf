variable "workers" {}

resource "local_file" "this" {
  filename = "settings.ini"
  content  = "workers=${var.workers}"
}
