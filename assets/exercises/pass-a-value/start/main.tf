variable "cidr" {
  default = "10.0.0.0/16"
}

module "network" {
  source = "./network"
  cidr   = var.cidr
}

module "app" {
  source = "./app"
  subnet = "10.0.1.0/24"
}
