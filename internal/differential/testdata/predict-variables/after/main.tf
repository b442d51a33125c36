module "m" {
  source   = "./m"
  settings = { name = "a", size = 1, rules = [{}], tags = {} }
  strict   = null
  loose    = null
  number   = "1"
  any      = ["a", "1"]
}
resource "terraform_data" "all" { input = module.m }
resource "terraform_data" "one" { input = module.m.size }
