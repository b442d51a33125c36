resource "terraform_data" "a" {}

module "m" {
  source = "./m"
  v      = terraform_data.a.id
}

resource "terraform_data" "b" {
  depends_on = [module.m]
}
