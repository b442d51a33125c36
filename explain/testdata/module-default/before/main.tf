module "plain" {
  source = "./m"
}
module "added" {
  source = "./m"
}
module "removed" {
  source = "./m"
  size   = "xs"
}
