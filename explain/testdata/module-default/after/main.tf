module "plain" {
  source = "./m"
}
module "added" {
  source = "./m"
  size   = "xl"
}
module "removed" {
  source = "./m"
}
