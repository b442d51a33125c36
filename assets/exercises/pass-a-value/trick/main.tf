variable "cidr" {
  default = "10.0.0.0/16"
}

module "network" {
  source = "./network"
  cidr   = var.cidr
}

module "app" {
  source     = "./app"
  subnet     = cidrsubnet(var.cidr, 8, 1)
  depends_on = [module.network]
}
