variable "a" {}
variable "b" {}

resource "terraform_data" "gate" { input = var.a }
resource "terraform_data" "name" {
  input = "net.json"
  triggers_replace = var.b
}
data "terraform_remote_state" "net" {
  backend = "local"
  config  = { path = "net.json" }
  depends_on = [terraform_data.gate]
}
data "terraform_remote_state" "late" {
  backend = "local"
  config  = { path = terraform_data.name.output }
}
resource "terraform_data" "x" {
  triggers_replace = data.terraform_remote_state.net.outputs.image
}

resource "terraform_data" "y" {
  triggers_replace = data.terraform_remote_state.late.outputs.image
}

