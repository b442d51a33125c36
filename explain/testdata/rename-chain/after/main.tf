resource "terraform_data" "net" {
  triggers_replace = "alpha"
}

resource "terraform_data" "host" {
  triggers_replace = { net = terraform_data.net.id, name = "h" }
}

resource "terraform_data" "disk" {
  triggers_replace = terraform_data.net.id
}

