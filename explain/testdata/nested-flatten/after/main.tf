variable "a" {}
variable "b" {}
variable "c" {}

module "m" {
  source = "./m"
  nets = {
    blue  = { zones = ["x", "y"], cidr = var.a, note = var.c }
    green = { zones = ["x"], cidr = var.b, note = "n" }
  }
}
