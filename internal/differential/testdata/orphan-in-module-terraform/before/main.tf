module "m" {
  source = "./m"
}

resource "terraform_data" "b" {
  triggers_replace = 1
}
