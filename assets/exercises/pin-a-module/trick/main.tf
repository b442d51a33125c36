module "network" {
  source  = "acme/network/aws"
  version = "!= 2.4.0, != 2.5.0, != 3.0.0"
}
