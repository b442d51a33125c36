variable "a" {}
variable "b" {}

data "terraform_remote_state" "net" {
  backend = "local"
  config  = { path = "net.json" }
}
resource "terraform_data" "image" {
  triggers_replace = "${var.b}/${data.terraform_remote_state.net.outputs.image}"
}

resource "terraform_data" "zone" {
  triggers_replace = "${var.a}/${data.terraform_remote_state.net.outputs.zone}"
}

resource "terraform_data" "hash" {
  triggers_replace = md5(data.terraform_remote_state.net.outputs.image)
}

