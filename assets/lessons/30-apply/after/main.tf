variable "size" { default = "small" }

resource "terraform_data" "network" {}

resource "terraform_data" "database" {
  input = [terraform_data.network.id, var.size]
}

resource "terraform_data" "app" {
  input = terraform_data.database.id
}
