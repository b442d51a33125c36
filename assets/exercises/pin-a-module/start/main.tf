module "network" {
  source = "acme/network/aws"
}
