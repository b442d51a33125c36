
resource "terraform_data" "b" { count = 2 }

module "n" { source = "./m" }
resource "terraform_data" "r" { input = "q" }
moved {
  from = terraform_data.a
  to   = terraform_data.b
}
moved {
  from = module.m
  to   = module.n
}
moved {
  from = terraform_data.p
  to   = terraform_data.q
}
moved {
  from = terraform_data.q
  to   = terraform_data.r
}
