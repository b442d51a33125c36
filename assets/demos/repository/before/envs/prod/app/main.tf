terraform {
  backend "s3" {
    bucket = "shop-state"
    key    = "prod/app.tfstate"
    region = "eu-west-1"
  }
}

data "terraform_remote_state" "network" {
  backend = "s3"
  config = {
    bucket = "shop-state"
    key    = "prod/network.tfstate"
    region = "eu-west-1"
  }
}

module "shop" {
  source    = "../../../modules/service"
  subnet_id = data.terraform_remote_state.network.outputs.subnet_id
  zone      = data.terraform_remote_state.network.outputs.zone
  nodes     = 2
}

output "node_ids" { value = module.shop.node_ids }
