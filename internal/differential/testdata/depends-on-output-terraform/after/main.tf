module "m" {
  source = "./m"
}

resource "terraform_data" "c" {
  depends_on = [module.m.o]
}

module "n" {
  source     = "./n"
  depends_on = [module.m.o]
}

resource "terraform_data" "d" {
  input = module.m["o"]
}
