resource "local_file" "app" {
  filename = "${var.env}-app.conf"
  content  = "env=${var.env}"
}

resource "local_file" "db" {
  filename = "${var.env}-db.conf"
  content  = "port=5432"
}

variable "env" {
  default = "dev"
}
