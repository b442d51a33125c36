variable "env" {
  default = "dev"
}

variable "replicas" {
  type    = number
  default = 2
}

resource "terraform_data" "cluster" {
  input = "${var.env}: ${var.replicas}"
}
