variable "port" {
  type    = number
  default = 8080
}

resource "terraform_data" "listener" {
  input = var.port
}
