provider "aws" {
  region = "eu-west-1"
}

variable "stage" {}
variable "database" {}
variable "workers" {}

variable "password" {
  sensitive = true
}

data "terraform_remote_state" "network" {
  backend = "local"
  config  = { path = "../network/terraform.tfstate" }
}

module "store" {
  source   = "../modules/store"
  size     = var.database.size
  password = var.password
}

resource "aws_instance" "worker" {
  count         = var.workers
  ami           = "ami-0123456789"
  instance_type = "t3.small"
  subnet_id     = data.terraform_remote_state.network.outputs.subnet_id
}

resource "aws_route53_record" "shop" {
  zone_id = "Z0123456789"
  name    = "shop.${var.stage}.example.com"
  type    = "CNAME"
  ttl     = 300
  records = ["front.example.com"]
}
