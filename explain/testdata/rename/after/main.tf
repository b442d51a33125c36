resource "terraform_data" "new" {
  triggers_replace = "alpha"
}

resource "terraform_data" "dep" {
  triggers_replace = terraform_data.new.id
}

