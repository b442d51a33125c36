variable "image" {
  default = "v1"
}

resource "terraform_data" "network" {
  input = "10.0.0.0/16"
}

resource "terraform_data" "server" {
  input            = terraform_data.network.id
  triggers_replace = var.image

  lifecycle {
    create_before_destroy = true
  }
}
