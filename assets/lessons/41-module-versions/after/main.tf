# From a registry, this call would be:
#   source  = "acme/network/aws"
#   version = "~> 2.1"
module "net" {
  source = "./network"
}
