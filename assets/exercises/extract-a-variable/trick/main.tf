resource "local_file" "app" {
  filename = "${var.env}-app.conf"
  content  = { dev = "env=dev", prod = "env=prod", test = "env=test" }[var.env]
}

resource "local_file" "db" {
  filename = "${var.env}-db.conf"
  content  = "port=5432"
}

variable "env" {
  default = "dev"
}
