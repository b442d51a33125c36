resource "terraform_data" "a" {}

module "m" {
  source = "./m"
}

resource "terraform_data" "c" {
  depends_on = [module.m]
}

check "c" {
  data "terraform_remote_state" "d" {
    backend  = "local"
    defaults = { v = 1 }
  }
  assert {
    condition     = data.terraform_remote_state.d.backend != ""
    error_message = "Empty."
  }
}
