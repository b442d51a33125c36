module "m" {
  source = "./m"
}

resource "terraform_data" "b" {
  triggers_replace = 2
  depends_on       = [module.m]
}
