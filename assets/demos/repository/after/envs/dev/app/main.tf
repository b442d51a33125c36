terraform {
  backend "s3" {
    bucket = "shop-state"
    key    = "dev/app.tfstate"
    region = "eu-west-1"
  }
}

data "terraform_remote_state" "network" {
  backend = "s3"
  config = {
    bucket = "shop-state"
    key    = "dev/network.tfstate"
    region = "eu-west-1"
  }
}

module "shop" {
  source    = "../../../modules/service"
  subnet_id = data.terraform_remote_state.network.outputs.subnet_id
  zone      = data.terraform_remote_state.network.outputs.zone
  nodes     = 1
}

output "node_ids" { value = module.shop.node_ids }
