module "site" {
  source = "./site"
}

resource "random_pet" "name" {}
