module "m" {
  source = "./m"
  spec   = { name = "api" }
}
