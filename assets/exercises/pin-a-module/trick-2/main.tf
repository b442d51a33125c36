module "network" {
  source  = "acme/network/aws"
  version = ">= 2.4.1, <= 2.4.12"
}
