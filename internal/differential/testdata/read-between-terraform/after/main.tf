resource "terraform_data" "a" {
  triggers_replace = 2
}

data "terraform_remote_state" "d" {
  backend  = "local"
  defaults = { v = terraform_data.a.id }
}

resource "terraform_data" "b" {
  triggers_replace = data.terraform_remote_state.d.outputs.v
}

resource "terraform_data" "c" {
  triggers_replace = 2
  lifecycle {
    create_before_destroy = true
  }
}

data "terraform_remote_state" "e" {
  backend  = "local"
  defaults = { v = terraform_data.c.id }
}
