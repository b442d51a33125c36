variable "env" {}

data "terraform_remote_state" "net" {
  backend = "local"
  config  = { path = "${var.env}.json" }
}
resource "terraform_data" "image" {
  triggers_replace = data.terraform_remote_state.net.outputs.image
}

