module "m" {
  source   = "./m"
  settings = { name = "a", rules = [{}], tags = null }
  strict   = "d"
  loose    = "d"
  number   = 1
  any      = ["a", 1]
}
resource "terraform_data" "all" { input = module.m }
resource "terraform_data" "one" { input = module.m.size }
