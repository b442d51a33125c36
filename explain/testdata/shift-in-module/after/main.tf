variable "names" {}

module "m" {
  source = "./m"
  names = var.names
}
