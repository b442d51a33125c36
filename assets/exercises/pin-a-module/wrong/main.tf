module "network" {
  source  = "acme/network/aws"
  version = "~> 2.4"
}
