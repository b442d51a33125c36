variable "subnet" {}

resource "terraform_data" "server" {
  input = var.subnet
}
