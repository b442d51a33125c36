variable "ignore" {}

module "m" {
  source = "./m"
  ignore = var.ignore
}
