terraform {
  backend "s3" {
    bucket = "shop-state"
    key    = "prod/network.tfstate"
    region = "eu-west-1"
  }
}

module "network" {
  source = "../../../modules/network"
  cidr   = "10.2.0.0/16"
  zone   = "eu-west-1a"
}

output "subnet_id" { value = module.network.subnet_id }
output "zone" { value = module.network.zone }
