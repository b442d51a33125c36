resource "terraform_data" "old" {
  triggers_replace = "alpha"
}

resource "terraform_data" "dep" {
  triggers_replace = terraform_data.old.id
}

