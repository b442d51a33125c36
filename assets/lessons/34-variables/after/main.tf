variable "size" { default = "small" }
variable "env" { default = "dev" }

variable "replicas" {
  type    = number
  default = 1
}

locals {
  name = "${var.env}-${var.size}"
}

output "name" {
  value = local.name
}
