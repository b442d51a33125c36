resource "terraform_data" "a" {
  triggers_replace = "alpha"
}

resource "terraform_data" "b" {
  triggers_replace = { net = terraform_data.a.id, name = "h" }
}

resource "terraform_data" "c" {
  triggers_replace = terraform_data.a.id
}

